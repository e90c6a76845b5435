"""What a player is browsing for."""

from dataclasses import dataclass

from hexfront_engine.errors import Refused


@dataclass
class Filters:
    """The game screen keeps one for each player, so that it lasts from battle to battle."""

    type: str = ""
    faction: str = ""
    affordable: bool = False
    owned: bool = False


def next_value(value: str, values: list[str], what: str) -> str:
    """The next value of a filter. After the last comes none."""
    if not values:
        raise Refused(f"Nothing in this collection has a {what}.")
    ring = ["", *values, ""]
    return ring[ring.index(value) + 1] if value in ring else ""
