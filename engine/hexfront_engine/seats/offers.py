"""What one side of a fight can only offer, and how an offer is put into words."""

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight.rules import match_result
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.play import try_out
from hexfront_engine.text import count, player_placeholder


def needs_consent(order: orders.Order) -> bool:
    settles = isinstance(order, orders.Result | orders.StartOverrun | orders.Roll | orders.Close)
    return settles or (isinstance(order, orders.Shrine) and order.turn is not None)


def offered(state: GameState) -> orders.Order:
    if not state.offer:
        raise Refused("Nothing is on offer.")
    return state.order_from(state.offer.order)


def forgotten_shrine(state: GameState) -> orders.Shrine | None:
    """Return the offer that a shrine went on an earlier turn, if any. It outlasts other play."""
    order = offered(state) if state.offer else None
    return order if isinstance(order, orders.Shrine) else None


def require_no_forgotten_shrine(state: GameState) -> None:
    if shrine := forgotten_shrine(state):
        raise Refused(f"First accept or decline that {in_words(state, shrine)}.")


def is_taken_up_by(offer: orders.Order, order: orders.Order) -> bool:
    """Whether an order does what was offered. The offer may have left the details to chance."""
    if offer in (orders.Roll(), orders.StartOverrun()):
        return type(order) is type(offer)
    return order == offer


def in_words(state: GameState, order: orders.Order) -> str:
    """Return the words that follow "Ann offers:"."""
    match order:
        case orders.Close():
            return "put the battle back to wait"
        case orders.Result(winner) if state.fight.players:
            return match_result(state.fight.seats, winner)
        case orders.StartOverrun(None) if state.fight.players:
            return "begin, with a coin flip"
        case orders.StartOverrun(int(opener)) if state.fight.players:
            return f"begin, with {player_placeholder(opener)} opening"
        case orders.StartOverrun(None):
            return "settle it with Overrun"
        case orders.StartOverrun(int(opener)):
            return f"settle it with Overrun, {player_placeholder(opener)} opening"
        case orders.Roll(int(winner), int(tokens)):
            left = count(tokens, "token")
            return f"a draw made by hand, won by {player_placeholder(winner)} with {left} left"
        case orders.Roll():
            return "roll for it"
        case orders.Shrine(hex, turn):
            return f"the shrine in {hex} went on turn {turn}"
    return _result_in_words(try_out(state, order)[0])


def _result_in_words(settled: GameState) -> str:
    winner = settled.battle.winner
    first, second = settled.battle.winner_first(winner)
    assert first.outcome
    assert second.outcome
    verdict = "both sides are beaten" if winner is None else f"{player_placeholder(winner)} wins"
    return (
        f"{verdict}, with {player_placeholder(first.seat)} losing "
        f"{count(first.outcome.lost_points, 'point')} and "
        f"{player_placeholder(second.seat)} {second.outcome.lost_points:,}"
    )
