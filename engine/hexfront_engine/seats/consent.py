"""Carrying out a seat's order, where going on takes both sides: readiness and offers."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.events import Event, Kind
from hexfront_engine.rules.fight import rolling
from hexfront_engine.rules.fight_state import Battle, Fight, Offer
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders.grammar import spell
from hexfront_engine.rules.play import apply, try_out
from hexfront_engine.rules.position import Position
from hexfront_engine.seats import offers
from hexfront_engine.seats.permissions import (
    acting_alone,
    is_for_the_computer,
    require_part,
)
from hexfront_engine.seats.visibility import secret_of
from hexfront_engine.text import player_placeholder

STAGES_FOR_BOTH = ("purchase", "engage", "resolve", "play")
"""Where a seat's `next` only says that it is ready."""

NOTHING_BOUGHT = "Neither side has bought anything, so neither is ready now."


class _Done(NamedTuple):
    """One order that was carried out."""

    events: list[Event]
    replay: list[orders.Order]
    news: str = ""


class Applied(NamedTuple):
    """Orders that were carried out, and are not yet saved."""

    position: Position
    events: list[Event]
    replay: list[orders.Order]
    """What the table would give to the same effect, with nothing left to chance."""
    drawn: bool = False
    """They made a draw, or moved for the computer."""
    news: str = ""
    """The sentence that both sides must be told: that an offer ended, or readiness was lost."""
    secret: int | None = None
    """The side whose hidden force they changed."""
    rolled: Sequence[Battle] = ()


def give(
    state: GameState, seat: int | None, batch: Sequence[orders.Order], dice: Random
) -> Applied:
    """Carry out orders from a seat or, with None, from the table, as one step.

    Each is judged in the position that the one before it leaves.
    """
    draft, secret = state.draft(), secret_of(state, batch[0])
    applied, news = Applied(draft.position, [], []), ""
    for order in batch:
        require_part(draft, seat, order)
        # A step is hidden, undone and filed in history as a whole.
        if draft.turn_key != state.turn_key:
            raise Refused("Orders given together cannot go on into another phase or turn.")
        if secret_of(draft, order) != secret:
            raise Refused("Orders given together with a purchase must all be for that force.")
        done = _give_and_tell(draft, seat, order, dice)
        applied.events.extend(done.events)
        applied.replay.extend(done.replay)
        news = done.news or news
    if seat is not None and secret is not None:
        draft.side(seat).sealed = True
    rolled = [draft.battle for order in applied.replay if isinstance(order, orders.Roll)]
    drawn = bool(rolled) or _is_for_the_computer(state, batch)
    return applied._replace(drawn=drawn, news=news, secret=secret, rolled=rolled)


def _is_for_the_computer(before: GameState, batch: Sequence[orders.Order]) -> bool:
    chose = before.phase == "choose" and is_for_the_computer(before, type(batch[0]))
    return chose or any(isinstance(order, orders.Auto) for order in batch)


def waiting_for(state: GameState) -> list[int]:
    if state.phase == "over":
        return []
    if (alone := acting_alone(state)) is not None:
        return [alone]
    if state.offer:
        return [state.fight.other(state.offer.by)]
    if state.phase == "battlefield":
        return list(dict.fromkeys([state.battle.builder, *state.sides]))
    return [seat for seat in state.sides if seat not in ready_seats(state)]


def ready_seats(state: GameState) -> list[int]:
    """Return those who have said so and, in resolve, the sides that the computer plays."""
    if state.phase != "resolve":
        return state.ready
    return [seat for seat in state.sides if seat in (*state.ready, *state.position.computers)]


def is_offer(state: GameState, seat: int | None, order: orders.Order) -> bool:
    """Whether an order would only be offered. The computer has agreed to a plain roll."""
    if seat is None:
        return False
    if order == orders.Roll():
        return any(side != seat and side not in state.position.computers for side in state.sides)
    return offers.needs_consent(order)


def is_called(seat: int, before: GameState, after: GameState) -> bool:
    """Whether a change gives a seat something new to do."""
    same_task = (before.stage, before.offer) == (after.stage, after.offer)
    return seat in waiting_for(after) and not (same_task and seat in waiting_for(before))


def _kind(state: GameState) -> Kind:
    return "overrun" if state.phase == "overrun" else "battle"


def _give_and_tell(draft: GameState, seat: int | None, order: orders.Order, dice: Random) -> _Done:
    """Carry out one order, and say so if it ends an offer unaccepted."""
    offer = draft.offer
    if not offer or isinstance(order, orders.Accept):
        return _give_one(draft, seat, order, dice)
    offered = offers.offered(draft)
    words = offers.in_words(draft, offered)
    done = _give_one(draft, seat, order, dice)
    if draft.offer == offer or offers.is_taken_up_by(offered, order):
        return done
    whose = f"{player_placeholder(offer.by)}'s offer"
    if seat == offer.by:
        ending = f"{whose} was withdrawn"
    elif isinstance(order, orders.Decline) or (seat is not None and order == orders.Next()):
        ending = f"{_giver(seat)} declined {whose}"
    else:
        ending = f"{whose} has lapsed"
    news = f"{ending}: {words}."
    # The first sentence of an entry is always the order's own.
    done.events.insert(1, Event(_kind(draft), news))
    return done._replace(news=f"{news} {done.news}".strip())


