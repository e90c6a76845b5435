"""House rules that fit a campaign into the time that a group has."""

from collections.abc import Mapping
from typing import NamedTuple

from hexfront_engine.rules.house_rules import HouseRules


class Length(NamedTuple):
    name: str
    rules: Mapping[str, str]

    def is_set_in(self, rules: HouseRules) -> bool:
        return rules.changed(self.rules) == rules


ONE_EVENING = Length("One evening", {"rounds": "6", "token-points": "15", "battle-size": "200"})
A_FEW_EVENINGS = Length(
    "A few evenings", {"rounds": "10", "token-points": "15", "battle-size": "300"}
)
LAST_CAPITAL = Length(
    "Until the last capital", {"rounds": "any", "token-points": "10", "battle-size": "any"}
)
