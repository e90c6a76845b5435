"""The one door to the rules. It hands each order to the fight in hand, or to the game."""

from random import Random

from hexfront_engine import limits
from hexfront_engine.errors import Malformed, Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import rules as campaign
from hexfront_engine.rules.events import Event
from hexfront_engine.rules.fight import overrun_orders
from hexfront_engine.rules.fight import rules as fight_rules
from hexfront_engine.rules.fight_state import Fight
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun import rules as overrun
from hexfront_engine.rules.overrun.tally import Overrun
from hexfront_engine.rules.position import Position
from hexfront_engine.rules.setup import Setup
from hexfront_engine.text import listed, validate_text


def start(setup: Setup) -> tuple[Position, list[Event]]:
    """Return the position in which a new game begins."""
    if setup.kind == "campaign":
        return campaign.start(setup)
    tally = Overrun(seats=(setup.first, 1 - setup.first), coin=setup.first_drawn)
    fight = Fight(id=1, phase="overrun", overrun=tally)
    return Position(phase="fight", fights=[fight]), [overrun.opening(tally)]


def try_out(state: GameState, *given: orders.Order) -> tuple[GameState, list[Event]]:
    """Return what some orders would lead to. Anything left to chance gets a stand-in draw."""
    draft, dice = state.draft(), Random(0)
    return draft, [event for order in given for event in apply(draft, order, dice)]


def apply(draft: GameState, order: orders.Order, dice: Random) -> list[Event]:
    """Change a draft by one order. After a refusal the draft is half changed, and of no use."""
    require_phase(draft, type(order))
    if isinstance(order, orders.Note):
        return [_note(order.text)]
    fight = draft.open_fight
    if not fight or not (fight.overrun_in_play or type(order) in fight_rules.PHASES):
        return list(campaign.play(draft, order, dice))
    events = list(fight_rules.play(draft, order, dice))
    if fight.phase == "done" and fight.battle:
        draft.position.fights.remove(fight)
        events += campaign.after_fight(draft, fight)
    elif fight.phase == "done" and fight.overrun:
        draft.position.phase, draft.position.winner = "over", fight.overrun.winner
    return events


def require_phase(state: GameState, kind: type[orders.Order]) -> None:
    """Refuse a kind of order that has no place in this phase, whatever its details."""
    if kind is orders.Note:
        return
    if state.phase == "over":
        raise Refused("The game is over. Undo can take back its end.")
    if tally := state.overrun_in_play:
        overrun_orders.require_step(tally, kind)
    elif kind not in campaign.PHASES:
        raise Refused(f"'{kind.verb}' is an order of Overrun, which is not being played.")
    elif state.phase not in campaign.PHASES[kind]:
        raise Refused(
            f"'{kind.verb}' belongs to the {listed(campaign.PHASES[kind], 'or')} phase, "
            f"and this is the {state.phase} phase."
        )


def _note(text: str) -> Event:
    if not (text := validate_text(text, "A note", limits.NOTE)):
        raise Malformed("The note is empty.")
    return Event("note", f"Note: {text}")
