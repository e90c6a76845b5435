"""The rules that a group may change."""

from collections.abc import Mapping
from typing import NamedTuple

from hexfront_engine.errors import Malformed
from hexfront_engine.text import folded, listed


class HouseRule(NamedTuple):
    usual: str
    other: str
    meaning: str
    """Of the other value."""


HOUSE_RULES = {
    "rounding": HouseRule("loss", "remainder", "Round up what is left, not the loss"),
    "beaten": HouseRule("retreat", "lost", "A beaten side loses every token"),
    "last-stand": HouseRule("off", "on", "One last turn to retake a capital"),
}


def house_rules(chosen: Mapping[str, str]) -> dict[str, str]:
    rules = {key: rule.usual for key, rule in HOUSE_RULES.items()}
    for key, value in ((folded(key), folded(value)) for key, value in chosen.items()):
        if key not in HOUSE_RULES:
            raise Malformed(f"'{key}' is not a house rule. They are {listed(HOUSE_RULES)}.")
        usual, other, _ = HOUSE_RULES[key]
        if value not in (usual, other):
            raise Malformed(f"The house rule {key} is {usual} or {other}, not '{value}'.")
        rules[key] = value
    return rules
