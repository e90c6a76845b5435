"""The rules that a group may change."""

from collections.abc import Mapping
from typing import Literal, get_args

from pydantic import ConfigDict, Field

from hexfront_engine.errors import Malformed
from hexfront_engine.rules.saved_model import SavedModel
from hexfront_engine.text import folded, listed


class HouseRules(SavedModel):
    """Each field's description says what its other value means."""

    model_config = ConfigDict(
        frozen=True, alias_generator=lambda name: name.replace("_", "-"), serialize_by_alias=True
    )

    rounding: Literal["loss", "remainder"] = Field(
        default="loss", description="Round up what is left, not the loss"
    )
    beaten: Literal["retreat", "lost"] = Field(
        default="retreat", description="A beaten side loses every token"
    )
    last_stand: Literal["off", "on"] = Field(
        default="off", description="One last turn to retake a capital"
    )

    def changed(self, typed: Mapping[str, str]) -> "HouseRules":
        """With some rules set as a player types them."""
        values = self.as_typed()
        for key, value in typed.items():
            key, value = folded(key), folded(value)
            if key not in _FIELDS:
                raise Malformed(f"'{key}' is not a house rule. They are {listed(_FIELDS)}.")
            if value not in choices(key):
                allowed = listed(choices(key), "or")
                raise Malformed(f"The house rule {key} is {allowed}, not '{value}'.")
            values[key] = value
        return HouseRules.model_validate(values)

    def as_typed(self) -> dict[str, str]:
        return self.model_dump()

    def unusual(self) -> dict[str, str]:
        """As typed, the rules that are not at their defaults."""
        return self.model_dump(exclude_defaults=True)


_FIELDS = {str(field.alias): field for field in HouseRules.model_fields.values()}


def choices(key: str) -> tuple[str, ...]:
    """The default comes first."""
    return get_args(_FIELDS[key].annotation)


def meaning(key: str) -> str:
    return str(_FIELDS[key].description)
