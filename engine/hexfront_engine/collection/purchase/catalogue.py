"""What one side can still add to its force, in a battle or in Overrun."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from hexfront_engine import limits
from hexfront_engine.collection.miniature import Miniature, NameAndCost
from hexfront_engine.collection.purchase import shared_box
from hexfront_engine.collection.purchase.budget import budget_of
from hexfront_engine.collection.purchase.roster import Roster, pooled
from hexfront_engine.collection.source import CollectionSource
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight_state import Unit
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import Mech
from hexfront_engine.text import folded

EARLIER_UNITS = "Earlier units"
"""The heading over units that were fielded before, but are not in the collection."""


class Section(NamedTuple):
    heading: str
    """It is empty for the collection, which comes first."""
    entries: list[Miniature]


class Availability(NamedTuple):
    """What a list says beside an entry."""

    copies: str
    """Such as "×2" owned, "1/2" in the force, or "0 left" in a shared box."""
    kind: Literal["free", "fielded", "taken"]
    is_dimmed: bool
    """It costs more than is left, or the box has none. A figure can still be bought as a proxy."""


class Catalogue:
    """The entries on offer to one side, in a position as its viewer sees it."""

    def __init__(
        self,
        state: GameState,
        seat: int,
        collections: CollectionSource,
        earlier: Sequence[Sequence[Unit]],
    ) -> None:
        """`earlier` has the player's forces from past battles, latest first."""
        self.seat, self.budget = seat, budget_of(state, seat)
        self.left, self.by_tons = self.budget.left, self.budget.measure == "ton"
        self.force = self.budget.force
        self.taken = shared_box.NOTHING_TAKEN
        """What the other side has taken from a shared box."""
        self._roster = Roster(self.budget.force)
        owned = collections.of(state.setup.names[seat])
        if state.overrun:
            listed, earlier_units = _reserves_and_designs(owned, collections.designs()), []
        else:
            listed = [entry for entry in owned if entry.points]
            earlier_units = _units_not_listed(earlier, {entry.name_and_cost for entry in listed})
            self.taken = shared_box.taken_from(state, seat, collections, hidden=())
        self.has_collection = bool(listed)
        self.entries = listed + earlier_units
        self._earlier = {entry.name_and_cost for entry in earlier_units}

    def is_earlier_unit(self, entry: Miniature) -> bool:
        return entry.name_and_cost in self._earlier

    @cached_property
    def types(self) -> list[str]:
        return _distinct(entry.type for entry in self.entries)

    @cached_property
    def factions(self) -> list[str]:
        return _distinct(entry.faction for entry in self.entries)

    def filtered(
        self, type: str = "", faction: str = "", affordable: bool = False, owned: bool = False
    ) -> list[Miniature]:
        most, type, faction = self.budget.left, type.casefold(), faction.casefold()
        return [
            entry
            for entry in self.entries
            if (not type or entry.type.casefold() == type)
            and (not faction or entry.faction.casefold() == faction)
            and (not affordable or entry.cost <= most)
            and (not owned or (entry.copies and not self.is_earlier_unit(entry)))
        ]

    def sections(self, entries: Sequence[Miniature]) -> list[Section]:
        """Set earlier units apart from the collection. An empty section is left out."""
        sections = (
            Section("", [entry for entry in entries if not self.is_earlier_unit(entry)]),
            Section(EARLIER_UNITS, [entry for entry in entries if self.is_earlier_unit(entry)]),
        )
        return [section for section in sections if section.entries]

    def availability(self, entry: Miniature) -> Availability:
        fielded, is_too_dear = self._roster.copies(entry), entry.cost > self.budget.left
        if self.is_earlier_unit(entry):  # Nothing says that any are owned.
            return Availability(str(fielded or ""), "fielded" if fielded else "free", is_too_dear)
        taken, is_unlimited = self.taken.copies(entry), entry.copies == limits.COPIES
        in_box = max(0, entry.copies - taken)
        is_dimmed = is_too_dear or not in_box
        if fielded:
            copies = f"{fielded}/{'any' if is_unlimited else in_box}"
            return Availability(copies, "fielded", is_dimmed)
        if taken:
            return Availability(f"{in_box} left", "taken", is_dimmed)
        return Availability("any" if is_unlimited else f"×{entry.copies}", "free", is_dimmed)

    def spare(self, entries: Sequence[Miniature]) -> list[tuple[Miniature, int]]:
        """Return the entries that a fill may use, each with its copies that are in no force yet.

        Earlier units are used only for a player who has no collection.
        """
        spare = []
        for entry in entries:
            if not (self.has_collection and self.is_earlier_unit(entry)):
                in_box = entry.copies - self.taken.copies(entry)
                allowed = min(in_box, 1) if entry.unique else in_box
                spare.append((entry, allowed - self._roster.copies(entry)))
        return spare

    def order_for(self, entry: Miniature) -> orders.Order:
        if entry.tons:
            return orders.Field(entry.tons, entry.name, from_list=True)
        return orders.Buy(self.seat, entry.points, entry.name, entry.tag, entry.infiltrate)


def another(
    state: GameState, seat: int, unit: Unit | Mech, collections: CollectionSource
) -> orders.Order:
    """Return the order for one more of a unit."""
    if isinstance(unit, Unit):
        return _buy_again(seat, unit)
    name_and_cost = folded(unit.name), None, unit.tons
    in_reserves = any(
        entry.name_and_cost == name_and_cost for entry in collections.of(state.setup.names[seat])
    )
    return orders.Field(unit.tons, unit.name, from_list=in_reserves)


def same_again(state: GameState, seat: int, last: Sequence[Unit]) -> list[orders.Order]:
    """Return the purchases that repeat a force, as far as it fits and is not there already."""
    side, again = state.side(seat), list[orders.Order]()
    left, there = side.points_left, Counter((unit.name, unit.cost) for unit in side.units)
    for unit in last:
        there[unit.name, unit.cost] -= 1
        if there[unit.name, unit.cost] < 0 and unit.cost <= left:
            left -= unit.cost
            again.append(_buy_again(seat, unit))
    return again


def _buy_again(seat: int, unit: Unit) -> orders.Buy:
    return orders.Buy(seat, unit.cost, unit.name, unit.figure, unit.infiltrate)


def _reserves_and_designs(
    owned: Sequence[Miniature], designs: Sequence[Miniature]
) -> list[Miniature]:
    unlimited = [design.updated(copies=limits.COPIES) for design in pooled(designs)]
    standard = {design.name_and_cost for design in unlimited}
    return [entry for entry in pooled(owned) if entry.name_and_cost not in standard] + unlimited


def _units_not_listed(
    forces: Sequence[Sequence[Unit]], listed: set[NameAndCost]
) -> list[Miniature]:
    """Return the units that the collection lacks, in as many copies as were fielded at once."""
    most = Counter[tuple[str, int]]()
    for force in forces:
        most |= Counter((unit.label, unit.cost) for unit in force)
    infiltrates = {
        (unit.label, unit.cost): unit.infiltrate for force in reversed(forces) for unit in force
    }
    return [
        Miniature(name=name, points=cost, copies=copies, infiltrate=infiltrates[name, cost])
        for (name, cost), copies in most.items()
        if (folded(name), cost, None) not in listed
    ]


def _distinct(values: Iterable[str]) -> list[str]:
    return sorted({value.casefold(): value for value in values if value}.values(), key=str.casefold)
