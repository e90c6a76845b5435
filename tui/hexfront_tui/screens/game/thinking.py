"""Asking the computer in a thread, so that keys are answered while it thinks."""

import asyncio
from random import Random
from typing import NamedTuple

from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.text import listed


class Suggestion(NamedTuple):
    moves: list[tuple[str, str, int]]
    """From, to and how many."""
    text: str


THINKING = Suggestion([], "Thinking…")


async def its_turn(state: GameState) -> orders.Auto:
    from hexfront_engine.games.computer_turn import planned_auto  # noqa: PLC0415

    return await asyncio.to_thread(planned_auto, state, Random())


async def suggestion(state: GameState) -> Suggestion:
    from hexfront_engine.computer.player import plan  # noqa: PLC0415

    # With the same dice each time, asking again gives the same advice.
    planned, intent = await asyncio.to_thread(plan, state, "hard", Random(0))
    moves = [(move.start, move.end, move.tokens or state.movable(move.start)) for move in planned]
    steps = listed((f"{tokens:,} {start}→{end}" for start, end, tokens in moves), most=20)
    return Suggestion(moves, f"An idea: {intent} Move {steps or 'nothing more'}.")
