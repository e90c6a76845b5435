"""What the table, a seat and a watcher may do and may see. Nothing else decides either."""

from typing import NamedTuple

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import rules
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders.grammar import quoted, spell
from hexfront_engine.rules.orders.parser import parse
from hexfront_engine.rules.position import Offer, Position
from hexfront_engine.rules.saved_model import Event, Kind
from hexfront_engine.text import named, who

FORCE_ORDERS = (orders.Buy, orders.Drop, orders.Infiltrate)
_OWN_AFFAIRS = (*FORCE_ORDERS, orders.Retreat, orders.Concede, orders.Resign)
STAGES_FOR_BOTH = ("purchase", "engage", "resolve", "play")
"""Where a seat's `next` only says that it is ready."""


class Viewer(NamedTuple):
    """Who is at a terminal. With no seat and not watching, it is the table."""

    seat: int | None = None
    watching: bool = False
    reveal: bool = False
    """The table has asked to see what the seats bought."""

    @property
    def is_table(self) -> bool:
        return self.seat is None and not self.watching


TABLE = Viewer()


class Applied(NamedTuple):
    """An order that was carried out, not yet saved."""

    position: Position
    events: list[Event]
    replay: list[orders.Order]
    """What the table would give to the same effect, with nothing left to chance."""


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


def secret_of(position: Position, order: orders.Order) -> int | None:
    """The side whose force an order would tell of while purchase lasts."""
    return order.seat if position.phase == "purchase" and isinstance(order, FORCE_ORDERS) else None


def require_part(state: GameState, seat: int, order: orders.Order) -> None:
    """Refuse an order that is not this seat's to give."""
    require_kind(state, seat, type(order))
    if isinstance(order, _OWN_AFFAIRS) and order.seat != seat:
        raise Refused(f"This is {who(seat)}'s seat: it cannot {order.verb} for {who(order.seat)}.")


def require_kind(state: GameState, seat: int | None, kind: type[orders.Order]) -> None:
    """Refuse a kind of order that a seat, or the table, cannot give now, whatever its details."""
    if seat is not None and kind in (orders.SetHex, orders.SetTurn):
        raise Refused("Only the table can correct the books.")
    rules.require_phase(state, kind)
    if seat is None or kind in (orders.Note, orders.Resign):
        return
    alone = acting_alone(state.position)
    if alone is not None and alone != seat:
        raise Refused(f"It is {who(alone)}'s turn to act, not {who(seat)}'s.")
    if alone is None and seat not in state.position.sides:
        raise Refused(f"{who(seat)} is not in this battle.")


def require_own(seat: int, verb: str, by: int | None, revealed: bool) -> None:
    """Refuse a seat's undo or redo of an order given `by` someone."""
    if by != seat:
        whose = "the table's" if by is None else f"{who(by)}'s"
        raise Refused(f"A seat can {verb} only its own order, and that one is {whose}.")
    if revealed:
        raise Refused(f"That order revealed the forces, so only the table can {verb} it.")


def require_no_purchase(position: Position, verb: str) -> None:
    """Refuse a seat's undo or redo before the log is looked at, which could give a secret away."""
    if position.phase == "purchase":
        raise Refused(f"A seat cannot {verb} during purchase. It can drop a unit.")


def acting_alone(position: Position) -> int | None:
    """The one player whose part it is now, or None where it is both sides' or nobody's."""
    if position.phase in ("move", "choose"):
        return position.active
    if game := position.overrun:
        parts = {"bid": game.bidder, "defenders": game.defenders, "watchers": game.watchers}
        return parts.get(position.stage)
    return None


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
