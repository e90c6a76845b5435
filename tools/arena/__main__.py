"""Measure the computer player, and print the tables of docs/development/computer.md."""

import argparse
import time
from collections import Counter
from itertools import product
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.games import largest_board
from benchmarks.timing import p95
from hexfront_engine.computer.forecast import forecast
from hexfront_engine.rules import lengths
from hexfront_engine.rules.fight import odds
from hexfront_engine.rules.matching import best_pairs
from hexfront_engine.rules.new_game import new_campaign
from tools.arena.campaigns import ARENA_SEEDS, NAMES, campaign, dealt, player
from tools.arena.sparring import HELD_OUT


class Match(NamedTuple):
    title: str
    line_ups: list[list[str]]
    """Its rivals. The line-ups take turns."""
    target: float | None = None
    level: str = "hard"
    rounds: str = "any"
    together: bool = False


MATCHES = (
    Match("`hard` against the marcher", [["marcher"]], 0.8),
    Match("`hard` against a held-out script", [[name] for name in HELD_OUT], 0.8),
    Match("`hard` against two marchers", [["marcher"] * 2], 0.67),
    Match("`hard` against two held-out scripts", [[name] * 2 for name in HELD_OUT], 0.67),
    Match("`hard` against two clerks, who gang up on it", [["clerk"] * 2], 0.67),
    Match("`hard` against two marchers, over 6 rounds", [["marcher"] * 2], rounds="6"),
    Match("`hard` against `easy`", [["easy"]], 0.9),
    Match("`easy` against the novice", [["novice"]], level="easy"),
)
CHI_SQUARED = {1: 3.84, 2: 5.99, 3: 7.81, 4: 9.49, 5: 11.07, 6: 12.59, 7: 14.07}
TOGETHER = (
    Match("`hard` against a held-out script", [[name] for name in HELD_OUT], 0.8, together=True),
    Match("`hard` against two of them", [[name] * 2 for name in HELD_OUT], 0.6, together=True),
    Match("`hard` against `easy`", [["easy"]], 0.9, together=True),
)
CLUB = ("hard", "veteran", "marcher", "hunter", "general", "rusher")
"""A mixed group, for the trials of the lengths."""


def seeds(seats, options):
    """Enough for the games asked for, and for each seat to go first equally often."""
    start = ARENA_SEEDS + 100_000 * options.seed
    return range(start, start + options.games + -options.games % seats)