def _give_one(draft: GameState, seat: int | None, order: orders.Order, dice: Random) -> _Done:
    if isinstance(order, orders.Accept):
        return _accept(draft, seat, dice)
    if isinstance(order, orders.Decline):
        return _decline(draft, seat)
    if seat is not None:
        if isinstance(order, orders.Next) and draft.stage in STAGES_FOR_BOTH:
            return _ready(draft, seat, dice)
        if is_offer(draft, seat, order):
            return _offer(draft, seat, order)
    return _play(draft, order, dice)


def _play(draft: GameState, order: orders.Order, dice: Random) -> _Done:
    fight, buyer = draft.open_fight, secret_of(draft, order)
    agreed_to = fight.model_dump() if fight and (fight.ready or fight.offer) else None
    events = apply(draft, order, dice)
    if fight and buyer is not None:
        fight.ready = [seat for seat in fight.ready if seat != buyer]
        if fight.offer and fight.offer.by == buyer:
            fight.offer = None
    elif fight and agreed_to and (_withdraws(order, fight) or fight.model_dump() != agreed_to):
        fight.ready = []
        if not _outlasts(draft, order):
            fight.offer = None
    return _Done(events, _replay(draft, order))


def _outlasts(after: GameState, order: orders.Order) -> bool:
    """Whether a forgotten shrine is still on offer after a change."""
    shrine = offers.forgotten_shrine(after)
    if shrine and isinstance(order, orders.Shrine):
        return order.hex != shrine.hex
    return bool(shrine) and isinstance(order, orders.Destroy | orders.Restore)


def _withdraws(order: orders.Order, fight: Fight) -> bool:
    """Whether an order withdraws readiness and offers even if it leaves the fight as it was."""
    if isinstance(order, orders.Computer):
        return order.seat in fight.seats
    return offers.needs_consent(order)


def _replay(after: GameState, order: orders.Order) -> list[orders.Order]:
    """An order with whatever it drew or looked up spelled out."""
    match order:
        case orders.StartOverrun() if after.overrun:
            return [orders.StartOverrun(after.overrun.seats[0])]
        case orders.Roll():
            winner, left = rolling.survivors(after.battle)
            return [orders.Roll(winner.seat, left)]
        case orders.Auto(plan) if plan:
            return [*plan.moves, orders.Next()]
        case orders.Join(_, hex, tokens):
            # By the seat's mark, so that the order follows a rename.
            return [orders.Join(player_placeholder(after.setup.seats[-1]), hex, tokens)]
    return [order]


def _ready(draft: GameState, seat: int, dice: Random) -> _Done:
    fight, replay = draft.fight, orders.As(seat, orders.Next())
    offers.require_no_forgotten_shrine(draft)
    said = Event(_kind(draft), f"{player_placeholder(seat)} is ready.")
    if not {seat, *ready_seats(draft)} >= set(fight.seats):
        if draft.phase != "purchase":  # There, a refusal would tell what the other side has bought.
            try_out(draft, orders.Next())
        fight.ready, fight.offer = [seat], None
        return _Done([said], [replay])
    if draft.phase == "purchase" and not any(side.units for side in draft.battle.sides):
        # A refusal would tell one side alone, for free, that the other has bought nothing.
        fight.ready, fight.offer = [], None
        return _Done([said, Event("battle", NOTHING_BOUGHT)], [replay], NOTHING_BOUGHT)
    return _play(draft, orders.Next(), dice)


def _offer(draft: GameState, seat: int, order: orders.Order) -> _Done:
    offers.require_no_forgotten_shrine(draft)
    try_out(draft, order)
    draft.fight.offer = Offer(by=seat, order=spell(order))
    said = f"{player_placeholder(seat)} offered: {offers.in_words(draft, order)}."
    return _Done([Event(_kind(draft), said)], [orders.As(seat, order)])


def _accept(draft: GameState, seat: int | None, dice: Random) -> _Done:
    order = offers.offered(draft)
    (other,) = waiting_for(draft)
    if seat not in (None, other):
        raise Refused(f"Only {player_placeholder(other)} can accept this offer.")
    accepted = Event(_kind(draft), f"{_giver(seat)} accepted.")
    done = _play(draft, order, dice)
    return done._replace(events=[accepted, *done.events])


def _decline(draft: GameState, seat: int | None) -> _Done:
    offers.offered(draft)
    if seat is not None and seat not in draft.sides:
        raise Refused(f"{player_placeholder(seat)} is not in this battle.")
    draft.fight.offer = None
    return _Done([], [orders.Decline() if seat is None else orders.As(seat, orders.Decline())])


def _giver(seat: int | None) -> str:
    return "The table" if seat is None else player_placeholder(seat)
