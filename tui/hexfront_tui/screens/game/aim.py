"""A move that is being entered."""

from dataclasses import dataclass, replace

from textual.geometry import clamp

from hexfront_engine.rules import orders
from hexfront_engine.rules.board.geometry import Board

_MOST_DIGITS = 6


@dataclass(frozen=True)
class Aim:
    start: str
    reach: list[str]
    end: str
    typed: str = ""
    """The count of tokens typed so far. If it is empty, all that can move will go."""
    pointed_at: bool = False
    """The mouse chose the end, so a click on it means to go."""
    last_arrow: str = ""

    @property
    def move(self) -> orders.Move:
        return orders.Move(self.start, self.end, int(self.typed) if self.typed else None)

    def with_digit(self, digit: str) -> "Aim":
        return replace(self, typed=(self.typed + digit)[-_MOST_DIGITS:])

    def adjusted(self, by: int, free: int) -> "Aim":
        return replace(self, typed=str(clamp(int(self.typed or free) + by, 1, free)))

    def turned(self, board: Board, arrow: str) -> "Aim":
        """Aim at a neighbour on the arrow's side or, on a repeat, at the next one there."""
        start = board.hexes[self.start]

        def lean(name: str) -> int:
            dx, dy = board.hexes[name].x - start.x, board.hexes[name].y - start.y
            return {"left": -dx, "right": dx, "up": -dy, "down": dy}[arrow]

        that_side = sorted((name for name in self.reach if lean(name) > 0), key=lean, reverse=True)
        if self.last_arrow == arrow and self.end in that_side:
            end = that_side[(that_side.index(self.end) + 1) % len(that_side)]
        else:
            end = that_side[0] if that_side else self.end
        return replace(self, end=end, last_arrow=arrow)
