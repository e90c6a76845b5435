"""Asking the computer for its turn, or for advice. Opening a game never imports this."""

from random import Random
from typing import NamedTuple

from hexfront_engine.computer.player import plan
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign.players import computer_level
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.text import listed


def planned_auto(state: GameState, dice: Random) -> orders.Auto:
    """An `auto` that is good for this position alone. It is safe to work out in a thread."""
    moves, intent = plan(state, computer_level(state), dice)
    return orders.Auto(orders.PlannedTurn(state.position, list(moves), intent))


class Suggestion(NamedTuple):
    moves: list[tuple[str, str, int]]
    """From, to and how many."""
    text: str


def suggestion(state: GameState) -> Suggestion:
    """What `hard` would do. Asking again gives the same advice. It is safe in a thread."""
    planned, intent = plan(state, "hard", Random(0))
    moves = [(move.start, move.end, move.tokens or state.movable(move.start)) for move in planned]
    steps = listed((f"{tokens:,} {start}→{end}" for start, end, tokens in moves), most=20)
    return Suggestion(moves, f"An idea: {intent} Move {steps or 'nothing more'}.")
