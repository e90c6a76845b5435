"""Measure the computer player, and print the tables of docs/development/computer.md."""

import argparse
import time
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.games import largest_board
from benchmarks.timing import p95
from hexfront_engine.computer.forecast import forecast
from hexfront_engine.rules.fight import odds
from hexfront_engine.rules.new_game import new_campaign
from tools.arena.campaigns import ARENA_SEEDS, LAST_ROUND, NAMES, campaign, dealt, player
from tools.arena.sparring import HELD_OUT


class Match(NamedTuple):
    title: str
    line_ups: list[list[str]]
    """Its rivals. The line-ups take turns."""
    target: float | None = None
    level: str = "hard"
    rounds: str = "any"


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
LENGTHS = (4, 6, 8, 10, 12, 15, LAST_ROUND)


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
    heading("Strength", "Match", "Wins", "Going first", "Going last", "Target")
    for title, line_ups, target, level, rounds in MATCHES:
        seats = 1 + len(line_ups[0])
        wins_by_first = {seat: [] for seat in range(seats)}
        for seed in seeds(seats, options):
            names = [level, *line_ups[seed // seats % len(line_ups)]]
            setup = dealt(seats, seed, {"rounds": rounds})
            record = campaign(setup, [player(name) for name in names], seed)
            wins_by_first[setup.first].append(record.winner == 0)
        shares = [fmean(wins) for wins in wins_by_first.values()]
        share = fmean(shares)
        wanted = verdict(f"{target:.0%}", share >= target) if target else ""
        row(title, f"{share:.0%}", f"{shares[0]:.0%}", f"{shares[1]:.0%}", wanted)


def self_play(options):
    heading(
        "`hard` alone",
        "Players",
        "First player wins",
        "Median rounds",
        f"Over within {LAST_ROUND} rounds",
        "Target",
    )
    played = {}
    for seats in options.players:
        played[seats] = records = [
            campaign(dealt(seats, seed), [player("hard")] * seats, seed)
            for seed in seeds(seats, options)
        ]
        first_wins = fmean(record.winner == record.state.setup.first for record in records)
        rounds = median(record.state.position.round for record in records)
        over = fmean(record.is_over for record in records)
        row(
            seats, f"{first_wins:.0%}", f"{rounds:.0f}", f"{over:.0%}", verdict("95%", over >= 0.95)
        )
    heading("Battles by length", "Rounds", *(f"{seats} players" for seats in played))
    for length in LENGTHS:
        row(length, *(battles_within(records, length) for records in played.values()))


def battles_within(records, length):
    """The mean for a campaign, and in brackets those that are worth setting a table for."""
    battles = [battle for record in records for battle in record.battles if battle.round <= length]
    worth_a_table = sum(battle.worth_a_table for battle in battles)
    return f"{len(battles) / len(records):.0f} ({worth_a_table / len(records):.1f})"


def speed(options):
    heading("A turn of `hard`", "Board", "Turns", "Median", "95th percentile", "Target")
    some = seeds(1, options)[: max(1, options.games // 20)]
    largest = new_campaign(NAMES[:4], some[0], board=largest_board(Random(some[0])))
    boards = (
        ("19 hexes, 3 players", [dealt(3, seed) for seed in some], 200),
        ("37 hexes, 4 players", [dealt(4, seed) for seed in some], 500),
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


PARTS = {"strength": strength, "speed": speed, "self-play": self_play}


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.arena", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--games", type=int, default=200, help="for each row")
    parser.add_argument("--players", nargs="+", type=int, default=[2, 3, 4], help="in self-play")
    parser.add_argument("--seed", type=int, default=0, help="another gives other campaigns")
    options = parser.parse_args()
    for part in options.only:
        PARTS[part](options)


if __name__ == "__main__":
    main()
