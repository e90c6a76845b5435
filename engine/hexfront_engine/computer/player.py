"""The computer's turn, at each of its levels."""

from random import Random
from typing import NamedTuple

from hexfront_engine.computer import guard
from hexfront_engine.computer.guesses import guesses
from hexfront_engine.computer.intent import intent
from hexfront_engine.computer.search import Splits, search
from hexfront_engine.computer.situation import Situation
from hexfront_engine.computer.weights import DUEL, MELEE, Weights
from hexfront_engine.rules import orders, play
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.position import Level


class Style(NamedTuple):
    duel: Weights
    melee: Weights
    """The weights for when more than one rival is left."""
    effort: int
    """Trials for each front. It is work and not time, so every machine plays alike."""
    oversight: float = 0
    """The chance that it does not think of a move."""
    stands_in: bool = False


_STAYS_HOME = MELEE._replace(
    march=0, idleness=0.01, siege=0, alarm=DUEL.alarm, foresight=DUEL.foresight
)
_HEEDLESS = DUEL._replace(denial=0, control=0, exposure=0, mass=0, march=0.2, siege=0, alarm=0)
STYLES: dict[Level, Style] = {
    "guard": Style(_STAYS_HOME, _STAYS_HOME, effort=300, stands_in=True),
    "easy": Style(_HEEDLESS, _HEEDLESS, effort=60, oversight=0.5),
    "hard": Style(DUEL, MELEE, effort=500),
}


class ChosenMoves(NamedTuple):
    moves: list[orders.Move]
    intent: str
    """What the moves are after, if that is worth reading. Players are marked."""


def plan(state: GameState, level: Level, dice: Random, seat: int | None = None) -> ChosenMoves:
    """Return the rest of a player's moves, or the active player's. It may run in a thread."""
    return plan_in_style(state, STYLES[level], dice, seat)


def plan_in_style(
    state: GameState, style: Style, dice: Random, seat: int | None = None
) -> ChosenMoves:
    play.require_phase(state, orders.Move)
    players = sum(not state.is_out(seat) for seat in state.setup.seats)
    seat = state.position.active if seat is None else seat
    situation = Situation(state, seat, style.melee if players > 2 else style.duel)
    ways = guard.ways(situation) if style.stands_in else _ways(situation, style.oversight, dice)
    # Fresh guesses for each plan are also what keeps its own from being read.
    maps = guesses(situation, dice) if state.setup.together and situation.stacks else [situation]
    flows = _flows(search(situation, ways, style.effort, dice, maps))
    names, placed, moves = situation.terrain.names, list(situation.placed), []
    for (start, end), tokens in flows.items():
        moves.append(orders.Move(names[start], names[end], tokens))
        placed[start] -= tokens
        placed[end] += tokens
    return ChosenMoves(moves, intent(situation, placed))


def _ways(situation: Situation, oversight: float, dice: Random) -> dict[int, list[int]]:
    """The neighbours that each stack may enter. It never overlooks a capital or its home ring."""
    neighbours = situation.terrain.neighbours
    obvious = {situation.me.capital, *neighbours[situation.me.capital]}
    obvious |= {rival.capital for rival in situation.holders}
    return {
        stack: [hex for hex in neighbours[stack] if hex in obvious or dice.random() >= oversight]
        for stack in situation.stacks
    }


def _flows(splits: Splits) -> dict[tuple[int, int], int]:
    """The tokens that go from hex to hex, in reading order. No two pass one another."""
    flows = {}
    for start, split in sorted(splits.items()):
        for end, tokens in sorted(split.items()):
            coming_back = splits.get(end, {}).get(start, 0)
            if tokens > coming_back:
                flows[start, end] = tokens - coming_back
    return flows
