"""The odds of a roll, with nothing remembered from an earlier call."""

from benchmarks.timing import heading, row, timed
from hexfront_engine.rules.fight import odds

STACKS = ((10, 8), (50, 150), (100, 100), (5_000, 4_900), (99_999, 99_999))


def rolling(_bench=None):
    heading("The odds, and the tokens that either side would keep")
    for attackers, defenders in STACKS:

        def work_out(a=attackers, d=defenders):
            for remembering in (odds.attacker_chance, odds.expected_survivors, odds._ramanujan):
                remembering.cache_clear()
            odds.attacker_chance(a, d), odds.expected_survivors(a, d), odds.expected_survivors(d, a)

        row(f"{attackers:,} against {defenders:,}", 1000 * timed(work_out, 50), "µs", most=1000)


if __name__ == "__main__":
    rolling()
