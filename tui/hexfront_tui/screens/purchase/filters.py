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


def why_no_filter(values: list[str], what: str) -> str | None:
    return None if values else f"Nothing in this collection has a {what}."


def next_value(value: str, values: list[str], what: str) -> str:
    """Return a filter's next value. After the last comes "", which filters nothing."""
    if why_not := why_no_filter(values, what):
        raise Refused(why_not)
    ring = ["", *values, ""]
    return ring[ring.index(value) + 1] if value in ring else ""
