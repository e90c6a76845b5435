"""The ways to settle a battle, Overrun among them."""

from collections.abc import Sequence
from functools import cached_property

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign.rules import skirmishes
from hexfront_engine.rules.fight import outcomes
from hexfront_engine.rules.together import tables
from hexfront_engine.seats import consent, permissions
from hexfront_engine.views.guidance import offer_terms, roll_hints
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
        """The case for rolling a skirmish, beside what conceding would cost the weaker side."""
        state = self._state
        if (
            self.roll.why_not
            or state.offer
            or not (why := roll_hints.why_roll(state, state.battle))
        ):
            return None
        weaker = roll_hints.weaker_side(state.battle).seat
        if weaker in self._position.computers:
            return f"{why}: roll for it?"
        return f"{why}: roll for it? {offer_terms.cost_of_conceding(state, weaker)}"

    @cached_property
    def roll_by_hand(self) -> Option[int]:
        """The sides that can be named as the winner of a draw made by hand."""

        def sides() -> Sequence[int]:
            permissions.require_part(self._state, self._viewer.seat, orders.Roll(0, 1))
            return self._state.sides

        return self._of_kind(orders.Roll, sides)

    @cached_property
    def roll_all(self) -> Option[roll_hints.Skirmishes]:
        """The one way to roll every waiting skirmish that this viewer can settle alone."""
        state, seat = self._state.at(None), self._viewer.seat
        if why_not := self._unless(tuple).why_not:
            return Option(why_not)
        if self._viewer.is_table and self._history.hidden and state.setup.in_turns:
            return Option(roll_hints.BUYING_HAS_BEGUN)
        if seat is None:
            hexes = tables.skirmishes(state) if state.setup.together else skirmishes(state)
            found = roll_hints.Skirmishes(hexes, [orders.RollAll()])
        else:
            found = roll_hints.roll_all(state, seat)
        return (
            Option(choices=[found]) if found.hexes else Option(roll_hints.why_none_to_roll(state))
        )

    @cached_property
    def concede(self) -> Option[int]:
        own = {seat: orders.Concede(seat) for seat in self._own(orders.Concede, self._state.sides)}
        return self._of_kind(orders.Concede, lambda: self._those_allowed(own))

    @cached_property
    def close(self) -> Option[None]:
        return self._of_kind(orders.Close)

    @cached_property
    def call_time(self) -> Option[orders.Result]:
        """The one result that the losses so far suggest: the larger share still standing wins."""

        def result() -> list[orders.Result]:
            if self._state.phase != "engage":
                raise Refused("Time is called on a battle in engage, from its losses so far.")
            battle = self._state.battle
            if not any(side.stands for side in battle.sides):
                return [orders.Result(None, battle.attacker.loss, battle.defender.loss)]
            sides = reversed(battle.sides)  # A level fight goes to the defender.
            winner, beaten = sorted(sides, key=lambda side: side.loss / side.spent)
            return [orders.Result(winner.seat, winner.loss, beaten.loss)]

        return self._of_kind(orders.Result, result)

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

        def sides() -> Sequence[int]:
            if self._viewer.seat is not None and set(self._state.sides) & set(
                self._position.computers
            ):
                raise Refused("The computer agrees only to a plain roll.")
            return self._state.sides

        return self._of_kind(orders.StartOverrun, sides)

    @cached_property
    def bid(self) -> Option[int]:
        """The possible bids in tons, the highest first."""
        game = self._state.overrun
        return self._of_kind(orders.Bid, lambda: range(game.highest_bid, 0, -1) if game else ())

    @cached_property
    def drop_out(self) -> Option[None]:
        return (
            self._by_trying(orders.Pass())
            if self._state.stage == "bid"
            else self._of_kind(orders.Pass)
        )

    @cached_property
    def shrine(self) -> Option[str]:
        def standing() -> list[str]:
            if not (self._state.overrun and self._state.overrun.standing):
                raise Refused("No shrine is standing.")
            return self._state.overrun.standing

        return self._of_kind(orders.Shrine, standing)
