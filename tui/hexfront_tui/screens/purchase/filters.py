"""What a player is browsing for."""

from dataclasses import dataclass


@dataclass
class Filters:
    """The game screen keeps one for each player, so that it lasts from battle to battle."""

    type: str = ""
    faction: str = ""
    affordable: bool = False
