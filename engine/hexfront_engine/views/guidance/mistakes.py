"""What is worth a question before it is done. Sentences mark players with `player_placeholder`."""

from collections.abc import Mapping
from typing import NamedTuple

from hexfront_engine.rules import orders
from hexfront_engine.rules.event.pairing import have_met
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import LIGHTEST_DESIGN
from hexfront_engine.seats import readiness, visibility
from hexfront_engine.text import player_placeholder, who_have
from hexfront_engine.views.guidance.map_hints import planned_stacks
from hexfront_engine.views.history.history import History
from hexfront_engine.views.history.undo import entry_to_undo

HURRY_MS = 1_000
"""A second `next` within this time may be a doubled or held key."""


class Mistake(NamedTuple):
    question: str
    answer: str
    """A label for going ahead."""


def before_next(history: History, now: int, last_tap: int = 0) -> Mistake | None:
    """Return what to ask before `next`. `now` and `last_tap` are in milliseconds since 1970."""
    state = history.now
    if state.setup.together and state.phase == "move":
        return before_marching(state, history.viewer.seat)
    if (game := state.overrun_in_play) and game.step == "defenders" and game.defending:
        question = f"{game.tons_left:,} of {game.bid:,} tons are not fielded. Go on all the same?"
        return Mistake(question, "Go on") if game.tons_left >= LIGHTEST_DESIGN else None
    if state.phase == "pairing" and (flaws := pairing_flaws(state)):
        return Mistake(f"{' '.join(flaws)} Start the round all the same?", "Start it")
    if reason := costly_mistake(state):
        return Mistake(f"{reason} End the move all the same?", "End it")
    if empty := empty_forces(history):
        question = f"{who_have(empty)} bought nothing, and would be beaten. Go on all the same?"
        return Mistake(question, "Go on")
    latest, overrun = history.latest(), state.overrun_in_play
    just_scored = overrun and overrun.turn > 1 and latest.starts_turn
    if overrun and just_scored and now - max(latest.at, last_tap) < HURRY_MS:
        question = f"Turn {overrun.turn - 1} was scored just now. End turn {overrun.turn} as well?"
        return Mistake(question, "End it")
    return None


def before_marching(state: GameState, seat: int | None) -> Mistake | None:
    """Ask a player before they are ready or, with no seat, the table before it marches."""
    if seat is None:
        if unready := readiness.waiting_for(state):
            return Mistake(
                f"{who_have(unready)} not said they are ready. March all the same?", "March"
            )
        return None
    if seat not in readiness.waiting_for(state):
        return None
    reason = _capital_left_open(state, seat, planned_stacks(state, seat))
    if not reason and not state.position.plan_of(seat).moves:
        reason = f"{player_placeholder(seat)} has planned no move."
    return Mistake(f"{reason} Be ready all the same?", "Ready") if reason else None


def empty_forces(history: History) -> list[int]:
    """In purchase, the sides with no unit that are this viewer's to fill."""
    battle = history.now.open_battle
    if not battle or history.now.phase != "purchase":
        return []
    # A hidden force is another's, and whether it is empty is a secret.
    return [side.seat for side in battle.sides if not side.units and not side.hidden]


def before_undo(history: History, order: orders.Order) -> Mistake | None:
    """Ask the table before it takes back what keeps a force or a plan from its eyes."""
    journal, state = history.journal, history.now
    if not history.viewer.is_table or not history.hidden:
        return None
    number = (
        entry_to_undo(history, state, None)[0] if isinstance(order, orders.At) else journal.done - 1
    )
    earlier = journal.position_after(number - 1)
    for secret in visibility.secrets(GameState(state.setup, earlier)):
        is_hidden_now = visibility.is_hidden(secret, journal.position, history.viewer)
        is_only_a_purchase = secret.fight and journal.entry(number).by is not None
        if (
            is_hidden_now
            and not visibility.is_hidden(secret, earlier, history.viewer)
            and not is_only_a_purchase
        ):
            what = "force" if secret.fight else "plan"
            return Mistake(
                f"That uncovers {player_placeholder(secret.seat)}'s {what}. Undo all the same?",
                "Uncover",
            )
    return None


def costly_mistake(state: GameState) -> str | None:
    """Why a player may regret ending their turn's move now."""
    position = state.position
    if state.phase != "move":
        return None
    has_not_moved = (
        None if position.turn.has_moved else f"{player_placeholder(position.active)} has not moved."
    )
    return _capital_left_open(state, position.active, position.tokens) or has_not_moved


def _capital_left_open(state: GameState, seat: int, stacks: Mapping[str, int]) -> str | None:
    capital = state.board.capitals[seat]
    if state.has_capital(seat) and not stacks.get(capital):
        for hex in state.board.neighbours(capital):
            if state.is_held_by_enemy(hex, of=seat):
                enemy = player_placeholder(state.position.owners[hex])
                return (
                    f"{player_placeholder(seat)}'s capital {capital} is empty, "
                    f"beside {enemy} in {hex}."
                )
    return None


def pairing_flaws(state: GameState) -> list[str]:
    """Point out each rematch and each second bye of the round that is being paired."""
    position = state.position
    had_a_bye = {seat for _, seat in position.byes}
    return [
        *(
            f"{player_placeholder(a)} and {player_placeholder(b)} have met before."
            for a, b in position.pairs
            if have_met(position, a, b)
        ),
        *(
            f"{player_placeholder(seat)} has had a bye before."
            for seat in position.sitting_out
            if seat in had_a_bye
        ),
    ]
