"""Running a round of several tables: raids and seating played together, and an event's pairs."""

from functools import cached_property

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.event import rules as event_rules
from hexfront_engine.rules.position import Match
from hexfront_engine.rules.together import fights, tables
from hexfront_engine.views.options.base import BaseOptions, Option


class RoundOptions(BaseOptions):
    @cached_property
    def raid(self) -> Option[int]:
        """For a seat, whom it can raid. For the table, everyone who is free to."""

        def raiders() -> list[int]:
            seat = self._viewer.seat
            if seat is not None and (why_not := fights.why_not_raid(self._state, seat)):
                raise Refused(why_not)
            if len(free := fights.raiders(self._state)) < 2:
                raise Refused("No two players are free to raid.")
            return [other for other in free if other != seat]

        return self._of_kind(orders.Raid, raiders)

    @cached_property
    def seat_tables(self) -> Option[orders.Order]:
        """The orders that roll the skirmishes and then seat everyone, to be given one by one."""

        def given() -> list[orders.Order]:
            rolls: list[orders.Order] = [orders.RollAll()] if tables.skirmishes(self._state) else []
            try:
                tables.require_someone_to_seat(self._state)
            except Refused:
                if rolls:
                    return rolls
                raise
            return [*rolls, orders.Tables()]

        return self._of_kind(orders.Tables, given)

    @cached_property
    def roll_rest(self) -> Option[None]:
        return self._by_trying(orders.RollRest())

    @cached_property
    def pair_all(self) -> Option[None]:
        """Whether `pair` can be given. It is not tried out, which is too slow for every key."""
        of_kind: Option[None] = self._of_kind(orders.PairAll)
        if of_kind.why_not:
            return of_kind
        return self._unless(lambda: event_rules.require_someone_to_pair(self._state))

    @cached_property
    def pair(self) -> Option[int]:
        """The players who are present."""
        return self._of_kind(orders.Pair, self._state.unresigned_seats)

    @cached_property
    def unpair(self) -> Option[None]:
        return self._by_trying(orders.Unpair())

    @cached_property
    def enter(self) -> Option[None]:
        return self._of_kind(orders.Enter)

    @cached_property
    def amend_match(self) -> Option[Match]:
        def matches() -> list[Match]:
            if not self._position.matches:
                raise Refused(
                    "No round has ended yet. A result of this round is simply given again."
                )
            return self._position.matches

        return self._of_kind(orders.AmendMatch, matches)

    def swap(self, one: int, other: int) -> list[orders.Order]:
        """Return the orders that put two players in one another's places, as one step."""
        self.pair.require()
        opponents = {
            seat: rival for pair in self._position.pairs for seat, rival in (pair, pair[::-1])
        }
        if opponents.get(one) == other or one == other or not {one, other} & set(opponents):
            raise Refused("Swap players from two tables, or a player with one who has no opponent.")
        return [orders.Pair(other, opponents.get(one)), orders.Pair(one, opponents.get(other))]
