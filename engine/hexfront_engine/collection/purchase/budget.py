"""What one side has to spend: points in a battle, and tons in Overrun."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from hexfront_engine.rules.fight_state import Unit
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import Mech
from hexfront_engine.text import count


class Budget(NamedTuple):
    force: Sequence[Unit] | Sequence[Mech]
    total: int
    left: int
    measure: Literal["point", "ton"]

    @property
    def spent(self) -> int:
        return self.total - self.left

    def amount(self, number: int) -> str:
        """Return a number with its measure, such as "1 point" or "55 tons"."""
        return count(number, self.measure)


def budget_of(state: GameState, seat: int) -> Budget:
    """Return a battle side's budget or, in Overrun, the Defenders' Winning Bid."""
    if game := state.overrun:
        return Budget(game.defending, game.bid or 0, game.tons_left, "ton")
    side = state.side(seat)
    return Budget(side.units, side.budget, side.points_left, "point")
