"""What one side can still add to its force, in a battle or in Overrun."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from hexfront_engine import limits
from hexfront_engine.collection.miniature import Kinship, Miniature
from hexfront_engine.collection.purchase.by_name import CollectionSource, Roster
from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import Mech
from hexfront_engine.rules.position import Unit
from hexfront_engine.text import folded


class Catalogue:
    """The entries are settled when it is made. `state` follows the game."""

    def __init__(
        self,
        state: GameState,
        seat: int,
        collections: CollectionSource,
        earlier: Sequence[Sequence[Unit]],
    ) -> None:
        self.state, self.seat = state, seat
        self.by_tons = state.position.phase == "overrun"
        owned = collections.of(state.setup.names[seat])
        if self.by_tons:
            designs = [design.updated(copies=limits.COPIES) for design in collections.designs()]
            standard = {design.kinship for design in designs}
            self.entries = [e for e in owned if e.tons and e.kinship not in standard] + designs
        else:
            figures = [entry for entry in owned if entry.points]
            self.entries = _veterans(earlier, {entry.kinship for entry in figures}) + figures

    @property
    def force(self) -> Sequence[Unit] | Sequence[Mech]:
        game = self.state.position.overrun
        return game.defending if game else self.state.side(self.seat).units

    @property
    def budget(self) -> int:
        game = self.state.position.overrun
        return game.bid or 0 if game else self.state.side(self.seat).budget

    @property
    def left(self) -> int:
        game = self.state.position.overrun
        return game.tons_left if game else self.state.side(self.seat).points_left

    @cached_property
    def types(self) -> list[str]:
        return _distinct(entry.type for entry in self.entries)

    @cached_property
    def factions(self) -> list[str]:
        return _distinct(entry.faction for entry in self.entries)

    def filtered(
        self, type: str = "", faction: str = "", affordable: bool = False
    ) -> list[Miniature]:
        most, type, faction = self.left, type.casefold(), faction.casefold()
        return [
            entry
            for entry in self.entries
            if (not type or entry.type.casefold() == type)
            and (not faction or entry.faction.casefold() == faction)
            and (not affordable or entry.cost <= most)
        ]

    def spare(self, entries: Sequence[Miniature]) -> list[tuple[Miniature, int]]:
        """Each entry with the number of copies that are not in the force yet."""
        roster = Roster(self.force)
        return [
            (e, (min(e.copies, 1) if e.unique else e.copies) - roster.copies(e)) for e in entries
        ]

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
