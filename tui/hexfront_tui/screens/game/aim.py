"""A move that is being entered."""

from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import movement
from hexfront_engine.rules.game_state import GameState


class Aiming:
    def __init__(self, state: GameState, start: str) -> None:
        """Refuses if nothing there can move."""
        self.start, self.reach = start, movement.reach(state, start)
        self._hexes = state.board.hexes
        self.end = self.reach[0]
        self.pointed_at = False
        """The mouse chose the end, so a click on it means to go."""
        self._typed = ""
        self._turned = ""

    @property
    def move(self) -> orders.Move:
        return orders.Move(self.start, self.end, int(self._typed) if self._typed else None)

    def type_digit(self, digit: str) -> None:
        self._typed = (self._typed + digit)[-6:]

    def adjust(self, by: int, free: int) -> None:
        self._typed = str(max(1, min(int(self._typed or free) + by, free)))

    def turn(self, arrow: str) -> None:
        """Aim at a neighbour on that side. Again, at the next one on that side."""
        start = self._hexes[self.start]

        def lean(name: str) -> int:
            dx, dy = self._hexes[name].x - start.x, self._hexes[name].y - start.y
            return {"left": -dx, "right": dx, "up": -dy, "down": dy}[arrow]

        that_side = sorted((name for name in self.reach if lean(name) > 0), key=lean, reverse=True)
        if that_side:
            again = self._turned == arrow and self.end in that_side
            self.end = that_side[(that_side.index(self.end) + 1) % len(that_side) if again else 0]
        self._turned = arrow
