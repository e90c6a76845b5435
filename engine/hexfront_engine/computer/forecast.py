"""What to expect of a rolled battle: the rules' odds, rounded and cached."""

from functools import lru_cache
from typing import NamedTuple

from hexfront_engine.rules.fight import odds

EXACT_BITS = 5
"""Stacks up to 32 are taken as they are, and larger ones to within 3%. A search meets thousands
of battles, and this way the odds work out far fewer."""
HOPELESS = 1e-4


class Forecast(NamedTuple):
    chance: float
    """The chance that the attacker wins."""
    attackers_left: float
    """The mean number of attackers left, counting a defeat as none."""
    defenders_left: float

    @property
    def attackers_if_won(self) -> float:
        return self.attackers_left / max(self.chance, HOPELESS)

    @property
    def defenders_if_lost(self) -> float:
        return self.defenders_left / max(1 - self.chance, HOPELESS)


@lru_cache(maxsize=1 << 16)
def forecast(attackers: int, defenders: int) -> Forecast:
    if not attackers:
        return Forecast(0, 0, defenders)
    if not defenders:
        return Forecast(1, attackers, 0)
    ours, theirs = _roughly(attackers), _roughly(defenders)
    chance = odds.attacker_chance(ours, theirs)
    return Forecast(
        chance,
        attackers * _share_left(ours, theirs, chance),
        defenders * _share_left(theirs, ours, 1 - chance),
    )


def upper_hand(ours: float, theirs: float) -> float:
    """Rate a future fight from 0 to 1. The curve is gentler than the odds, as plans change."""
    ours, theirs = ours**4, (theirs + 1) ** 4
    return ours / (ours + theirs)


def _roughly(tokens: int) -> int:
    step = 1 << max(0, tokens.bit_length() - EXACT_BITS)
    return round(tokens / step) * step


def _share_left(stack: int, others: int, chance: float) -> float:
    if chance < HOPELESS:
        return 0
    return chance * odds.expected_survivors(stack, others) / stack
