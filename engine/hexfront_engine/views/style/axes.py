"""Round numbers for the axes of charts, and room between their lines."""

from collections.abc import Sequence


def ticks(low: int, high: int, most: int, *, cover: bool = True) -> list[int]:
    """About `most` evenly spaced whole numbers from `low`. With `cover`, they reach `high`."""
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    step = next(step for step in steps if step * most >= high - low)
    if cover:
        return list(range(low, max(high, low + 1) + step, step))
    return [number for number in range(low, high + 1) if number % step == 0] or [low]


def apart(places: Sequence[float], gap: float) -> list[float]:
    """The places, each moved as little as will leave a gap between any two. Their order is kept."""
    order = sorted(range(len(places)), key=places.__getitem__)

    def start(crowd: list[int]) -> float:
        return sum(places[each] for each in crowd) / len(crowd) - gap * (len(crowd) - 1) / 2

    crowds: list[list[int]] = []
    for each in order:
        crowd = [each]
        while crowds and start(crowds[-1]) + gap * len(crowds[-1]) > start(crowd):
            crowd = crowds.pop() + crowd
        crowds.append(crowd)
    moved = {each: start(crowd) + gap * at for crowd in crowds for at, each in enumerate(crowd)}
    return [moved[each] for each in range(len(places))]
