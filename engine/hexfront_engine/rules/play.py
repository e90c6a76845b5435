"""The one door to the rules. It hands each order to the campaign or to Overrun."""

from random import Random

from hexfront_engine import limits
from hexfront_engine.errors import Malformed, Refused
from hexfront_engine.rules import orders, overrun_orders
from hexfront_engine.rules.campaign import rules as campaign
from hexfront_engine.rules.events import Event
from hexfront_engine.rules.fight import outcomes
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun import rules as overrun
from hexfront_engine.rules.overrun.tally import Overrun
from hexfront_engine.rules.position import Position
from hexfront_engine.rules.setup import Setup
from hexfront_engine.text import validate_text


def start(setup: Setup) -> tuple[Position, list[Event]]:
    """The position in which a new game begins."""
    if setup.kind == "campaign":
        return campaign.start(setup)
    tally = Overrun(seats=(setup.first, 1 - setup.first), coin=setup.first_drawn)
    return Position(phase="overrun", overrun=tally), [overrun.opening(tally)]


def try_out(state: GameState, *given: orders.Order) -> tuple[GameState, list[Event]]:
    """What some orders would lead to. Anything left to chance gets a stand-in draw."""
    draft, dice = state.draft(), Random(0)
    return draft, [event for order in given for event in apply(draft, order, dice)]


def apply(draft: GameState, order: orders.Order, dice: Random) -> list[Event]:
    """Change a draft by one order. After a refusal the draft is half changed, and of no use."""
    require_phase(draft, type(order))
    if isinstance(order, orders.Note):
        return [_note(order.text)]
    if tally := draft.position.overrun_in_play:
        return _in_overrun(draft, tally, order)
    return list(campaign.play(draft, order, dice))


def require_phase(state: GameState, kind: type[orders.Order]) -> None:
    """Refuse a kind of order that has no place in this phase, whatever its details."""
    if kind is orders.Note:
        return
    if state.position.phase == "over":
        raise Refused("The game is over. Undo can take back its end.")
    if tally := state.position.overrun_in_play:
        overrun_orders.require_step(tally, kind)
    else:
        campaign.require_phase(state.position.phase, kind)


def _note(text: str) -> Event:
    if not (text := validate_text(text, "A note", limits.NOTE)):
        raise Malformed("The note is empty.")
    return Event("note", f"Note: {text}")


def _in_overrun(draft: GameState, tally: Overrun, order: orders.Order) -> list[Event]:
    events = list(overrun_orders.play(tally, order))
    if tally.winner is not None:
        if draft.position.battle:
            events += outcomes.settle_by_overrun(draft, tally, tally.winner)
        else:
            draft.position.phase, draft.position.winner = "over", tally.winner
    return events
