"""Simulated annealing over where each stack's tokens go."""

from collections.abc import Callable
from math import exp
from random import Random

from hexfront_engine.computer.outlook import Front
from hexfront_engine.computer.scoring import Scorer
from hexfront_engine.computer.situation import Situation

Split = dict[int, int]
"""How many tokens of one stack end in each hex, its own included."""
Splits = dict[int, Split]
"""By the hex that the stack starts in."""

STACKS_IN_A_FRONT = 12
MOST_FRONTS = 8
"""With more fronts than this, they share the effort that this many would get."""
STARTS = 3
HEAT = 3.0
"""At first, a change that is this many tokens worse is kept about one time in three."""
FUSS = 0.05
"""What a move must gain to be worth making, since someone has to carry the chips."""


def search(situation: Situation, ways: dict[int, list[int]], effort: int, dice: Random) -> Splits:
    """`ways` has the neighbours that each stack may enter. `effort` is trials for each front."""
    fronts = _fronts(situation)
    trials = effort * MOST_FRONTS // max(MOST_FRONTS, len(fronts))
    placed = situation.placed
    chosen: Splits = {}
    for stacks in fronts:
        annealer = Annealer(Front(situation, stacks), ways, placed, dice)
        # A stack or two have few choices between them.
        splits = annealer.best(trials * min(len(stacks), 5) // 5)
        placed = _moved(placed, annealer.unmoved, splits)
        chosen |= splits
    return chosen


def _fronts(situation: Situation) -> list[list[int]]:
    """Groups of stacks that are near one another, each round the largest that is left."""
    left = sorted(situation.stacks, key=lambda hex: -situation.stacks[hex])
    fronts = []
    while left:
        rings = situation.terrain.rings(left[:1], 4)
        front = [hex for ring in rings for hex in ring if hex in left][:STACKS_IN_A_FRONT]
        fronts.append(front)
        left = [hex for hex in left if hex not in front]
    return fronts


def _moved(placed: list[int], old: Splits, new: Splits) -> list[int]:
    placed = list(placed)
    for stack, split in new.items():
        for hex, tokens in old[stack].items():
            placed[hex] -= tokens
        for hex, tokens in split.items():
            placed[hex] += tokens
    return placed


def _shifted(split: Split, start: int, end: int, tokens: int) -> Split:
    split = dict(split)
    split[start] -= tokens
    split[end] = split.get(end, 0) + tokens
    if not split[start]:
        del split[start]
    return split


def _main_body(split: Split) -> int:
    return max(split, key=split.__getitem__)


class Annealer:
    def __init__(
        self, front: Front, ways: dict[int, list[int]], placed: list[int], dice: Random
    ) -> None:
        self.dice, self.placed, self.stacks = dice, placed, front.stacks
        self.sizes = [front.situation.stacks[stack] for stack in self.stacks]
        self.unmoved = {stack: {stack: front.situation.stacks[stack]} for stack in self.stacks}
        self.ends = {stack: [stack, *ways[stack]] for stack in self.stacks}
        self.lots = [
            stack
            for stack, size in zip(self.stacks, self.sizes, strict=True)
            for _ in range(size.bit_length())
        ]
        """To draw a stack from. Larger ones have more ways to split, so they come up more."""
        self.scorer = Scorer(front)
        self._scores: dict[tuple[int, ...], float] = {}
        self._changes: list[Callable[[Splits], Splits]] = [
            *[self._detach] * 5,
            *[self._redirect] * 2,
            self._rally,
            self._relieve,
        ]

    def best(self, trials: int) -> Splits:
        found = [self._anneal(self.unmoved, trials // (STARTS + 1), HEAT) for _ in range(STARTS)]
        _, splits = max(found, key=lambda pair: pair[0])
        _, splits = self._anneal(splits, trials // (STARTS + 1), HEAT / 10)
        return self._without_fuss(splits)

    def _score(self, placed: list[int]) -> float:
        key = tuple(placed)
        if key not in self._scores:
            self._scores[key] = self.scorer.score(placed)
        return self._scores[key]

    def _anneal(self, splits: Splits, trials: int, heat: float) -> tuple[float, Splits]:
        placed = _moved(self.placed, self.unmoved, splits)
        score = self._score(placed)
        best = score, splits
        for trial in range(trials):
            change = self.dice.choice(self._changes)(splits)
            new_placed = _moved(placed, splits, change)
            new_score = self._score(new_placed)
            temperature = heat * (1 - trial / trials)
            if new_score >= score or self.dice.random() < exp((new_score - score) / temperature):
                splits, placed, score = splits | change, new_placed, new_score
                if score > best[0]:
                    best = score, splits
        return best

    def _detach(self, splits: Splits) -> Splits:
        """Send a few of a stack's tokens, or some share of them, somewhere else."""
        stack = self.dice.choice(self.lots)
        split = splits[stack]
        start = _main_body(split) if self.dice.random() < 0.6 else self.dice.choice(list(split))
        most = min(split[start], self.dice.choice((1, 1, 3, 8, split[start])))
        end = self.dice.choice(self.ends[stack])
        return {stack: _shifted(split, start, end, self.dice.randint(1, most))}

    def _redirect(self, splits: Splits) -> Splits:
        """Send all that a stack was sending to one hex to another."""
        stack = self.dice.choice(self.lots)
        start, tokens = self.dice.choice(list(splits[stack].items()))
        return {stack: _shifted(splits[stack], start, self.dice.choice(self.ends[stack]), tokens)}

    def _rally(self, splits: Splits) -> Splits:
        """Bring every stack that can reach a hex to it, since half an attack only looks bad."""
        end = self.dice.choice(self.ends[self.dice.choice(self.lots)])
        everything = self.dice.random() < 0.3
        change = {}
        for stack, size in zip(self.stacks, self.sizes, strict=True):
            if end not in self.ends[stack]:
                continue
            split = splits[stack]
            start = _main_body(split)
            if everything:
                change[stack] = {end: size}
            elif size > 2:
                change[stack] = _shifted(split, start, end, split[start])
        return change

    def _relieve(self, splits: Splits) -> Splits:
        """Send a stack's main body elsewhere, but leave a few where it was going."""
        stack = self.dice.choice(self.lots)
        split = splits[stack]
        start = _main_body(split)
        tokens = max(1, split[start] - self.dice.choice((1, 1, 2, 4)))
        return {stack: _shifted(split, start, self.dice.choice(self.ends[stack]), tokens)}

    def _without_fuss(self, splits: Splits) -> Splits:
        """Call back each detachment that does next to nothing."""
        placed = _moved(self.placed, self.unmoved, splits)
        for stack in self.stacks:
            for end in list(splits[stack]):
                for instead in (stack, _main_body(splits[stack])):
                    if end == instead or end not in splits[stack]:
                        continue
                    change = {stack: _shifted(splits[stack], end, instead, splits[stack][end])}
                    new_placed = _moved(placed, splits, change)
                    if self._score(new_placed) > self._score(placed) - FUSS:
                        splits, placed = splits | change, new_placed
        return splits
