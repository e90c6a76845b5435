"""Simulated annealing over where each stack's tokens go."""

from math import exp
from random import Random
from statistics import fmean

from hexfront_engine.computer.outlook import Front
from hexfront_engine.computer.scoring import Scorer
from hexfront_engine.computer.situation import Situation

Split = dict[int, int]
"""How many tokens of one stack end in each hex, its own included."""
Splits = dict[int, Split]
"""Each stack's split, by the hex that it starts in."""

STACKS_IN_A_FRONT = 12
MOST_FRONTS = 8
"""With more fronts than this, they share the effort that this many would get."""
TRIALS_FOR_AN_OPENING = 250
HEAT = 0.7
"""At first, a change that is this many tokens worse is kept about one time in three."""
FUSS = 0.05
"""What a move must gain to be worth making, since someone has to carry the chips."""


def search(
    situation: Situation,
    ways: dict[int, list[int]],
    effort: int,
    dice: Random,
    guesses: list[Situation],
) -> Splits:
    """`ways` has the neighbours that each stack may enter. `effort` is trials for each front.

    A plan's score is its mean over the `guesses` at the map on which it will be carried out.
    """
    fronts = _fronts(situation)
    trials = effort * MOST_FRONTS // max(MOST_FRONTS, len(fronts))
    placed = situation.placed
    chosen: Splits = {}
    for stacks in fronts:
        scorers = [Scorer(Front(guess, stacks)) for guess in guesses]
        annealer = Annealer(situation, scorers, ways, placed, dice)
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
    """Return the split with up to `tokens` of those bound for `start` sent to `end`."""
    split, tokens = dict(split), min(tokens, split[start])
    split[start] -= tokens
    split[end] = split.get(end, 0) + tokens
    if not split[start]:
        del split[start]
    return split


def _main_body(split: Split) -> int:
    return max(split, key=split.__getitem__)


class Annealer:
    """Searches one front. A change is the new splits of the stacks that it touches."""

    def __init__(
        self,
        situation: Situation,
        scorers: list[Scorer],
        ways: dict[int, list[int]],
        placed: list[int],
        dice: Random,
    ) -> None:
        self.situation, self.scorers, front = situation, scorers, scorers[0].front
        self.dice, self.placed = dice, placed
        self.sizes = {stack: self.situation.stacks[stack] for stack in front.stacks}
        self.unmoved = {stack: {stack: size} for stack, size in self.sizes.items()}
        self.ends = {stack: [stack, *ways[stack]] for stack in front.stacks}
        self.sources: dict[int, list[int]] = {}
        """The stacks that can end in each hex."""
        self.lots: list[int] = []
        """The pool from which stacks are drawn. Larger ones split in more ways, so appear more."""
        for stack, size in self.sizes.items():
            self.lots += [stack] * size.bit_length()
            for end in self.ends[stack]:
                self.sources.setdefault(end, []).append(stack)
        self._scores: dict[tuple[int, ...], float] = {}

    def best(self, trials: int) -> Splits:
        """Half of the trials go to several openings, and half to the one that turned out best."""
        openings = self._openings(1 + trials // TRIALS_FOR_AN_OPENING)
        each = trials // 2 // len(openings)
        splits = max((self._anneal(opening, each) for opening in openings), key=self._score_of)
        return self._without_fuss(self._anneal(splits, trials // 2))

    def _score(self, placed: list[int]) -> float:
        key = tuple(placed)
        if key not in self._scores:
            self._scores[key] = fmean([scorer.score(placed) for scorer in self.scorers])
        return self._scores[key]

    def _score_of(self, splits: Splits) -> float:
        return self._score(_moved(self.placed, self.unmoved, splits))

    def _openings(self, count: int) -> list[Splits]:
        """Plans to start from: mass on one of the best hexes, then send out whatever pays."""
        massed = [
            self.unmoved | {stack: {hex: self.sizes[stack]} for stack in stacks}
            for hex, stacks in self.sources.items()
        ]
        massed.sort(key=self._score_of, reverse=True)
        return [self._with_detachments(splits) for splits in massed[:count]]

    def _with_detachments(self, splits: Splits) -> Splits:
        situation = self.situation
        abroad = [hex for hex in self.sources if situation.owners[hex] != situation.me.seat]
        abroad.sort(key=lambda hex: situation.terrain.dots[hex] + situation.tokens[hex])
        for hex in reversed(abroad):
            enough, choices = 2 * situation.tokens[hex] + 1, [splits]
            for stack in self.sources[hex]:
                split = splits[stack]
                choices.append(splits | {stack: _shifted(split, _main_body(split), hex, enough)})
            splits = max(choices, key=self._score_of)
        return splits

    def _anneal(self, splits: Splits, trials: int) -> Splits:
        placed = _moved(self.placed, self.unmoved, splits)
        best_score = score = self._score(placed)
        best = splits
        kinds = self.dice.choices([self._detach, self._redirect, self._rally], [5, 3, 2], k=trials)
        for trial, kind in enumerate(kinds):
            change = kind(splits)
            new_placed = _moved(placed, splits, change)
            new_score = self._score(new_placed)
            temperature = HEAT * (1 - trial / trials)
            if new_score >= score or self.dice.random() < exp((new_score - score) / temperature):
                splits, placed, score = splits | change, new_placed, new_score
                if score > best_score:
                    best, best_score = splits, score
        return best

    def _detach(self, splits: Splits) -> Splits:
        """Send a few of a stack's tokens, or some share of them, somewhere else."""
        stack = self.dice.choice(self.lots)
        split = splits[stack]
        start = _main_body(split) if self.dice.random() < 0.6 else self.dice.choice(list(split))
        most = self.dice.choice((1, 1, 3, 8, split[start]))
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
        with_detachments = self.dice.random() < 0.3
        change = {}
        for stack in self.sources[end]:
            split, size = splits[stack], self.sizes[stack]
            if with_detachments:
                change[stack] = {end: size}
            elif size > 2:
                change[stack] = _shifted(split, _main_body(split), end, size)
        return change

    def _without_fuss(self, splits: Splits) -> Splits:
        """Call back each detachment that does next to nothing."""
        for stack, size in self.sizes.items():
            for end in list(splits[stack]):
                for instead in (stack, _main_body(splits[stack])):
                    if end == instead or end not in splits[stack]:
                        continue
                    simpler = splits | {stack: _shifted(splits[stack], end, instead, size)}
                    if self._score_of(simpler) > self._score_of(splits) - FUSS:
                        splits = simpler
        return splits
