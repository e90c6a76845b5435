"""What one side can still add to its force, in a battle or in Overrun."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from hexfront_engine import limits
from hexfront_engine.collection.miniature import Kinship, Miniature
from hexfront_engine.collection.purchase import shared_box
from hexfront_engine.collection.purchase.roster import Roster, pooled
from hexfront_engine.collection.source import CollectionSource
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight_state import Unit
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import Mech
from hexfront_engine.text import folded


class Catalogue:
    """The entries are settled when it is made. `state` follows the game, as its viewer sees it."""

    def __init__(
        self,
        state: GameState,
        seat: int,
        collections: CollectionSource,
        earlier: Sequence[Sequence[Unit]],
    ) -> None:
        self.state, self.seat = state, seat
        self.by_tons = state.phase == "overrun"
        owned = collections.of(state.setup.names[seat])
        self._shares_a_box = not self.by_tons and shared_box.is_shared(state, collections)
        self._stand_ins: list[Miniature] = []
        """Earlier units that had only a cost, where there are real figures to offer instead."""
        if self.by_tons:
            designs = [d.updated(copies=limits.COPIES) for d in pooled(collections.designs())]
            standard = {design.kinship for design in designs}
            self.entries = [e for e in pooled(owned) if e.kinship not in standard] + designs
        else:
            figures = [entry for entry in owned if entry.points]
            veterans = _veterans(earlier, {entry.kinship for entry in figures})
            self.entries = veterans + figures
            if figures:
                self._stand_ins = [e for e in veterans if e.name == Unit(cost=e.cost).label]

    @property
    def force(self) -> Sequence[Unit] | Sequence[Mech]:
        game = self.state.overrun
        return game.defending if game else self.state.side(self.seat).units

    @property
    def budget(self) -> int:
        if game := self.state.overrun:
            return game.bid or 0
        return self.state.side(self.seat).budget

    @property
    def left(self) -> int:
        game = self.state.overrun
        return game.tons_left if game else self.state.side(self.seat).points_left

    @cached_property
    def types(self) -> list[str]:
        return _distinct(entry.type for entry in self.entries)

    @cached_property
    def factions(self) -> list[str]:
        return _distinct(entry.faction for entry in self.entries)

    def filtered(
        self, type: str = "", faction: str = "", affordable: bool = False, owned: bool = False
    ) -> list[Miniature]:
        most, type, faction = self.left, type.casefold(), faction.casefold()
        return [
            entry
            for entry in self.entries
            if (not type or entry.type.casefold() == type)
            and (not faction or entry.faction.casefold() == faction)
            and (not affordable or entry.cost <= most)
            and (not owned or entry.copies)
        ]

    @property
    def taken(self) -> shared_box.Taken:
        """What the other side has taken from a shared box, as far as the viewer sees it."""
        if not self._shares_a_box:
            return shared_box.NOTHING_TAKEN
        return shared_box.taken_by_other(self.state, self.seat)

    def spare(self, entries: Sequence[Miniature]) -> list[tuple[Miniature, int]]:
        """What a fill may use: each real figure, with the copies that are in no force yet."""
        roster, taken, stand_ins = Roster(self.force), self.taken, set(map(id, self._stand_ins))
        spare = []
        for entry in entries:
            if id(entry) not in stand_ins:
                in_box = entry.copies - taken.copies(entry)
                allowed = min(in_box, 1) if entry.unique else in_box
                spare.append((entry, allowed - roster.copies(entry)))
        return spare

    def order_for(self, entry: Miniature) -> orders.Order:
        if self.by_tons:
            return orders.Field(entry.tons, entry.name, from_list=True)
        return orders.Buy(self.seat, entry.points, entry.name, entry.tag, entry.infiltrate)


def another(
    state: GameState, seat: int, unit: Unit | Mech, collections: CollectionSource
) -> orders.Order:
    """The order for one more of a unit."""
    if isinstance(unit, Unit):
        return _buy_again(seat, unit)
    kinship = folded(unit.name), None, unit.tons
    in_reserves = any(entry.kinship == kinship for entry in collections.of(state.setup.names[seat]))
    return orders.Field(unit.tons, unit.name, from_list=in_reserves)


def same_again(state: GameState, seat: int, last: Sequence[Unit]) -> list[orders.Order]:
    """The purchases that repeat an earlier force, as far as it fits and is not there already."""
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


def _veterans(forces: Sequence[Sequence[Unit]], owned: set[Kinship]) -> list[Miniature]:
    """Earlier units that the collection lacks, in as many copies as were fielded at once."""
    most = Counter[tuple[str, int]]()
    for force in forces:
        most |= Counter((unit.label, unit.cost) for unit in force)
    infiltrates = {
        (unit.label, unit.cost): unit.infiltrate for force in reversed(forces) for unit in force
    }
    return [
        Miniature(name=name, points=cost, copies=copies, infiltrate=infiltrates[name, cost])
        for (name, cost), copies in most.items()
        if (folded(name), cost, None) not in owned
    ]


def _distinct(values: Iterable[str]) -> list[str]:
    return sorted({value.casefold(): value for value in values if value}.values(), key=str.casefold)
