"""Carrying out a seat's order, where going on takes both sides: readiness and offers."""

from typing import NamedTuple

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import rules
from hexfront_engine.rules.events import Event, Kind
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders.grammar import quoted, spell
from hexfront_engine.rules.orders.parser import parse
from hexfront_engine.rules.position import Offer, Position
from hexfront_engine.seats.permissions import (
    acting_alone,
    require_part,
)
from hexfront_engine.seats.visibility import (
    secret_of,
)
from hexfront_engine.text import named, who

STAGES_FOR_BOTH = ("purchase", "engage", "resolve", "play")
"""Where a seat's `next` only says that it is ready."""


class Applied(NamedTuple):
    """An order that was carried out, not yet saved."""

    position: Position
    events: list[Event]
    replay: list[orders.Order]
    """What the table would give to the same effect, with nothing left to chance."""


def give(
    state: GameState, seat: int | None, order: orders.Order, *more: orders.Order, heads: bool
) -> Applied:
    """Carry out an order from a seat or, with None, from the table.

    An order that adds to a force can have more for the same force with it.
    """
    if isinstance(order, orders.Accept):
        return _accept(state, seat, heads)
    if seat is not None:
        for each in (order, *more):
            require_part(state, seat, each)
        if isinstance(order, orders.Next) and state.position.stage in STAGES_FOR_BOTH:
            return _ready(state, seat)
        if _needs_consent(order):
            return _offer(state, seat, order)
    applied = _play(state, order, *more, heads=heads)
    if seat is not None and secret_of(state.position, order) is not None:
        GameState(state.setup, applied.position).side(seat).sealed = True
    return applied


def waiting_for(position: Position) -> list[int]:
    if position.phase == "over":
        return []
    if (alone := acting_alone(position)) is not None:
        return [alone]
    if position.offer:
        return [seat for seat in position.sides if seat != position.offer.by]
    if position.battle and position.phase == "battlefield":
        return list(dict.fromkeys([position.battle.builder, *position.sides]))
    return [seat for seat in position.sides if seat not in position.ready]


def is_called(seat: int, before: Position, after: Position) -> bool:
    """Whether a change gives a seat something new to do."""
    same_task = (before.stage, before.offer) == (after.stage, after.offer)
    return seat in waiting_for(after) and not (same_task and seat in waiting_for(before))


def as_typed(state: GameState, spelled: str) -> str:
    """A spelled order with the names put in, as the parser reads it."""
    return named(spelled, [quoted(name) for name in state.setup.names])


def _needs_consent(order: orders.Order) -> bool:
    backdated = isinstance(order, orders.Shrine) and order.turn is not None
    return backdated or isinstance(order, orders.Result | orders.StartOverrun)


def _kind(position: Position) -> Kind:
    return "overrun" if position.phase == "overrun" else "battle"


def _play(state: GameState, order: orders.Order, *more: orders.Order, heads: bool) -> Applied:
    before = state.position
    after, events = rules.play(state, order, *more, heads=heads)
    buyer = secret_of(before, order)
    if buyer is not None:
        after.ready = [seat for seat in after.ready if seat != buyer]
        after.offer = None if after.offer and after.offer.by == buyer else after.offer
    elif _needs_consent(order) or (
        (before.phase, before.battle, before.overrun) != (after.phase, after.battle, after.overrun)
    ):
        after.ready, after.offer = [], None
    if isinstance(order, orders.StartOverrun) and after.overrun:
        order = orders.StartOverrun(after.overrun.seats[0])
    return Applied(after, events, [order, *more])


def _ready(state: GameState, seat: int) -> Applied:
    position = state.position
    if {seat, *position.ready} == set(position.sides):
        return _play(state, orders.Next(), heads=True)
    if position.phase != "purchase":  # There, a refusal would tell what the other side has bought.
        rules.play(state, orders.Next())
    after = position.draft()
    after.ready = [seat]
    return Applied(
        after, [Event(_kind(position), f"{who(seat)} is ready.")], [orders.As(seat, orders.Next())]
    )


def _offer(state: GameState, seat: int, order: orders.Order) -> Applied:
    rules.play(state, order)
    after = state.position.draft()
    after.offer = Offer(by=seat, order=spell(order))
    said = Event(_kind(after), f"{who(seat)} offered: {after.offer.order}.")
    return Applied(after, [said], [orders.As(seat, order)])


def offered(state: GameState) -> orders.Order:
    if not state.position.offer:
        raise Refused("Nothing is on offer.")
    return parse(as_typed(state, state.position.offer.order), state.setup.names)


def _accept(state: GameState, seat: int | None, heads: bool) -> Applied:
    order, position = offered(state), state.position
    (other,) = waiting_for(position)
    if seat not in (None, other):
        raise Refused(f"Only {who(other)} can accept this offer.")
    applied = _play(state, order, heads=heads)
    accepted = Event(_kind(position), f"{'The table' if seat is None else who(seat)} accepted.")
    return applied._replace(events=[accepted, *applied.events])
