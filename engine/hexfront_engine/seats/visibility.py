"""Which forces a viewer may not see."""

from collections.abc import Callable
from typing import NamedTuple

from hexfront_engine.rules import orders
from hexfront_engine.rules.fight_state import Fight
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.position import Position
from hexfront_engine.seats.viewer import Viewer

FORCE_ORDERS = (orders.Buy, orders.Drop, orders.Infiltrate, orders.Cover)


class Secret(NamedTuple):
    """One side's force in one fight."""

    seat: int
    fight: int | None


def is_hidden(secret: Secret, now: Position, viewer: Viewer) -> bool:
    fight = now.fight(secret.fight)
    if not fight or not fight.battle or fight.phase != "purchase":
        return False
    if viewer.is_table:
        sealed = [side.seat for side in fight.battle.sides if side.sealed]
        return secret.seat in sealed and not viewer.reveal
    return secret.seat != viewer.seat


def hidden_seats(state: GameState, viewer: Viewer) -> set[int]:
    """Return the sides whose forces this viewer may not see now."""
    secrets = (Secret(seat, fight.id) for fight in state.position.fights for seat in fight.seats)
    return {secret.seat for secret in secrets if is_hidden(secret, state.position, viewer)}


def as_seen(position: Position, now: Position, viewer: Viewer) -> Position:
    """Return a present or past position without what is hidden from the viewer now."""
    return _without(position, lambda secret: is_hidden(secret, now, viewer))


def without_any_secret(position: Position) -> Position:
    return _without(position, lambda secret: True)


def _without(position: Position, hides: Callable[[Secret], bool]) -> Position:
    fights = []
    for fight in position.fights:
        if fight.battle and any(hides(Secret(seat, fight.id)) for seat in fight.seats):
            fight = Fight.model_validate(fight.model_dump())
            for side in fight.battle.sides if fight.battle else ():
                if hides(Secret(side.seat, fight.id)):
                    side.units, side.sealed, side.hidden = [], False, True
        fights.append(fight)
    return position.model_copy(update={"fights": fights})


def secret_of(state: GameState, order: orders.Order) -> int | None:
    """Return the side whose force an order would tell of while purchase lasts."""
    return order.seat if state.phase == "purchase" and isinstance(order, FORCE_ORDERS) else None
