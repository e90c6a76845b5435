from functools import cache
from random import Random
from statistics import mean

import pytest

from hexfront_engine.rules.fight.odds import attacker_chance, draws, expected_survivors


@cache
def by_recursion(attackers, defenders):
    """The attacker's chance, and the tokens that they keep, averaged over every draw."""
    if not attackers or not defenders:
        return (1, attackers) if attackers else (0, 0)
    hit, miss = by_recursion(attackers, defenders - 1), by_recursion(attackers - 1, defenders)
    bag = attackers + defenders
    return tuple((attackers * a + defenders * b) / bag for a, b in zip(hit, miss, strict=True))


def test_the_worked_examples():
    assert attacker_chance(2, 1) == 5 / 6
    assert round(attacker_chance(10, 8), 4) == 0.7914


@pytest.mark.parametrize("attackers", [1, 2, 7, 30, 50, 51, 99, 100, 101, 130])
def test_the_odds_agree_with_a_plain_recursion(attackers):
    for defenders in range(1, 150):
        chance, kept = by_recursion(attackers, defenders)
        margin = 1e-9 if attackers + defenders <= 200 else 2e-4
        assert attacker_chance(attackers, defenders) == pytest.approx(chance, abs=margin)
        if chance > 0.001:
            margin = 1e-9 if attackers <= 50 else 0.5
            survivors = expected_survivors(attackers, defenders)
            assert survivors == pytest.approx(kept / chance, abs=margin)


@pytest.mark.parametrize(("attackers", "defenders"), [(1, 10**7), (10**7, 1), (10**7, 10**7)])
def test_any_size_has_an_answer(attackers, defenders):
    assert attacker_chance(attackers, defenders) + attacker_chance(defenders, attackers) == 1
    assert 1 <= expected_survivors(attackers, defenders) <= attackers


@pytest.mark.parametrize(("attackers", "defenders"), [(1, 1), (2, 1), (10, 8), (14, 20)])
def test_many_rolls_agree_with_the_odds(attackers, defenders):
    dice = Random(1)
    ends = [list(draws(attackers, defenders, dice))[-1] for _ in range(20_000)]
    assert all(min(end) == 0 < max(end) for end in ends)
    kept = [left for left, _ in ends if left]
    assert len(kept) / len(ends) == pytest.approx(attacker_chance(attackers, defenders), abs=0.01)
    assert mean(kept) == pytest.approx(expected_survivors(attackers, defenders), abs=0.25)
