"""A force as every client lists it, whether it is a battle's units or Overrun's 'Mechs."""

from collections.abc import Iterable
from typing import NamedTuple

from hexfront_engine.rules.fight_state import Unit
from hexfront_engine.rules.overrun.tally import Mech
from hexfront_engine.rules.tabletop_unit import Status


class UnitLine(NamedTuple):
    place: int
    """The number, from 1, by which orders name the unit."""
    label: str
    status: Status
    cost: str
    """Its points or its tons. It is empty for a Watcher, which has no weight."""
    id: str = ""
    faction: str = ""
    infiltrate: bool = False


def unit_line(unit: Unit | Mech, place: int) -> UnitLine:
    if isinstance(unit, Mech):
        return UnitLine(place, unit.label, unit.status, str(unit.tons or ""))
    return UnitLine(
        place, unit.label, unit.status, str(unit.cost), unit.id, unit.faction, unit.infiltrate
    )


def unit_lines(force: Iterable[Unit | Mech]) -> list[UnitLine]:
    return [unit_line(unit, place) for place, unit in enumerate(force, 1)]
