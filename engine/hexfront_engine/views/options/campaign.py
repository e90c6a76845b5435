"""What changes the campaign as a whole: its rules, its players, its past and its end."""

from collections.abc import Sequence
from functools import cached_property

from hexfront_engine.errors import Refused
from hexfront_engine.rules import house_rules, orders
from hexfront_engine.rules.campaign import amendments, ending, players, turns
from hexfront_engine.rules.position import Level
from hexfront_engine.views.options.base import BaseOptions, Option
from hexfront_engine.views.summaries import standings


class CampaignOptions(BaseOptions):
    @cached_property
    def set_rule(self) -> Option[str]:
        """The keys of the house rules."""

        def keys() -> Sequence[str]:
            turns.require_no_attack(self._state, "change a house rule")
            return ["rounds"] if self._state.setup.kind == "event" else house_rules.KEYS

        return self._of_kind(orders.SetRule, keys)

    @cached_property
    def finish(self) -> Option[None]:
        return self._by_trying(orders.Finish())

    @property
    def finish_warning(self) -> str:
        """What to say before `finish` is given."""
        return standings.before_finishing(self._state)

    @cached_property
    def end_with_round(self) -> Option[orders.SetRule]:
        """The one order that makes this round the last, so that everyone has had as many turns."""

        def order() -> list[orders.SetRule]:
            self.set_rule.require()
            if ending.is_last_round(self._state):
                raise Refused("This round is the last already.")
            return [orders.SetRule("rounds", str(self._position.round))]

        return self._of_kind(orders.SetRule, order)

    @cached_property
    def join(self) -> Option[str]:
        """The hexes that can become a newcomer's capital, the likeliest first."""

        def hexes() -> list[str]:
            players.require_room(self._state)
            if not (found := players.open_hexes(self._state)):
                raise Refused("Every hex is a capital or holds tokens, so nobody can join.")
            return found

        return self._of_kind(orders.Join, hexes)

    @property
    def join_tokens(self) -> int:
        """What a newcomer gets unless another number is given."""
        return players.mean_tokens(self._state)

    @cached_property
    def computer(self) -> Option[int]:
        """The players who can be marked as away or back."""
        seats = self._state.unresigned_seats
        return self._of_kind(orders.Computer, lambda: self._own(orders.Computer, seats()))

    @cached_property
    def take_over(self) -> Option[orders.Computer]:
        """The one order with which a seat that the computer plays is its player's again."""
        seat = self._viewer.seat
        if seat is None or seat not in self._position.computers:
            return Option("The computer does not play for you.")
        return self._of_kind(orders.Computer, lambda: [orders.Computer(seat, None)])

    @cached_property
    def auto(self) -> Option[Level]:
        """The one level at which the computer would move now."""
        return self._of_kind(orders.Auto, lambda: [players.computer_level(self._state)])

    def amend_battle(self, number: int) -> Option[int]:
        """The sides of one old battle whose loss can be amended."""

        def sides() -> list[int]:
            record = self._history.record(number)
            amendments.require_amendable(record)
            resigned = self._position.resigned
            if seats := [seat for seat in record.battle.seats if seat not in resigned]:
                return seats
            raise Refused(f"Both sides of battle {number} have resigned.")

        return self._of_kind(orders.Amend, sides)
