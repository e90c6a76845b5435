"""Finding a unit among the forces on the table."""

from collections.abc import Mapping

from hexfront_engine.rules.fight_state import Unit
from hexfront_engine.text import unaccented
from hexfront_engine.views.options.forces import Force, UnitPlace


def find_units(typed: str, forces: Mapping[int, Force]) -> list[UnitPlace]:
    """Find the units with every word in their name or id: an exact id first, then active ones."""
    words, found = unaccented(typed).split(), []
    for seat, force in forces.items():
        for place, unit in enumerate(force, 1):
            id = unaccented(unit.id) if isinstance(unit, Unit) else ""
            if words and all(word in f"{id} {unaccented(unit.label)}" for word in words):
                found.append(((words != [id], unit.status != "active"), UnitPlace(seat, place)))
    return [unit for _, unit in sorted(found, key=lambda each: each[0])]
