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
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import movement, outcomes
from hexfront_engine.rules.overrun.tally import Mech
from hexfront_engine.rules.piece import Status
from hexfront_engine.rules.position import Unit
from hexfront_engine.seats import consent, permissions
from hexfront_engine.views import hints
from hexfront_engine.views.history import History
from hexfront_engine.views.mistakes import costly_mistake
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

    @property
    def next_mistake(self) -> str | None:
        """What to ask about before `next` is given."""
        return costly_mistake(self._state)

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
