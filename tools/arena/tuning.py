"""Look for better weights for `hard`, and print them for `computer/weights.py`.

Each step nudges every weight up or down at random, plays one campaign with that nudge and one with
its opposite, and moves towards the better of the two. (This is known as SPSA.)
"""

import argparse
from math import exp
from random import Random
from statistics import fmean, geometric_mean

from hexfront_engine.computer.player import STYLES
from hexfront_engine.computer.weights import Weights
from tools.arena.campaigns import ARENA_SEEDS, campaign, dealt, in_style
from tools.arena.sparring import TUNED_ON

KINDS = ("duel", "melee")
EFFORT = 120
NUDGE = 0.4
ROUNDS = 18
SHARES = ("cover", "spare", "foresight", "second_line", "homeland", "teamwork")
"""These weights cannot be above 1."""


def hasty(kind, weights):
    return in_style(STYLES["hard"]._replace(effort=EFFORT, **{kind: weights}))


def success(player, rivals, seed):
    """From 0 to 1: half for winning, and half for its share of all tokens, round by round.

    A win alone says too little about how a campaign went.
    """
    shares = {}

    def note_share(state, _seat):
        tokens = [state.tokens_of(seat) + state.income(seat) for seat in state.setup.seats]
        shares[state.position.round] = tokens[0] / max(1, sum(tokens))

    setup = dealt(1 + len(rivals), seed)
    record = campaign(setup, [player, *rivals], seed, ROUNDS, note_share)
    end = float(record.winner == 0) if record.is_over else shares[max(shares)]
    return (end + fmean(shares.get(round, end) for round in range(3, ROUNDS + 1))) / 2


def nudged(weights, signs, size):
    values = {
        name: value * exp(size * sign)
        for name, value, sign in zip(Weights._fields, weights, signs, strict=True)
    }
    return Weights(**values | {name: min(1, values[name]) for name in SHARES})


def opponents(kind, weights, dice):
    """Scripts, and now and then itself as it stands, with the seed to meet them on."""
    seed = dice.randrange(ARENA_SEEDS)
    anyone = [*TUNED_ON.values(), hasty(kind, weights)]
    if kind == "duel":
        # On an odd seed it goes second. It learns little from the duels that it starts.
        return [dice.choice(anyone)], seed | 1
    if dice.random() < 0.5:
        return [TUNED_ON[dice.choice(("nemesis", "clerk"))]] * 2, seed
    return dice.choices(anyone, k=2), seed


def tune(kind, steps, rate, dice):
    weights, trail, results = getattr(STYLES["hard"], kind), [], []
    for step in range(1, steps + 1):
        rivals, seed = opponents(kind, weights, dice)
        signs = [dice.choice((-1, 1)) for _ in weights]
        up = success(hasty(kind, nudged(weights, signs, NUDGE)), rivals, seed)
        down = success(hasty(kind, nudged(weights, signs, -NUDGE)), rivals, seed)
        weights = nudged(weights, signs, rate * (up - down))
        trail.append(weights)
        results += [up, down]
        if step % 250 == 0:
            print(f"Step {step}: {fmean(results[-400:]):.3f} with {rounded(weights)}", flush=True)
    # The last steps wander round the best weights, so their mean is better than any of them.
    return Weights(*map(geometric_mean, zip(*trail[-steps // 3 :], strict=True)))


def rounded(weights):
    return Weights(*(float(f"{value:.2g}") for value in weights))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--steps", type=int, default=1500, help="two campaigns each")
    parser.add_argument("--rate", type=float, default=0.02, help="how far one step can move")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for kind in options.only:
        weights = tune(kind, options.steps, options.rate, Random(options.seed))
        print(f"{kind.upper()} = {rounded(weights)}")


if __name__ == "__main__":
    main()
