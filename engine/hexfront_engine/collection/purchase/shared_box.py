"""Counting figures when both sides of a battle take them from one collection."""

from collections.abc import Collection
from typing import NamedTuple

from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.collection.purchase.roster import Roster
from hexfront_engine.collection.source import CollectionSource
from hexfront_engine.errors import HexfrontError
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.text import count, folded, player_placeholder


class Taken(NamedTuple):
    """The figures that one side has taken out of the box."""

    seat: int
    roster: Roster

    def copies(self, entry: Miniature) -> int:
        return self.roster.miniatures(entry)

    def warning(self, entry: Miniature, buyer: int, bought: int) -> str | None:
        """Return a warning if the box has too few copies for both sides."""
        taken = self.copies(entry)
        if not taken or not bought or taken + bought <= entry.copies:
            return None
        return (
            f"The shared box has {count(entry.copies, 'copy', 'copies')} of {entry.described}: "
            f"{player_placeholder(self.seat)} has taken {taken}, "
            f"and {player_placeholder(buyer)} {bought}."
        )


NOTHING_TAKEN = Taken(0, Roster([]))


def _is_shared(state: GameState, collections: CollectionSource) -> bool:
    players = [state.setup.names[seat] for seat in state.battle.seats]
    try:
        return len({folded(collections.owner(player)) for player in players}) == 1
    except HexfrontError:  # Damaged collections must not hold up the battle.
        return False


def taken_from(
    state: GameState, seat: int, collections: CollectionSource, hidden: Collection[int]
) -> Taken:
    """Return what the other side has taken from a shared box, unless its force is hidden."""
    other = state.battle.other(state.side(seat))
    if other.seat in hidden or not other.units or not _is_shared(state, collections):
        return NOTHING_TAKEN
    return Taken(other.seat, Roster(other.units))


def shortages(state: GameState, collections: CollectionSource) -> list[str]:
    """Return a warning for each figure that the two forces in `state` have too many of."""
    attacker = state.battle.sides[0]
    taken = taken_from(state, attacker.seat, collections, hidden=())
    if not attacker.units or not taken.roster.size:
        return []
    try:
        box = collections.of(state.setup.names[attacker.seat])
    except HexfrontError:
        return []
    force = Roster(attacker.units)
    warnings = (taken.warning(entry, attacker.seat, force.miniatures(entry)) for entry in box)
    return [warning for warning in warnings if warning]


def on_reveal(before: GameState, after: GameState, collections: CollectionSource) -> list[str]:
    """Return the shortages if this order ends purchase, and so shows both forces to everyone."""
    if before.phase != "purchase" or after.phase != "battlefield":
        return []
    return shortages(after, collections)
