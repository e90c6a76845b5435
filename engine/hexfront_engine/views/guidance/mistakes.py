"""What is worth a question before it is done. Sentences mark players with `player_placeholder`."""

from typing import NamedTuple

from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders import Cover
from hexfront_engine.rules.orders.grammar import spell
from hexfront_engine.text import player_placeholder, who_have
from hexfront_engine.views.history.history import History

HURRY_MS = 1_000
"""A second `next` within this time may be a doubled or held key."""


class Mistake(NamedTuple):
    question: str
    answer: str
    """A label for going ahead."""


def before_next(history: History, now: int, last_tap: int = 0) -> Mistake | None:
    """`now` is in milliseconds since 1970, and so is the last time that `next` was asked for."""
    state = history.now
    if reason := costly_mistake(state):
        return Mistake(f"{reason} End the move all the same?", "End it")
    if empty := empty_forces(history):
        question = f"{who_have(empty)} bought nothing, and would be beaten. Go on all the same?"
        return Mistake(question, "Go on")
    latest, overrun = next(history.backwards()).entry, state.overrun_in_play
    just_scored = overrun and overrun.turn > 1 and latest.starts_turn
    if overrun and just_scored and now - max(latest.at, last_tap) < HURRY_MS:
        question = f"Turn {overrun.turn - 1} was scored just now. End turn {overrun.turn} as well?"
        return Mistake(question, "End it")
    return None


def empty_forces(history: History) -> list[int]:
    """In purchase, the sides with no unit that are this viewer's to fill."""
    battle = history.now.open_battle
    if not battle or history.now.phase != "purchase":
        return []
    # A hidden force is another's, and whether it is empty is a secret.
    return [side.seat for side in battle.sides if not side.units and not side.hidden]


def before_undo(history: History) -> Mistake | None:
    latest = history.journal.entry(history.journal.done - 1)
    for seat in history.hidden:
        if history.viewer.is_table and latest.orders == [spell(Cover(seat))]:
            return Mistake(
                f"That uncovers {player_placeholder(seat)}'s force. Undo all the same?", "Uncover"
            )
    return None


def costly_mistake(state: GameState) -> str | None:
    """Why a player may regret ending their move now."""
    position = state.position
    if state.phase != "move":
        return None
    capital = state.board.capitals[position.active]
    if state.has_capital(position.active) and capital not in position.tokens:
        for hex in state.board.neighbours(capital):
            if state.is_held_by_enemy(hex):
                enemy = player_placeholder(position.owners[hex])
                return (
                    f"{player_placeholder(position.active)}'s capital {capital} is empty, "
                    f"beside {enemy} in {hex}."
                )
    return (
        None if position.turn.has_moved else f"{player_placeholder(position.active)} has not moved."
    )
