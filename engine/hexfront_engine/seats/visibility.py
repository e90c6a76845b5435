"""Which forces a viewer may not see."""

from hexfront_engine.rules import orders
from hexfront_engine.rules.position import Position
from hexfront_engine.seats.viewer import Viewer

FORCE_ORDERS = (orders.Buy, orders.Drop, orders.Infiltrate, orders.Cover)


def hidden_seats(position: Position, viewer: Viewer) -> set[int]:
    """The sides whose forces this viewer may not see now."""
    if position.phase != "purchase" or not position.battle:
        return set()
    if viewer.is_table:
        return {side.seat for side in position.battle.sides if side.sealed and not viewer.reveal}
    return set(position.battle.seats) - {viewer.seat}


def without_forces(position: Position, seats: set[int]) -> Position:
    if not seats:
        return position
    seen = position.draft()
    for side in seen.battle.sides if seen.battle else ():
        if side.seat in seats:
            side.units, side.sealed, side.hidden = [], False, True
    return seen


def secret_of(position: Position, order: orders.Order) -> int | None:
    """The side whose force an order would tell of while purchase lasts."""
    return order.seat if position.phase == "purchase" and isinstance(order, FORCE_ORDERS) else None
