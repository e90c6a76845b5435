"""Asking the computer for its turn, or for advice. Opening a game never imports this."""

from random import Random
from typing import NamedTuple

from hexfront_engine.computer.player import plan
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign.players import computer_level
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.position import Level, MarchMove
from hexfront_engine.text import listed


def planned_auto(state: GameState, dice: Random) -> orders.Auto:
    """Plan an `auto` that is valid in this position only. Safe to call from a worker thread."""
    moves, intent = plan(state, computer_level(state), dice)
    return orders.Auto(orders.PlannedTurn(state.position, list(moves), intent))


def plan_for(state: GameState, seat: int, level: Level, dice: Random) -> list[orders.Move]:
    """Return a player's moves for the march, from the map alone."""
    return plan(state, level, dice, seat).moves


class Suggestion(NamedTuple):
    moves: list[MarchMove]
    text: str


def suggestion(state: GameState, seat: int) -> Suggestion:
    """Return what `hard` would do, the same each time. Safe to call from a worker thread."""
    the_map = state.draft()
    the_map.position.plans = {}
    planned, intent = plan(the_map, "hard", Random(0), seat)
    moves = [
        MarchMove(seat=seat, start=m.start, end=m.end, tokens=m.tokens or state.movable(m.start))
        for m in planned
    ]
    steps = listed((f"{move.tokens:,} {move.start}→{move.end}" for move in moves), most=20)
    return Suggestion(moves, f"An idea: move {steps or 'nothing more'}. {intent}".strip())
