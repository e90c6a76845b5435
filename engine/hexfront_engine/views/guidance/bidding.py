"""What a bid in Overrun would field."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from hexfront_engine.collection.miniature import Miniature, first_designs
from hexfront_engine.collection.purchase.fill import fill
from hexfront_engine.rules.overrun.tally import LIGHTEST_DESIGN

_MOST_TONS = 1_000
"""Above this a force is a long list that helps nobody to bid."""
USUAL_BIDS = (200, 150, 100)


class SampleForce(NamedTuple):
    title: str
    mechs: str
    """Such as "2× Atlas AS7-D, Locust LCT-1V"."""


@lru_cache
def forces_for(tons: int) -> list[SampleForce]:
    """A few forces of Standard Designs that come as near to a bid as any can."""
    if not LIGHTEST_DESIGN <= tons <= _MOST_TONS:
        return []
    spare = [(design, tons // design.cost) for design in first_designs()]
    return [SampleForce(each.title, _names(each.entries)) for each in fill(spare, tons)]


def _names(mechs: list[Miniature]) -> str:
    copies = Counter(mech.name for mech in mechs)
    return ", ".join(f"{n}× {name}" if n > 1 else name for name, n in copies.items())
