"""The draw from a bag that settles a rolled battle, and its chances."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import comb, erfc, exp, factorial, sqrt
from random import Random

EXACT_BAG = 200
"""With more tokens in the bag, the normal curve is within 0.0002 of the chance."""
EXACT_STACK = 50
"""The exact sum for survivors takes the square of the winner's stack in steps.

Above this, the mean is within half a token wherever the side has one chance in a thousand.
"""
_SLICES = 60


def draws(attackers: int, defenders: int, dice: Random) -> Iterator[tuple[int, int]]:
    """The attackers and defenders left after each draw, until one side has none."""
    while attackers and defenders:
        if dice.random() * (attackers + defenders) < attackers:
            defenders -= 1
        else:
            attackers -= 1
        yield attackers, defenders


@lru_cache(maxsize=50_000)
def attacker_chance(attackers: int, defenders: int) -> float:
    """Return the attacker's chance: the Irwin-Hall CDF of the bag's size, at `attackers`."""
    bag = attackers + defenders
    if bag > EXACT_BAG:
        return erfc((defenders - attackers) * sqrt(1.5 / bag)) / 2
    ways = factorial(bag)
    if attackers > defenders:  # The weaker side's sum is the shorter.
        return (ways - sum(_terms(defenders, attackers))) / ways
    return sum(_terms(attackers, defenders)) / ways


@lru_cache(maxsize=50_000)
def expected_survivors(winners: int, losers: int) -> float:
    """The tokens that a stack keeps on average, in the draws that it wins. Either side may ask."""
    if not winners or not losers:
        return winners
    if winners > EXACT_STACK or winners + losers > EXACT_BAG:
        return min(winners, max(1, _survivors_on_the_curve(winners, losers)))
    terms = _terms(winners, losers)
    kept = sum(term // n**n * _ramanujan(n) for n, term in enumerate(terms, 1))
    return kept / sum(terms)


def _terms(stack: int, others: int) -> list[int]:
    """Return the terms whose sum is the stack's chance times the factorial of the bag."""
    bag = stack + others
    return [(-1) ** (stack - n) * comb(bag, stack - n) * n**bag for n in range(1, stack + 1)]


@cache
def _ramanujan(n: int) -> int:
    """Ramanujan's Q(n), times n to the power n, which makes it whole."""
    total, falling = 0, 1
    for factor in range(n, 0, -1):
        falling *= factor
        total = total * n + falling
    return total


def _survivors_on_the_curve(winners: int, losers: int) -> float:
    """A stack of n has the strength n(n + 1). No draw changes the lead in strength on average,
    and the final lead is close to normal: this is the mean stack over its winning part.
    """
    lead = winners * (winners + 1) - losers * (losers + 1)
    variance = 4 * (winners**3 + losers**3) / 3
    shortfall = min(lead, 0) ** 2
    reach = sqrt(shortfall + 25 * variance)
    low, high = sqrt(max(0, lead - reach)), sqrt(lead + reach)
    total = kept = 0.0
    for part in range(_SLICES):
        root = low + (high - low) * (part + 0.5) / _SLICES
        weight = root * exp((shortfall - (root**2 - lead) ** 2) / (2 * variance))
        total += weight
        kept += weight * (sqrt(root**2 + 0.25) - 0.5)
    return kept / total
