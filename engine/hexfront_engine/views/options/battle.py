"""The ways to settle a battle, Overrun among them."""

from collections.abc import Sequence
from functools import cached_property

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight import outcomes
from hexfront_engine.seats import consent, permissions
from hexfront_engine.views.guidance import roll_hints
from hexfront_engine.views.options.base import BaseOptions, Option


class BattleOptions(BaseOptions):
    @cached_property
    def result(self) -> Option[int]:
        """The sides that can be named as the winner."""
        return self._of_kind(orders.Result, lambda: self._state.sides)

    @cached_property
    def roll(self) -> Option[None]:
        return self._of_kind(orders.Roll)

    @property
    def roll_is_offer(self) -> bool:
        """Whether the other side would have to accept this viewer's roll."""
        return consent.is_offer(self._state, self._viewer.seat, orders.Roll())

    @property
    def roll_advice(self) -> str | None:
        """For the guide, when this viewer can roll and the battle is not worth a table."""
        if self.roll.why_not or self._state.offer:
            return None
        return roll_hints.advice(self._state)

    @cached_property
    def roll_by_hand(self) -> Option[int]:
        """The sides that can be named as the winner of a draw made by hand."""

        def sides() -> Sequence[int]:
            permissions.require_part(self._state, self._viewer.seat, orders.Roll(0, 1))
            return self._state.sides

        return self._of_kind(orders.Roll, sides)

    @cached_property
    def roll_all(self) -> Option[roll_hints.RollAll]:
        """The one way to roll every waiting battle that is not worth a table."""
        if why_not := self._unless(tuple).why_not:
            return Option(why_not)
        if self._state.phase not in ("choose", "purchase"):
            return Option("Battles are rolled once the moves are done, and before purchase ends.")
        if self._viewer.is_table and self._history.hidden:
            return Option(roll_hints.BUYING_HAS_BEGUN)
        found = roll_hints.roll_all(self._state, self._viewer.seat)
        if not found.hexes:
            return Option(roll_hints.why_none_to_roll(self._state))
        return Option(choices=[found])

    @cached_property
    def concede(self) -> Option[int]:
        sides = self._state.sides
        return self._of_kind(orders.Concede, lambda: self._own(orders.Concede, sides))

    @cached_property
    def retreat(self) -> Option[orders.Retreat]:
        def ways() -> list[orders.Retreat]:
            sides = self._state.battle.sides
            beaten = (side.seat for side in sides if side.outcome and side.outcome.retreat)
            if not (seats := self._own(orders.Retreat, beaten)):
                whose = "tokens" if self._viewer.is_table else "tokens of yours"
                raise Refused(f"No {whose} fall back.")
            return [
                orders.Retreat(seat, hex)
                for seat in seats
                for hex in outcomes.retreats(self._state, seat)
            ]

        return self._of_kind(orders.Retreat, ways)

    @cached_property
    def start_overrun(self) -> Option[int]:
        """The sides that can be named to open the bidding."""
        return self._of_kind(orders.StartOverrun, lambda: self._state.sides)

    @cached_property
    def bid(self) -> Option[int]:
        """In tons, the highest first."""
        game = self._state.overrun
        return self._of_kind(orders.Bid, lambda: range(game.highest_bid, 0, -1) if game else ())

    @cached_property
    def drop_out(self) -> Option[None]:
        return self._by_trying(orders.Pass())

    @cached_property
    def shrine(self) -> Option[str]:
        def standing() -> list[str]:
            if not (self._state.overrun and self._state.overrun.standing):
                raise Refused("No shrine is standing.")
            return self._state.overrun.standing

        return self._of_kind(orders.Shrine, standing)
