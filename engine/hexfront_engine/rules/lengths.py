"""House rules that fit a campaign into the time that a group has.

docs/development/computer.md has the trials that chose them.
"""

from collections.abc import Mapping
from typing import NamedTuple

from hexfront_engine.rules.house_rules import HouseRules


class Length(NamedTuple):
    name: str
    rules: Mapping[str, str]
    tokens: int = 0
    """What each player starts with."""
    expect: str = "It can take many evenings."

    def is_set_in(self, rules: HouseRules, tokens: int) -> bool:
        return rules.changed(self.rules) == rules and tokens == self.tokens


def _timed(rounds: int, token_points: int, battle_size: int) -> dict[str, str]:
    numbers = {"rounds": rounds, "token-points": token_points, "battle-size": battle_size}
    return {key: str(number) for key, number in numbers.items()} | {"beaten": "half"}


_LAST_CAPITAL = Length(
    "Until the last capital", {"rounds": "any", "token-points": "10", "battle-size": "any"}
)
_IN_TURNS = (
    Length("One evening", _timed(5, 50, 200), 10, "About 3 games each: 4 hours for three."),
    Length("A few evenings", _timed(10, 50, 300), 10, "About 6 games each: 8 hours for three."),
    _LAST_CAPITAL,
)
_TOGETHER = (
    Length("One evening", _timed(4, 50, 200), 10, "About 3 games each, in 3 to 4 hours."),
    Length("A few evenings", _timed(9, 50, 300), 10, "About 8 games each, in 3 evenings."),
    _LAST_CAPITAL,
)
AN_HOUR_A_GAME = "That is at an hour a game."


def offered(together: bool) -> tuple[Length, ...]:
    """Return the lengths for a way of playing, the shortest first."""
    return _TOGETHER if together else _IN_TURNS
