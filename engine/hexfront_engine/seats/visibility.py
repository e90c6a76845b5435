"""Which forces and plans a viewer may not see."""

from typing import NamedTuple

from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.position import Plan, Position
from hexfront_engine.seats.viewer import Viewer

FORCE_ORDERS = (orders.Buy, orders.Drop, orders.Infiltrate, orders.Cover)


class Secret(NamedTuple):
    """One side's force in one fight or, with no fight, one draft of a plan in one round."""

    seat: int
    fight: int | None
    round: int = 0
    draft: int = 0


def is_hidden(secret: Secret, now: Position, viewer: Viewer) -> bool:
    if secret.fight is None:
        plan = now.plan_of(secret.seat)
        is_kept = now.phase == "move" and secret.round == now.round
        is_sealed = plan.sealed or secret.draft < plan.draft
    else:
        fight, closings = now.fight(secret.fight), now.turn.closed.count(secret.fight)
        # What was bought for a fight that was closed would tell what will be bought again.
        is_kept = fight.phase in ("waiting", "purchase") if fight else secret.draft < closings
        sides = fight.battle.sides if fight and fight.battle else ()
        is_sealed = secret.draft < closings or any(s.sealed for s in sides if s.seat == secret.seat)
    if viewer.is_table:
        return is_kept and is_sealed and not viewer.reveal
    return is_kept and secret.seat != viewer.seat


def secrets(state: GameState) -> list[Secret]:
    """Return every force or plan that could be hidden in a position."""
    position = state.position
    if state.setup.together and position.phase == "move":
        return [
            Secret(seat, None, position.round, position.plan_of(seat).draft)
            for seat in state.setup.seats
        ]
    return [
        Secret(seat, fight.id, draft=position.draft_of(seat, fight))
        for fight in position.fights
        if fight.phase == "purchase"
        for seat in fight.seats
    ]


def hidden_seats(state: GameState, viewer: Viewer) -> set[int]:
    """Return whose forces or plans are hidden: in the fight in hand or, with none, in any."""
    hidden = {each.seat for each in secrets(state) if is_hidden(each, state.position, viewer)}
    return hidden & set(state.sides) if state.phase != "waiting" and state.sides else hidden


def as_seen(state: GameState, now: Position, viewer: Viewer) -> GameState:
    """Return a present or past state without what is hidden from the viewer now."""
    return _without(state, [each for each in secrets(state) if is_hidden(each, now, viewer)])


def without_any_secret(state: GameState) -> GameState:
    return _without(state, secrets(state))


def _without(state: GameState, hidden: list[Secret]) -> GameState:
    if not hidden:
        return state
    seen = state.draft()
    for secret in hidden:
        if fight := seen.position.fight(secret.fight):
            side = seen.at(fight).side(secret.seat)
            side.units, side.sealed, side.hidden = [], False, True
        else:
            seen.position.plans[secret.seat] = Plan(hidden=True)
    return seen


def secret_of(state: GameState, order: orders.Order) -> int | None:
    """Return the player whose force or plan an order would tell of."""
    if state.setup.together and state.phase == "move":
        match order:
            case orders.Move(hex) | orders.Stay(hex) if hex in state.position.tokens:
                return state.position.owners[hex]
            case orders.Cover(seat):
                return seat
    return order.seat if state.phase == "purchase" and isinstance(order, FORCE_ORDERS) else None
