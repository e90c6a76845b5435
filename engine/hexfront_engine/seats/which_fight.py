"""Working out which fight an order is for, where several can be open."""

from collections.abc import Sequence

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight import overrun_orders
from hexfront_engine.rules.fight import rules as fight_rules
from hexfront_engine.rules.fight_state import Fight
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders.grammar import player_named, spell
from hexfront_engine.text import player_placeholder

_OF_A_FIGHT = {
    *fight_rules.PHASES,
    *overrun_orders.ORDERS,
    orders.Accept,
    orders.Decline,
    orders.Close,
}


def route(
    state: GameState, seat: int | None, order: orders.Order, *, on_screen: bool = False
) -> tuple[GameState, orders.Order]:
    """Return the state with the order's fight in hand, if it has one, and the order without `at`.

    A screen shows one fight or none, and that is what an order means that names nobody.
    """
    if isinstance(order, orders.At):
        if type(order.order) not in (*_OF_A_FIGHT, orders.Undo):
            raise Refused(f"'{order.order.verb}' is not an order of one fight, so leave 'at' out.")
        return _at(state, order.seat), order.order
    if not state.setup.has_tables:
        return state, order
    if isinstance(order, orders.Undo) and seat is not None:
        if state.position.phase == "move":
            raise Refused("A seat has no undo while it plans. 'stay' cancels a hex's moves.")
        return _at(state, seat), order
    if type(order) not in _OF_A_FIGHT or state.position.phase != "fight":
        return state.at(None), order
    if (named := player_named(order)) is not None:
        return _at(state, named), order
    if on_screen:
        return shown_for(state, type(order)), order
    if seat is not None:
        is_done = isinstance(order, orders.Next) and not state.position.fight_of(seat)
        return state.at(None) if is_done else _at(state, seat), order
    return state.at(_only_fight(state, order)), order


def is_for_a_fight(order: orders.Order) -> bool:
    return type(order) in (*_OF_A_FIGHT, orders.At)


def shown_for(state: GameState, kind: type[orders.Order]) -> GameState:
    """Keep the fight that a screen shows in hand, if this kind of order would be for it."""
    fight = state.open_fight
    if (
        fight
        and kind in _OF_A_FIGHT
        and (fight.is_open or (fight.players and kind is not orders.Next))
    ):
        return state
    return state.at(None)


def addressed(order: orders.Order, sides: Sequence[int]) -> orders.Order:
    """Return an order of the fight between these sides as a replay must spell it."""
    if isinstance(order, orders.As):
        return orders.As(order.seat, addressed(order.order, sides))
    return orders.At(sides[0], order) if sides and player_named(order) is None else order


def _at(state: GameState, seat: int) -> GameState:
    if not (fight := state.position.fight_of(seat)):
        raise Refused(f"{player_placeholder(seat)} is in no open fight.")
    return state.at(fight)


def _only_fight(state: GameState, order: orders.Order) -> Fight | None:
    fights = [f for f in state.position.fights if f.is_open or (f.players and f.phase != "done")]
    if len(fights) > 1:
        example = spell(orders.At(fights[0].seats[0], order))
        raise Refused(f"{len(fights)} fights are open. Say which, as in: {state.as_typed(example)}")
    if not fights and not isinstance(order, orders.Next):
        raise Refused("No fight is open.")
    return next(iter(fights), None)
