"""The rules that a group may change."""

from collections.abc import Mapping
from typing import Literal, get_args

from pydantic import ConfigDict, Field

from hexfront_engine import limits
from hexfront_engine.errors import Malformed, Refused
from hexfront_engine.rules.saved_model import SavedModel
from hexfront_engine.text import folded, listed, whole_number

POINTS_PER_TOKEN = 10
ANY = "any"
"""How a limit that is not set is typed."""


class HouseRules(SavedModel):
    """Each field's description says what a value other than the default means."""

    model_config = ConfigDict(
        frozen=True, alias_generator=lambda name: name.replace("_", "-"), serialize_by_alias=True
    )

    rounding: Literal["loss", "remainder"] = Field(
        default="loss", description="Round up what is left, not the loss"
    )
    beaten: Literal["retreat", "half", "lost"] = Field(
        default="retreat", description="A beaten side loses at least half its tokens, or all"
    )
    last_stand: Literal["off", "on"] = Field(
        default="off", description="One last turn to retake a capital"
    )
    token_points: int = Field(
        default=POINTS_PER_TOKEN, ge=1, le=100, description="A token buys {} points"
    )
    battle_size: int | None = Field(
        default=None, ge=10, le=10_000, description="No budget is above {} points"
    )
    rounds: int | None = Field(
        default=None, ge=1, le=limits.ROUND, description="It ends on points after round {}"
    )

    def changed(self, typed: Mapping[str, str]) -> "HouseRules":
        """Return a copy with some rules changed. Keys and values are as a player types them."""
        values = {folded(key): _value(folded(key), folded(text)) for key, text in typed.items()}
        return HouseRules.model_validate(self.model_dump() | values)

    def spelled(self) -> dict[str, str]:
        """Every rule, as a player types it."""
        return {key: str(value or ANY) for key, value in self.model_dump().items()}

    def unusual(self) -> dict[str, str]:
        """The rules that are not at their defaults, as a player types them."""
        return {key: str(value) for key, value in self.model_dump(exclude_defaults=True).items()}

    def in_words(self) -> list[str]:
        """What each rule that is not at its default means."""
        return [meaning(key, value) for key, value in self.unusual().items()]

    def budgets(self, attackers: int, defenders: int) -> tuple[int, int]:
        """The points that two stacks buy against each other."""
        if size := self.size_reached(attackers, defenders):
            larger = max(attackers, defenders)
            return max(1, attackers * size // larger), max(1, defenders * size // larger)
        return attackers * self.token_points, defenders * self.token_points

    def size_reached(self, attackers: int, defenders: int) -> int | None:
        """The battle size, if the larger stack would buy more."""
        if self.battle_size and max(attackers, defenders) * self.token_points > self.battle_size:
            return self.battle_size
        return None


_FIELDS = {str(field.alias): field for field in HouseRules.model_fields.values()}
KEYS = tuple(_FIELDS)
_BEATEN = {
    "half": "A beaten side loses at least half its tokens",
    "lost": "A beaten side loses every token",
}
RANGES = {
    key: range(field.metadata[0].ge, field.metadata[1].le + 1)
    for key, field in _FIELDS.items()
    if field.metadata
}
"""The numbers that each rule takes, for those that take any."""


def choices(key: str) -> tuple[str, ...]:
    """The words that a rule can be, the default first. Its numbers are in `RANGES`."""
    if key in RANGES:
        return (ANY,) if _FIELDS[key].default is None else ()
    return get_args(_FIELDS[key].annotation)


def following(key: str, value: str) -> str:
    """Return the next of the words that a rule can be, and after the last the first."""
    words = choices(key)
    return words[(words.index(value) + 1) % len(words)]


def allowed(key: str) -> str:
    """Describe a rule's values, as in "any or a number from 10 to 10,000"."""
    words = list(choices(key))
    if numbers := RANGES.get(key):
        words.append(f"a number from {numbers[0]:,} to {numbers[-1]:,}")
    return listed(words, "or")


def meaning(key: str, value: str = "N") -> str:
    """What a rule means at a value other than its default."""
    return _BEATEN.get(value) or str(_FIELDS[key].description).format(value)


def what_to_type(key: str) -> str:
    return f"{meaning(key)}. Type {allowed(key)}."


def require_event_rule(key: str) -> None:
    if folded(key) != "rounds":
        raise Refused("An event's one house rule is rounds.")


def _value(key: str, typed: str) -> str | int | None:
    if key not in _FIELDS:
        raise Malformed(f"'{key[:40]}' is not a house rule. They are {listed(KEYS)}.")
    if typed in choices(key):
        return None if typed == ANY else typed
    number = whole_number(typed)
    if number is not None and number in RANGES.get(key, ()):
        return number
    raise Malformed(f"The house rule {key} is {allowed(key)}, not '{typed[:40]}'.")
