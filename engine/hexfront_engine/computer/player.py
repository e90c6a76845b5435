"""The computer's turn, at each of its levels."""

from random import Random
from typing import NamedTuple

from hexfront_engine.computer import guard
from hexfront_engine.computer.intent import intent
from hexfront_engine.computer.search import Splits, search
from hexfront_engine.computer.situation import Situation
from hexfront_engine.computer.weights import Weights
from hexfront_engine.rules import orders, play
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.position import Level


class Style(NamedTuple):
    weights: Weights
    effort: int
    """Trials for each front. It is work and not time, so every machine plays alike."""
    stands_in: bool = False


STYLES: dict[Level, Style] = {
    "guard": Style(Weights(march=0, idleness=0.01, siege=0, control=1), 600, stands_in=True),
    "easy": Style(Weights(control=0, exposure=0.2, mass=0, siege=0.05, alarm=0), 120),
    "hard": Style(Weights(), 1200),
}


class Plan(NamedTuple):
    moves: list[orders.Move]
    intent: str
    """What the moves are after, with the players marked by `text.who`."""


def plan(state: GameState, level: Level, dice: Random) -> Plan:
    """The rest of the active player's moves. It changes nothing, and may run in a thread."""
    return plan_in_style(state, STYLES[level], dice)


def plan_in_style(state: GameState, style: Style, dice: Random) -> Plan:
    play.require_phase(state, orders.Move)
    situation = Situation(state, style.weights)
    if style.stands_in:
        ways = guard.ways(situation)
    else:
        ways = {stack: situation.terrain.neighbours[stack] for stack in situation.stacks}
    flows = _flows(search(situation, ways, style.effort, dice))
    names, placed, moves = situation.terrain.names, list(situation.placed), []
    for (start, end), tokens in flows.items():
        moves.append(orders.Move(names[start], names[end], tokens))
        placed[start] -= tokens
        placed[end] += tokens
    return Plan(moves, intent(situation, placed))


def _flows(splits: Splits) -> dict[tuple[int, int], int]:
    """The tokens that go from hex to hex, in reading order. No two pass one another."""
    flows = {}
    for start, split in sorted(splits.items()):
        for end, tokens in sorted(split.items()):
            coming_back = splits.get(end, {}).get(start, 0)
            if tokens > coming_back:
                flows[start, end] = tokens - coming_back
    return flows
