"""Turning a name into a purchase, and minding how many copies a player owns."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from hexfront_engine.collection.miniature import Miniature, first_designs
from hexfront_engine.collection.purchase import shared_box
from hexfront_engine.collection.purchase.roster import Roster, pooled
from hexfront_engine.collection.search import look_up
from hexfront_engine.collection.source import CollectionSource
from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight_state import Unit
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import Mech
from hexfront_engine.rules.play import require_phase
from hexfront_engine.text import count, folded, player_placeholder


def spelled_out(
    state: GameState,
    batch: Sequence[orders.Order],
    collections: CollectionSource,
    hidden: Collection[int],
) -> tuple[list[orders.Order], list[str]]:
    """Look up the names in purchases, and return the complete orders with any warnings.

    No warning tells of the force of a side in `hidden`.
    """
    first = batch[0]
    if not isinstance(first, orders.Buy | orders.Field):
        return list(batch), []
    require_phase(state, type(first))
    if any(not _adds_to_same_force(order, first) for order in batch):
        raise Refused("Orders given together with a purchase must all add to that force.")
    game = state.overrun
    force = Roster(game.defending if game else [])
    taken = shared_box.NOTHING_TAKEN
    if isinstance(first, orders.Buy):
        force = Roster(state.side(first.seat).units)
        if any(isinstance(order, orders.Buy) and order.name for order in batch):
            taken = shared_box.taken_from(state, first.seat, collections, hidden)
    spelled, warnings = list[orders.Order](), list[str]()
    for order in batch:
        if isinstance(order, orders.Buy):
            order, warning = _complete_buy(state, order, collections, force, taken)
            force.add(Unit(cost=order.cost or 0, name=order.name, figure=order.figure))
            spelled.append(order)
            if order.infiltrate:
                spelled.append(orders.Infiltrate(order.seat, force.size))
            if warning:
                warnings.append(warning)
        elif isinstance(order, orders.Field):
            spelled.append(order := _complete_field(state, order, collections, force))
            force.add(Mech(tons=order.tons, name=order.name))
    return spelled, warnings


def _adds_to_same_force(order: orders.Order, first: orders.Buy | orders.Field) -> bool:
    if isinstance(first, orders.Buy):
        return isinstance(order, orders.Buy) and order.seat == first.seat
    return isinstance(order, orders.Field)


def _complete_buy(
    state: GameState,
    order: orders.Buy,
    collections: CollectionSource,
    force: Roster,
    taken: shared_box.Taken,
) -> tuple[orders.Buy, str | None]:
    player = state.setup.names[order.seat]
    if order.cost is None:
        entry = look_up(order.name, [entry for entry in collections.of(player) if entry.points])
        if entry is None:
            raise Refused(
                f"{player_placeholder(order.seat)}'s collection has "
                f"no figure called '{order.name[:60]}'. "
                "Give its cost first, and any unit can be bought."
            )
        order = orders.Buy(order.seat, entry.points, entry.name, entry.tag, entry.infiltrate)
    else:
        entry = _owned_entry(order, collections, player) if order.name else None
    if entry is None:
        return order, None
    order = replace(order, id=entry.id, faction=entry.faction)
    fielded, owned = force.copies(entry), count(entry.copies, "copy", "copies")
    if entry.unique and fielded:
        return order, f"{entry.name} is unique, and is already in this force."
    if fielded >= entry.copies:
        return (
            order,
            f"{player_placeholder(order.seat)} owns {owned} of {entry.name}, "
            f"and has now bought {fielded + 1}.",
        )
    return order, taken.warning(entry, order.seat, fielded + 1)


def _owned_entry(order: orders.Buy, collections: CollectionSource, player: str) -> Miniature | None:
    try:
        entries = collections.of(player)
    except HexfrontError:  # It is only wanted for a warning, and must not hold up the battle.
        return None
    name_and_cost = folded(order.name), order.cost, None
    namesakes = [entry for entry in entries if entry.name_and_cost == name_and_cost]
    exact = [entry for entry in namesakes if entry.tag == order.figure]
    if exact or order.figure or not namesakes:
        return exact[0] if exact else None
    # The order does not say which of several namesakes it means, so any of them will do.
    return namesakes[0].updated(
        id="", faction="", rank="", copies=sum(entry.copies for entry in namesakes)
    )


def _complete_field(
    state: GameState, order: orders.Field, collections: CollectionSource, force: Roster
) -> orders.Field:
    game = state.overrun
    assert game
    if order.tons is not None and not (order.from_list and order.name):
        return order
    try:
        designs, owned = collections.designs(), collections.of(state.setup.names[game.defenders])
    except HexfrontError:
        designs, owned = first_designs(), []
        if not look_up(order.name, designs):  # Damaged collections need not hold up the others.
            raise
    reserves = pooled(owned)
    lists = (
        [e for e in entries if order.tons in (None, e.tons)] for entries in (designs, reserves)
    )
    entry = look_up(order.name, *lists)
    if entry is None:
        raise Refused(
            "No Standard Design, "
            f"and nothing in {player_placeholder(game.defenders)}'s Reserves, is called "
            f"'{order.name[:60]}'. Give its tons first, and any 'Mech can be fielded."
        )
    is_standard = any(design.name_and_cost == entry.name_and_cost for design in designs)
    if not is_standard and force.copies(entry) >= entry.copies:
        copies = count(entry.copies, "copy", "copies")
        raise Refused(
            f"{player_placeholder(game.defenders)} has {copies} of {entry.name} in Reserves, "
            "and none is left."
        )
    return orders.Field(entry.tons, entry.name)
