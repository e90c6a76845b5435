"""The entry point of the rules. It hands each order to the fight in hand, or to the game."""

from collections.abc import Iterator
from random import Random
from typing import Protocol

from hexfront_engine import limits
from hexfront_engine.errors import Malformed, Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import rules as campaign
from hexfront_engine.rules.event import rules as event
from hexfront_engine.rules.fight import overrun_orders
from hexfront_engine.rules.fight import rules as fight_rules
from hexfront_engine.rules.fight_state import Fight
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.orders.grammar import EVENT_FORMS, FORMS
from hexfront_engine.rules.overrun import rules as overrun
from hexfront_engine.rules.overrun.tally import Overrun
from hexfront_engine.rules.position import Phase, Position
from hexfront_engine.rules.setup import Setup
from hexfront_engine.rules.together import rules as together
from hexfront_engine.text import listed, validate_text

_MATCH_IS = {"waiting": "has not begun. 'overrun' begins it", "done": "is done"}
_WRONG_FORM: dict[type[orders.Order], str] = {
    orders.Enter: f"Something is missing. Write it as: {FORMS['join'].usage}",
    orders.AmendMatch: f"Something is missing. Write it as: {FORMS['amend'].usage}",
    orders.Join: f"An event has no board. Write it as: {EVENT_FORMS['join'].usage}",
    orders.Amend: f"A match has no points. Write it as: {EVENT_FORMS['amend'].usage}",
}


class Rules(Protocol):
    """What the rules module of each kind of game provides."""

    NAME: str
    PHASES: dict[type[orders.Order], tuple[Phase, ...]]

    def start(self, setup: Setup) -> tuple[Position, list[LogLine]]: ...

    def play(self, state: GameState, order: orders.Order, dice: Random) -> LogLines: ...

    def steps(
        self, state: GameState, order: orders.Order, dice: Random
    ) -> Iterator[orders.Order] | None: ...


def _rules(setup: Setup) -> Rules:
    if setup.kind == "event":
        return event
    return together if setup.together else campaign


def start(setup: Setup) -> tuple[Position, list[LogLine]]:
    """Return the position in which a new game begins."""
    if setup.kind != "overrun":
        return _rules(setup).start(setup)
    tally = Overrun(seats=(setup.first, 1 - setup.first), coin=setup.first_drawn)
    fight = Fight(id=1, phase="overrun", overrun=tally)
    return Position(phase="fight", fights=[fight]), [overrun.opening(tally)]


def steps(draft: GameState, order: orders.Order, dice: Random) -> Iterator[orders.Order] | None:
    """Return the plain orders that a compound one stands for. Apply each before taking the next."""
    require_phase(draft, type(order))
    return _rules(draft.setup).steps(draft, order, dice)


def try_out(state: GameState, *given: orders.Order) -> tuple[GameState, list[LogLine]]:
    """Return what some orders would lead to. Anything left to chance gets a stand-in draw."""
    draft, dice = state.draft(), Random(0)
    return draft, [event for order in given for event in apply(draft, order, dice)]


def apply(draft: GameState, order: orders.Order, dice: Random) -> list[LogLine]:
    """Change a draft by one order. After a refusal the draft is half changed, and of no use."""
    require_phase(draft, type(order))
    if isinstance(order, orders.Note):
        return [_note(order.text)]
    fight = draft.open_fight
    if not fight or not (fight.overrun_in_play or type(order) in fight_rules.PHASES):
        return list(_rules(draft.setup).play(draft, order, dice))
    events = list(fight_rules.play(draft, order, dice))
    if fight.phase == "done" and fight.battle:
        draft.position.fights.remove(fight)
        events += (together if draft.setup.together else campaign).after_fight(draft, fight)
    elif fight.phase == "done" and draft.setup.kind == "overrun":
        draft.position.phase, draft.position.winner = "over", fight.winner
    return events


def require_phase(state: GameState, kind: type[orders.Order]) -> None:
    """Refuse a kind of order that has no place in this phase, whatever its details."""
    if kind is orders.Note:
        return
    if state.phase == "over":
        raise Refused("The game is over. Undo can take back its end.")
    rules = _rules(state.setup)
    if state.phase in rules.PHASES.get(kind, ()):
        if kind is orders.Roll and state.battle.is_raid:
            raise Refused("A raid has no tokens to roll with.")
    elif tally := state.overrun_in_play:
        overrun_orders.require_step(tally, kind)
    elif state.setup.kind == "event" and state.phase in _MATCH_IS:
        raise Refused(f"That match {_MATCH_IS[state.phase]}.")
    elif kind in rules.PHASES:
        raise Refused(
            f"'{kind.verb}' belongs to the {listed(rules.PHASES[kind], 'or')} phase, "
            f"and this is the {state.phase} phase."
        )
    elif kind in overrun_orders.ORDERS:
        raise Refused(f"'{kind.verb}' is an order of Overrun, which is not being played.")
    else:
        raise Refused(_WRONG_FORM.get(kind) or f"'{kind.verb}' has no place in {rules.NAME}.")


def _note(text: str) -> LogLine:
    if not (text := validate_text(text, "A note", limits.NOTE)):
        raise Malformed("The note is empty.")
    return LogLine("note", f"Note: {text}")