def heading(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    print(f"|---|{'--:|' * (len(columns) - 1)}")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def verdict(target, is_met):
    return f"{target}: {'met' if is_met else '**missed**'}"


def strength(options):
    heading("Strength in turns", "Match", "Wins", "Target")
    for match in MATCHES:
        play_match(match, options)


def strength_together(options):
    heading("Strength, played together", "Match", "Wins", "Target")
    for match in TOGETHER:
        play_match(match, options)


def play_match(match, options):
    """In turns, who goes first rotates. Played together, the seats do."""
    seats, wins = 1 + len(match.line_ups[0]), []
    for seed in seeds(seats, options):
        names = list(match.line_ups[seed // seats % len(match.line_ups)])
        own = seed % seats if match.together else 0
        names.insert(own, match.level)
        setup = dealt(seats, seed, {"rounds": match.rounds}, match.together)
        wins.append(campaign(setup, [player(name) for name in names], seed).winner == own)
    share, target = fmean(wins), match.target
    row(
        match.title,
        f"{share:.0%} of {len(wins)}",
        verdict(f"{target:.0%}", share >= target) if target else "",
    )


def fairness(options):
    """Whether shares differ by more than chance is judged by a chi-squared test, at 5%."""
    heading("Wins by seat: `hard` alone, for one evening", "Way", "Wins", "Shared", "Beyond chance")
    for together, seats in product((False, True), options.players):
        evening, wins = lengths.offered(together)[0], Counter()
        for seed in seeds(seats, options):
            setup = dealt(seats, seed, evening.rules, together, evening.tokens)
            winner = campaign(setup, [player("hard")] * seats, seed).winner
            wins[winner if winner is None else (winner - setup.first) % seats] += 1
        shared = wins.pop(None, 0)
        fair = wins.total() / seats
        spread = sum((wins[seat] - fair) ** 2 / fair for seat in range(seats))
        by_seat = ", ".join(str(wins[seat]) for seat in range(seats))
        way = f"{seats} {'together' if together else 'in turns'}"
        row(way, by_seat, shared, "yes" if spread > CHI_SQUARED[seats - 1] else "no")


def trials(options):
    """Played together, a player has one table a round, and a raid if that is no battle."""
    heading("The timed lengths", "Length", "Battles", "Worth a table", "Map games each", "By round")
    for together, seats in product((False, True), options.players):
        for length in lengths.offered(together)[:2]:
            records = [trial(seats, seed, length, together) for seed in seeds(seats, options)]
            rounds = range(1, int(length.rules["rounds"]) + 1)
            seated = [
                fmean(seated_in(each, n, together) for each in records) / seats for n in rounds
            ]
            row(
                f"{length.name}, {seats} {'together' if together else 'in turns'}",
                f"{fmean(len(each.battles) for each in records):.0f}",
                f"{fmean(sum(b.worth_a_table for b in each.battles) for each in records):.1f}",
                f"{sum(seated):.1f}",
                " ".join(f"{share:.1f}" for share in seated),
            )


def trial(seats, seed, length, together):
    setup = dealt(seats, seed, length.rules, together, length.tokens)
    return campaign(setup, [player(name) for name in Random(seed).sample(CLUB, seats)], seed)


def seated_in(record, round, together):
    pairs = [each.seats for each in record.battles if each.round == round and each.worth_a_table]
    return 2 * len(best_pairs({tuple(sorted(pair)): 1 for pair in pairs}) if together else pairs)


def speed(options):
    heading("A turn of `hard`", "Board", "Turns", "Median", "95th percentile", "Target")
    some = seeds(1, options)[: max(1, options.games // 20)]
    largest = new_campaign(NAMES[:4], some[0], board=largest_board(Random(some[0])))
    boards = (
        ("19 hexes, 3 players", [dealt(3, seed) for seed in some], 200),
        ("37 hexes, 4 players", [dealt(4, seed) for seed in some], 500),
        ("37 hexes, 6 together", [dealt(6, seed, {"rounds": "9"}, True, 10) for seed in some], 200),
        ("663 hexes, 4 players", [largest], 3000),
    )
    for title, setups, target in boards:
        taken = [
            turn for setup, seed in zip(setups, some, strict=False) for turn in timed(setup, seed)
        ]
        wanted = verdict(f"{target:,} ms", p95(taken) <= target)
        row(title, len(taken), f"{median(taken):,.0f} ms", f"{p95(taken):,.0f} ms", wanted)


def timed(setup, seed):
    """The CPU milliseconds of each turn against marchers, with no odds remembered from before."""
    hard, taken = player("hard"), []

    def timed_hard(state, dice):
        for remembering in (forecast, odds.attacker_chance, odds.expected_survivors):
            remembering.cache_clear()
        started = time.process_time()
        moves = hard(state, dice)
        taken.append(1000 * (time.process_time() - started))
        return moves

    campaign(setup, [timed_hard, *(player("marcher") for _ in setup.seats[1:])], seed)
    return taken


PARTS = {part.__name__: part for part in (strength, strength_together, fairness, trials, speed)}


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.arena", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--games", type=int, default=100, help="for each row")
    parser.add_argument(
        "--players", nargs="+", type=int, default=[2, 3, 4, 6], help="in fairness and trials"
    )
    parser.add_argument("--seed", type=int, default=0, help="another gives other campaigns")
    options = parser.parse_args()
    for part in options.only:
        PARTS[part](options)


if __name__ == "__main__":
    main()
