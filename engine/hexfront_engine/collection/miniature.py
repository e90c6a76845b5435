"""One entry of a collection."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from hexfront_engine import limits
from hexfront_engine.errors import Refused
from hexfront_engine.rules.overrun.designs import STANDARD_DESIGNS
from hexfront_engine.text import folded, unaccented


class NameAndCost(NamedTuple):
    """What the variants of one miniature have in common. The name is folded."""

    name: str
    points: int | None
    tons: int | None


class VariantKey(NamedTuple):
    """What tells apart entries of one name and cost: the id or, with none, faction and rank."""

    id: str = ""
    faction: str = ""
    rank: str = ""


class Miniature(BaseModel):
    """A Dark Age figure, which has points, or a Classic 'Mech, which has tons.

    For an entry that was read from a list, `model_fields_set` has the fields that the list stated.
    """

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    name: str
    points: int | None = None
    tons: int | None = None
    copies: int = 1
    id: str = ""
    faction: str = ""
    type: str = ""
    rank: str = ""
    unique: bool = False
    infiltrate: bool = False

    def as_json(self) -> str:
        """Return the entry as it is saved."""
        return self.model_dump_json(exclude_defaults=True)

    def updated(self, **values: Any) -> "Miniature":
        # `model_copy` would keep the cached properties of the old values.
        return Miniature(**self.model_dump(exclude_unset=True) | values)

    @property
    def cost(self) -> int:
        return self.points or self.tons or 0

    @property
    def tag(self) -> str:
        """The text by which a bought unit says which variant it is."""
        return self.id or f"{self.faction} {self.rank}".strip()

    @property
    def described(self) -> str:
        cost = f"{self.points} points" if self.points else f"{self.tons} tons"
        details = self.id, cost, self.faction, "" if self.id else self.rank
        return f"{self.name} ({', '.join(filter(None, details))})"

    @cached_property
    def name_and_cost(self) -> NameAndCost:
        return NameAndCost(folded(self.name), self.points, self.tons)

    @property
    def variant_key(self) -> VariantKey:
        if self.id:
            return VariantKey(id=folded(self.id))
        return VariantKey(faction=folded(self.faction), rank=folded(self.rank))

    @cached_property
    def keywords(self) -> str:
        return unaccented(f"{self.name} {self.id} {self.faction} {self.type} {self.rank}")

    def could_be(self, other: "Miniature") -> bool:
        """Return whether no detail tells the two apart, though one may say less than the other."""
        ids = self.id.lstrip("0"), other.id.lstrip("0")  # A spreadsheet may show 7 as 007.
        pairs = ids, (self.faction, other.faction), (self.rank, other.rank)
        return all(
            not mine or not theirs or folded(mine) == folded(theirs) for mine, theirs in pairs
        )


FIELDS = tuple(Miniature.model_fields)


def require_within_limit(collection: Sequence[Miniature]) -> None:
    if len(collection) > limits.IMPORT_ROWS:
        raise Refused(f"A collection holds at most {limits.IMPORT_ROWS:,} entries.")


def first_designs() -> list[Miniature]:
    """Return the Standard Designs that every group starts with."""
    return [Miniature(name=name, tons=tons) for name, tons in STANDARD_DESIGNS.items()]
