"""Round numbers for the axes of charts."""


def ticks(low: int, high: int, most: int, *, cover: bool = True) -> list[int]:
    """About `most` evenly spaced whole numbers from `low`. With `cover`, they reach `high`."""
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    step = next(step for step in steps if step * most >= high - low)
    if cover:
        return list(range(low, max(high, low + 1) + step, step))
    return [number for number in range(low, high + 1) if number % step == 0] or [low]
