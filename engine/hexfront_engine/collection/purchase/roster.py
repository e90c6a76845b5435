"""Counting how many copies of an entry a force has."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from hexfront_engine import limits
from hexfront_engine.collection.miniature import Miniature, NameAndCost
from hexfront_engine.rules.fight_state import Unit
from hexfront_engine.rules.overrun.tally import Mech
from hexfront_engine.text import folded


class Roster:
    """A force by name, so that counting an entry's copies does not walk the whole of it."""

    def __init__(self, units: Sequence[Unit | Mech]) -> None:
        self.size, self._by_name = 0, defaultdict[str, list[Unit | Mech]](list)
        for unit in units:
            self.add(unit)

    def add(self, unit: Unit | Mech) -> None:
        self.size += 1
        self._by_name[folded(unit.label)].append(unit)

    def copies(self, entry: Miniature) -> int:
        """Count an entry's copies. Every version of a unique figure counts, whatever it costs."""
        if entry.unique and entry.points:
            return len(self._by_name.get(entry.name_and_cost.name, ()))
        return self.miniatures(entry)

    def miniatures(self, entry: Miniature) -> int:
        """Count the copies of this very entry, which have come out of the box."""
        return sum(
            _is_copy(unit, entry) for unit in self._by_name.get(entry.name_and_cost.name, ())
        )


def _is_copy(unit: Unit | Mech, entry: Miniature) -> bool:
    if isinstance(unit, Mech):
        return unit.tons == entry.tons
    return unit.cost == entry.points and unit.figure in ("", entry.tag)


def pooled(entries: Iterable[Miniature]) -> list[Miniature]:
    """Return the 'Mechs, merging those of one name and weight, which a force cannot tell apart."""
    mechs: dict[NameAndCost, Miniature] = {}
    for entry in entries:
        if first := mechs.get(entry.name_and_cost):
            copies = min(first.copies + entry.copies, limits.COPIES)
            mechs[entry.name_and_cost] = first.updated(copies=copies)
        elif entry.tons:
            mechs[entry.name_and_cost] = entry
    return list(mechs.values())
