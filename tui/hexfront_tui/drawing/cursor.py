"""Four arrow keys on a grid with six directions."""

from collections.abc import Iterable
from typing import NamedTuple

from hexfront_engine.rules.board.geometry import Hex

_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def neighbour_by_arrow(hexes: Iterable[Hex], start: Hex, arrow: str, column: int) -> Hex:
    """Return the nearest hex in an arrow key's direction, across gaps if need be.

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


class Cursor(NamedTuple):
    hex: Hex
    column: int

    @classmethod
    def on(cls, hex: Hex) -> "Cursor":
        return cls(hex, hex.x)

    def stepped(self, hexes: Iterable[Hex], arrow: str) -> "Cursor":
        hex = neighbour_by_arrow(hexes, self.hex, arrow, self.column)
        return Cursor(hex, hex.x if arrow in ("left", "right") else self.column)
