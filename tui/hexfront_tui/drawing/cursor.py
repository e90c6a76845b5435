"""Four arrow keys on a grid with six directions."""

from collections.abc import Iterable

from hexfront_engine.rules.board.geometry import Hex

_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def neighbour_by_arrow(hexes: Iterable[Hex], start: Hex, arrow: str, column: int) -> Hex:
    """The nearest hex that way, across gaps if need be.

    Going up or down zigzags around `column`, as a text cursor keeps its column over short lines.
    """
    dx, dy = _WAYS[arrow]
    if dx:
        ahead = [hex for hex in hexes if hex.y == start.y and (hex.x - start.x) * dx > 0]
        return min(ahead, key=lambda hex: abs(hex.x - start.x), default=start)
    ahead = [hex for hex in hexes if (hex.y - start.y) * dy > 0]
    return min(
        ahead, key=lambda hex: (abs(hex.y - start.y), abs(hex.x - column), hex.x), default=start
    )


class Cursor:
    def __init__(self, hex: Hex) -> None:
        self.put(hex)

    def put(self, hex: Hex) -> None:
        self.hex, self._column = hex, hex.x

    def step(self, hexes: Iterable[Hex], arrow: str) -> None:
        self.hex = neighbour_by_arrow(hexes, self.hex, arrow, self._column)
        if arrow in ("left", "right"):
            self._column = self.hex.x
