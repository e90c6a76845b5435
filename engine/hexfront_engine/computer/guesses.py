"""What the rivals might do at the same moment, in a campaign played together.

Each guess is the map as if they had moved first, so the search and the scorer for turns serve as
they are. No plan is looked at.
"""

from collections import Counter, defaultdict
from random import Random

from hexfront_engine.computer.forecast import forecast
from hexfront_engine.computer.situation import Player, Situation

GUESSES = 4
_SCOUTING = 0.6
"""The chance that a stack sends a token to each empty hex beside it that is not its own."""


def guesses(situation: Situation, dice: Random) -> list[Situation]:
    """Guess at the rivals' moves. In the first guess, all that can storm its capital do so."""
    return [_guess(situation, dice, storms=number == 0) for number in range(GUESSES)]


def _guess(situation: Situation, dice: Random, storms: bool) -> Situation:
    me, terrain = situation.me, situation.terrain
    arrivals: dict[int, Counter[int]] = defaultdict(Counter)
    for rival in situation.rivals:
        for start in (hex for hex in terrain.hexes if rival.tokens[hex]):
            if storms and me.capital in terrain.neighbours[start]:
                arrivals[me.capital][rival.seat] += situation.tokens[start]
                continue
            for end, tokens in _split(situation, rival, start, dice).items():
                arrivals[end][rival.seat] += tokens

    state = situation.state.draft()
    for hex, name in enumerate(terrain.names):
        if hex in arrivals:
            state.put(name, *arrivals[hex].most_common(1)[0])
        elif situation.owners[hex] != me.seat:
            state.put(name, situation.owners[hex])
    return Situation(state, me.seat, situation.weights, situation.stacks)


def _split(situation: Situation, rival: Player, start: int, dice: Random) -> Counter[int]:
    """Single tokens claim what is empty, and the rest go together to somewhere that tempts them."""
    neighbours, left = situation.terrain.neighbours[start], situation.tokens[start]
    split = Counter[int]()
    for hex in neighbours:
        is_free = situation.owners[hex] != rival.seat and not situation.tokens[hex]
        if left > 1 and is_free and dice.random() < _SCOUTING:
            split[hex], left = 1, left - 1
    ends = [start, *neighbours]
    (end,) = dice.choices(ends, [_temptation(situation, rival, start, hex) for hex in ends])
    split[end] += left
    return split


def _temptation(situation: Situation, rival: Player, start: int, hex: int) -> float:
    terrain, stack = situation.terrain, situation.tokens[start]
    if situation.owners[hex] == rival.seat:
        is_nearer = situation.steps_home[hex] < situation.steps_home[start]
        return 4 if hex == start or is_nearer else 1
    worth = (
        terrain.dots[hex] + min(stack, situation.tokens[hex]) + 20 * (hex == situation.me.capital)
    )
    return 0.1 + worth * forecast(stack, situation.tokens[hex]).chance ** 2
