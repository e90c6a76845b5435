"""What one viewer may do now, with which units and hexes, and why not.

Every client draws its keys, buttons and guidance from this one answer. It is worked out by asking
the rules and the seats, and only from what the viewer may see.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Generic, Literal, NamedTuple, TypeVar

from hexfront_engine.errors import Refused
from hexfront_engine.rules import house_rules, orders
from hexfront_engine.rules.campaign import amendments, movement, outcomes, players, turns
from hexfront_engine.rules.overrun.tally import Mech
from hexfront_engine.rules.piece import Status
from hexfront_engine.rules.position import Level, Unit
from hexfront_engine.seats import consent, permissions
from hexfront_engine.views import hints, roll_hints, standings
from hexfront_engine.views.history import History
from hexfront_engine.views.undo import step_for

Choice = TypeVar("Choice")
Force = Sequence[Unit | Mech]


@dataclass(frozen=True)
class Option(Generic[Choice]):
    """One kind of thing to do. With a reason why not, it has no choices."""

    why_not: str | None = None
    choices: Sequence[Choice] = ()


class UnitPlace(NamedTuple):
    seat: int
    place: int
    """Counted from 1."""


class Options:
    """Each option is worked out when it is first asked for."""

    def __init__(self, history: History) -> None:
        self._history, self._state, self._viewer = history, history.now, history.viewer
        self._position = history.now.position

    # Going on, and going back.

    @cached_property
    def next(self) -> Option[None]:
        if self._history.hidden:  # Whether it would be refused could tell what was bought.
            return self._of_kind(orders.Next)
        return self._by_trying(orders.Next())

    @cached_property
    def accept(self) -> Option[None]:
        return self._by_trying(orders.Accept())

    @cached_property
    def undo(self) -> Option[None]:
        return self._step(orders.Undo())

    @cached_property
    def redo(self) -> Option[None]:
        return self._step(orders.Redo())

    @cached_property
    def note(self) -> Option[None]:
        return self._of_kind(orders.Note)

    @property
    def is_called(self) -> bool:
        """Whether the game is waiting for this seat."""
        return self._viewer.seat in consent.waiting_for(self._position)

    @property
    def expected(self) -> Literal["accept", "next"] | None:
        """The order with which this viewer would move the game on."""
        if not self.accept.why_not:
            return "accept"
        has_spoken = self._position.offer or self._viewer.seat in self._position.ready
        return None if self.next.why_not or has_spoken else "next"

    @property
    def next_does(self) -> str:
        """Finishes "Press n to …"."""
        return hints.what_next_does(self._state, self._viewer.seat)

    # On the map.

    @cached_property
    def move(self) -> Option[str]:
        """The hexes whose stacks can move."""
        return self._of_kind(orders.Move, self._state.stacks_to_move)

    def reach(self, start: str) -> list[str]:
        """Where the stack in a hex can go. Refuses, with the reason, if nowhere."""
        if self.move.why_not:
            raise Refused(self.move.why_not)
        return movement.reach(self._state, start)

    @cached_property
    def open_battle(self) -> Option[str]:
        return self._of_kind(orders.OpenBattle, self._state.waiting_battles)

    @cached_property
    def set_hex(self) -> Option[int]:
        """The players who can be given a hex."""
        return self._of_kind(orders.SetHex, self._state.unresigned_seats)

    @cached_property
    def set_turn(self) -> Option[int]:
        return self._of_kind(orders.SetTurn, self._state.unresigned_seats)

    @cached_property
    def resign(self) -> Option[int]:
        seats = self._state.unresigned_seats
        return self._of_kind(orders.Resign, lambda: self._own(orders.Resign, seats()))

    # The campaign as a whole.

    @cached_property
    def set_rule(self) -> Option[str]:
        """The keys of the house rules."""

        def keys() -> Sequence[str]:
            turns.require_no_attack(self._state, "change a house rule")
            return house_rules.KEYS

        return self._of_kind(orders.SetRule, keys)

    @cached_property
    def finish(self) -> Option[None]:
        return self._by_trying(orders.Finish())

    @property
    def finish_warning(self) -> str:
        """What to say before `finish` is given."""
        return standings.before_finishing(self._state)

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
    def auto(self) -> Option[Level]:
        """The one level at which the computer would move now."""
        return self._of_kind(orders.Auto, lambda: [players.computer_level(self._state)])

    @cached_property
    def amend(self) -> Option[int]:
        """The numbers of the battles that can be amended. This reads the whole history."""

        def numbers() -> list[int]:
            records = (fight.state for fight in self._history.fights)
            if found := [each.battle.number for each in records if amendments.is_amendable(each)]:
                return found
            raise Refused("No battle on the map was fought with figures, so none can be amended.")

        return self._of_kind(orders.Amend, numbers)

    def amend_battle(self, number: int) -> Option[int]:
        """The sides of one old battle whose loss can be amended."""

        def sides() -> list[int]:
            record = self._history.record(number)
            amendments.require_amendable(record)
            if seats := [
                seat for seat in record.battle.seats if seat not in self._position.resigned
            ]:
                return seats
            raise Refused(f"Both sides of battle {number} have resigned.")

        return self._of_kind(orders.Amend, sides)

    # Forces.

    @cached_property
    def add_unit(self) -> Option[int]:
        """The players whose forces can be added to, in a battle or in Overrun."""
        if game := self._position.overrun_in_play:
            return self._of_kind(orders.Field, lambda: [game.defenders])
        return self._of_kind(orders.Buy, lambda: self._own(orders.Buy, self._position.sides))

    @cached_property
    def drop(self) -> Option[UnitPlace]:
        return self._units(orders.Drop)

    @cached_property
    def infiltrate(self) -> Option[UnitPlace]:
        return self._units(orders.Infiltrate)

    @cached_property
    def destroy(self) -> Option[UnitPlace]:
        return self._units(orders.Destroy, unless="destroyed")

    @cached_property
    def neuter(self) -> Option[UnitPlace]:
        return self._units(orders.Neuter, unless="neutered")

    @cached_property
    def restore(self) -> Option[UnitPlace]:
        return self._units(orders.Restore, unless="active")

    @cached_property
    def forces(self) -> dict[int, Force]:
        """By seat, the forces to which this viewer can now do anything, empty ones included."""
        kinds = (orders.Drop, orders.Infiltrate, orders.Destroy)
        possible = (kind for kind in kinds if not self._of_kind(kind, list[None]).why_not)
        return {seat: force for kind in possible for seat, force in self._forces_for(kind).items()}

    @cached_property
    def cover(self) -> Option[int]:
        """The sides whose forces the table can hide from itself."""

        def sides() -> list[int]:
            if self._viewer.reveal:
                raise Refused("The forces have been revealed at this screen.")
            in_view = (side for side in self._state.battle.sides if side.units and not side.sealed)
            return [side.seat for side in in_view]

        return self._of_kind(orders.Cover, sides)

    @cached_property
    def reveal(self) -> Option[None]:
        if self._viewer.is_table and self._history.hidden:
            return Option()
        return Option("Only the table can reveal, and only what a seat has bought.")

    @cached_property
    def edit_collection(self) -> Option[int]:
        if self._viewer.watching:
            return Option("A watcher has no collection.")
        seat = self._viewer.seat
        return Option(choices=self._state.setup.seats if seat is None else [seat])

    # Settling a battle.

    @cached_property
    def result(self) -> Option[int]:
        """The sides that can be named as the winner."""
        return self._of_kind(orders.Result, lambda: self._position.sides)

    @cached_property
    def roll(self) -> Option[None]:
        return self._of_kind(orders.Roll)

    @property
    def roll_is_offer(self) -> bool:
        """Whether the other side would have to accept this viewer's roll."""
        return consent.is_offer(self._position, self._viewer.seat, orders.Roll())

    @property
    def roll_advice(self) -> str | None:
        """For the guide, when this viewer can roll and the battle is not worth a table."""
        if self.roll.why_not or self._position.offer:
            return None
        return roll_hints.advice(self._state)

    @cached_property
    def roll_by_hand(self) -> Option[int]:
        """The sides that can be named as the winner of a draw made by hand."""

        def sides() -> Sequence[int]:
            permissions.require_part(self._state, self._viewer.seat, orders.Roll(0, 1))
            return self._position.sides

        return self._of_kind(orders.Roll, sides)

    @cached_property
    def roll_all(self) -> Option[roll_hints.RollAll]:
        """The one way to roll every waiting battle that is not worth a table."""
        if why_not := self._unless(tuple).why_not:
            return Option(why_not)
        if self._position.phase not in ("choose", "purchase"):
            return Option("Battles are rolled once the moves are done, and before purchase ends.")
        found = roll_hints.roll_all(self._state, self._viewer.seat)
        if not found.hexes or (self._viewer.is_table and self._history.hidden):
            return Option("No battle that is plainly one for a roll can be rolled from here now.")
        return Option(choices=[found])

    @cached_property
    def concede(self) -> Option[int]:
        sides = self._position.sides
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
        return self._of_kind(orders.StartOverrun, lambda: self._position.sides)

    # Overrun.

    @cached_property
    def bid(self) -> Option[int]:
        """In tons, the highest first."""
        game = self._position.overrun
        return self._of_kind(orders.Bid, lambda: range(game.highest_bid, 0, -1) if game else ())

    @cached_property
    def drop_out(self) -> Option[None]:
        return self._by_trying(orders.Pass())

    @cached_property
    def shrine(self) -> Option[str]:
        def standing() -> list[str]:
            if not (self._position.overrun and self._position.overrun.standing):
                raise Refused("No shrine is standing.")
            return self._position.overrun.standing

        return self._of_kind(orders.Shrine, standing)

    # Asking the rules and the seats.

    def _unless(self, check: Callable[[], object]) -> Option[None]:
        try:
            permissions.require_player(self._viewer)
            check()
        except Refused as refusal:
            return Option(self._state.say(str(refusal)))
        return Option()

    def _step(self, order: orders.Undo | orders.Redo) -> Option[None]:
        def check() -> None:
            permissions.require_part(self._state, self._viewer.seat, order)
            step_for(self._history, self._viewer.seat, order)

        return self._unless(check)

    def _by_trying(self, order: orders.Order) -> Option[None]:
        seat = self._viewer.seat
        return self._unless(lambda: consent.give(self._state, seat, [order], Random(0)))

    def _of_kind(
        self, kind: type[orders.Order], choices: Callable[[], Sequence[Choice]] = tuple
    ) -> Option[Choice]:
        try:
            permissions.require_player(self._viewer)
            permissions.require_kind(self._state, self._viewer.seat, kind)
            return Option(choices=choices())
        except Refused as refusal:
            return Option(self._state.say(str(refusal)))

    def _own(self, kind: type[orders.Order], seats: Iterable[int]) -> list[int]:
        return [seat for seat in seats if permissions.may_name(self._viewer.seat, kind, seat)]

    def _forces_for(self, kind: type[orders.UnitOrder]) -> dict[int, Force]:
        forces: dict[int, Force]
        if game := self._position.overrun_in_play:
            forces = {seat: game.mechs(seat) for seat in game.forces_in_hand}
        else:
            forces = {side.seat: side.units for side in self._state.battle.sides}
        return {seat: forces[seat] for seat in self._own(kind, forces)}

    def _units(
        self, kind: type[orders.UnitOrder], unless: Status | None = None
    ) -> Option[UnitPlace]:
        def places() -> list[UnitPlace]:
            return [
                UnitPlace(seat, place)
                for seat, force in self._forces_for(kind).items()
                for place, unit in enumerate(force, 1)
                if unit.status != unless
            ]

        return self._of_kind(kind, places)
