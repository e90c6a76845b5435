"""Carrying out a seat's order, where going on takes both sides: readiness and offers."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.events import Event, Kind
from hexfront_engine.rules.fight import rolling
from hexfront_engine.rules.fight_state import Offer
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders.grammar import spell
from hexfront_engine.rules.play import apply, try_out
from hexfront_engine.rules.position import Position
from hexfront_engine.seats.permissions import (
    acting_alone,
    is_for_the_computer,
    require_part,
)
from hexfront_engine.seats.visibility import secret_of
from hexfront_engine.text import player_placeholder

STAGES_FOR_BOTH = ("purchase", "engage", "resolve", "play")
"""Where a seat's `next` only says that it is ready."""

_Done = tuple[list[Event], list[orders.Order]]
"""What one order said, and what replays it."""


class Applied(NamedTuple):
    """Orders that were carried out, and are not yet saved."""

    position: Position
    events: list[Event]
    replay: list[orders.Order]
    """What the table would give to the same effect, with nothing left to chance."""
    drawn: bool = False
    """They made a draw, or moved for the computer."""


def give(
    state: GameState, seat: int | None, batch: Sequence[orders.Order], dice: Random
) -> Applied:
    """Carry out orders from a seat or, with None, from the table, as one step.

    Each is judged in the position that the one before it leaves.
    """
    draft, secret = state.draft(), secret_of(state.position, batch[0])
    applied = Applied(draft.position, [], [])
    for order in batch:
        require_part(draft, seat, order)
        # A step is hidden, undone and filed in history as a whole.
        if draft.position.turn_key != state.position.turn_key:
            raise Refused("Orders given together cannot go on into another phase or turn.")
        if secret_of(draft.position, order) != secret:
            raise Refused("Orders given together with a purchase must all be for that force.")
        events, replay = _give_one(draft, seat, order, dice)
        applied.events.extend(events)
        applied.replay.extend(replay)
    if seat is not None and secret is not None:
        draft.side(seat).sealed = True
    return applied._replace(drawn=_is_drawn(state.position, batch, applied.replay))


def _is_drawn(before: Position, batch: Sequence[orders.Order], replay: list[orders.Order]) -> bool:
    rolled = any(isinstance(order, orders.Roll) for order in replay)
    chose = before.phase == "choose" and is_for_the_computer(before, type(batch[0]))
    return rolled or chose or any(isinstance(order, orders.Auto) for order in batch)


def waiting_for(position: Position) -> list[int]:
    if position.phase == "over":
        return []
    if (alone := acting_alone(position)) is not None:
        return [alone]
    if position.offer:
        return [seat for seat in position.sides if seat != position.offer.by]
    if position.battle and position.phase == "battlefield":
        return list(dict.fromkeys([position.battle.builder, *position.sides]))
    return [seat for seat in position.sides if seat not in ready_seats(position)]


def ready_seats(position: Position) -> list[int]:
    """Those who have said so and, in resolve, the sides that the computer plays."""
    if position.phase != "resolve":
        return position.ready
    return [seat for seat in position.sides if seat in (*position.ready, *position.computers)]


def is_offer(position: Position, seat: int | None, order: orders.Order) -> bool:
    """Whether an order would only be offered. The computer has agreed to a plain roll."""
    if seat is None:
        return False
    if order == orders.Roll():
        return any(side != seat and side not in position.computers for side in position.sides)
    return _needs_consent(order)


def is_called(seat: int, before: Position, after: Position) -> bool:
    """Whether a change gives a seat something new to do."""
    same_task = (before.stage, before.offer) == (after.stage, after.offer)
    return seat in waiting_for(after) and not (same_task and seat in waiting_for(before))


def _needs_consent(order: orders.Order) -> bool:
    backdated = isinstance(order, orders.Shrine) and order.turn is not None
    return backdated or isinstance(order, orders.Result | orders.StartOverrun | orders.Roll)


def _kind(position: Position) -> Kind:
    return "overrun" if position.phase == "overrun" else "battle"


def offered(state: GameState) -> orders.Order:
    if not state.position.offer:
        raise Refused("Nothing is on offer.")
    return state.order_from(state.position.offer.order)


def _give_one(draft: GameState, seat: int | None, order: orders.Order, dice: Random) -> _Done:
    if isinstance(order, orders.Accept):
        return _accept(draft, seat, dice)
    if seat is not None:
        if isinstance(order, orders.Next) and draft.position.stage in STAGES_FOR_BOTH:
            return _ready(draft, seat, dice)
        if is_offer(draft.position, seat, order):
            return _offer(draft, seat, order)
    return _play(draft, order, dice)


def _play(draft: GameState, order: orders.Order, dice: Random) -> _Done:
    position, buyer = draft.position, secret_of(draft.position, order)
    agreed_to = position.draft() if buyer is None and (position.ready or position.offer) else None
    events = apply(draft, order, dice)
    if buyer is not None:
        position.ready = [seat for seat in position.ready if seat != buyer]
        if position.offer and position.offer.by == buyer:
            position.offer = None
    elif agreed_to and _withdraws(order, agreed_to, position):
        position.ready, position.offer = [], None
    return events, _replay(draft, order)


def _withdraws(order: orders.Order, before: Position, after: Position) -> bool:
    if isinstance(order, orders.Computer):
        return order.seat in after.sides
    return _needs_consent(order) or _fight(before) != _fight(after)


def _replay(after: GameState, order: orders.Order) -> list[orders.Order]:
    """An order with whatever it drew or looked up spelled out."""
    match order:
        case orders.StartOverrun() if after.position.overrun:
            return [orders.StartOverrun(after.position.overrun.seats[0])]
        case orders.Roll():
            winner, left = rolling.survivors(after.battle)
            return [orders.Roll(winner.seat, left)]
        case orders.Auto(plan) if plan:
            return [*plan.moves, orders.Next()]
        case orders.Join(_, hex, tokens):
            # By the seat's mark, so that the order follows a rename.
            return [orders.Join(player_placeholder(after.setup.seats[-1]), hex, tokens)]
    return [order]


def _fight(position: Position) -> object:
    return position.phase, position.battle, position.overrun


def _ready(draft: GameState, seat: int, dice: Random) -> _Done:
    position = draft.position
    if {seat, *ready_seats(position)} >= set(position.sides):
        return _play(draft, orders.Next(), dice)
    if position.phase != "purchase":  # There, a refusal would tell what the other side has bought.
        try_out(draft, orders.Next())
    position.ready = [seat]
    return [Event(_kind(position), f"{player_placeholder(seat)} is ready.")], [
        orders.As(seat, orders.Next())
    ]


def _offer(draft: GameState, seat: int, order: orders.Order) -> _Done:
    try_out(draft, order)
    draft.position.offer = Offer(by=seat, order=spell(order))
    said = Event(_kind(draft.position), f"{player_placeholder(seat)} offered: {spell(order)}.")
    return [said], [orders.As(seat, order)]


def _accept(draft: GameState, seat: int | None, dice: Random) -> _Done:
    order = offered(draft)
    (other,) = waiting_for(draft.position)
    if seat not in (None, other):
        raise Refused(f"Only {player_placeholder(other)} can accept this offer.")
    accepter = "The table" if seat is None else player_placeholder(seat)
    accepted = Event(_kind(draft.position), f"{accepter} accepted.")
    events, replay = _play(draft, order, dice)
    return [accepted, *events], replay
