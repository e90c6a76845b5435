"""Buying units, and marking what becomes of them."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight_state import Unit
from hexfront_engine.rules.overrun.tally import Mech
from hexfront_engine.rules.tabletop_unit import Status
from hexfront_engine.views.options.base import BaseOptions, Option

Force = Sequence[Unit | Mech]


class UnitPlace(NamedTuple):
    seat: int
    place: int
    """Counted from 1."""


class ForceOptions(BaseOptions):
    @cached_property
    def add_unit(self) -> Option[int]:
        """The players whose forces can be added to, in a battle or in Overrun."""
        if game := self._state.overrun_in_play:
            return self._of_kind(orders.Field, lambda: [game.defenders])
        return self._of_kind(orders.Buy, lambda: self._own(orders.Buy, self._state.sides))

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
        """The players whose forces or plans the table can hide from itself."""

        def sides() -> list[int]:
            if self._viewer.reveal:
                raise Refused("Everything has been revealed at this screen.")
            if self._state.phase == "move":
                return [seat for seat in self._state.awaited() if seat not in self._history.hidden]
            in_view = (side for side in self._state.battle.sides if side.units and not side.sealed)
            return [side.seat for side in in_view]

        return self._of_kind(orders.Cover, sides)

    @cached_property
    def reveal(self) -> Option[None]:
        if self._viewer.is_table and self._history.hidden:
            return Option()
        return Option("Only the table can reveal, and only what a seat has bought or planned.")

    @cached_property
    def edit_collection(self) -> Option[int]:
        if self._viewer.watching:
            return Option("A watcher has no collection.")
        seat = self._viewer.seat
        return Option(choices=self._state.setup.seats if seat is None else [seat])

    def _forces_for(self, kind: type[orders.UnitOrder]) -> dict[int, Force]:
        forces: dict[int, Force]
        if game := self._state.overrun_in_play:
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
