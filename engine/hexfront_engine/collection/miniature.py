"""One entry of a collection."""

from collections.abc import Sequence
from functools import cached_property

from pydantic import ConfigDict

from hexfront_engine import limits
from hexfront_engine.errors import Refused
from hexfront_engine.rules.overrun.designs import STANDARD_DESIGNS
from hexfront_engine.rules.saved_model import SavedModel
from hexfront_engine.text import folded, unaccented

Kinship = tuple[str, int | None, int | None]
Marks = tuple[str, str, str]


class Miniature(SavedModel):
    """A Dark Age figure, which has points, or a Classic 'Mech, which has tons."""

    model_config = ConfigDict(frozen=True)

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

    @property
    def cost(self) -> int:
        return self.points or self.tons or 0

    @property
    def tag(self) -> str:
        """What tells it from other figures of the same name and cost."""
        return self.id or f"{self.faction} {self.rank}".strip()

    @property
    def described(self) -> str:
        cost = f"{self.points} points" if self.points else f"{self.tons} tons"
        details = self.id, cost, self.faction, "" if self.id else self.rank
        return f"{self.name} ({', '.join(filter(None, details))})"

    @cached_property
    def kinship(self) -> Kinship:
        return folded(self.name), self.points, self.tons

    @cached_property
    def marks(self) -> Marks:
        """With an id, faction and rank are only details."""
        if self.id:
            return folded(self.id), "", ""
        return "", folded(self.faction), folded(self.rank)

    @cached_property
    def keywords(self) -> str:
        return unaccented(f"{self.name} {self.id} {self.faction} {self.type} {self.rank}")

    def updated(self, **fields: object) -> "Miniature":
        # Not `model_copy`, which would carry the cached properties along.
        return Miniature.model_validate(self.model_dump(exclude_unset=True) | fields)

    def could_be(self, other: "Miniature") -> bool:
        """Whether nothing tells the two apart, though one may say less than the other."""
        # A spreadsheet may show the id 7 as 007.
        ids = self.id.lstrip("0"), other.id.lstrip("0")
        pairs = ids, (self.faction, other.faction), (self.rank, other.rank)
        return all(
            not mine or not theirs or folded(mine) == folded(theirs) for mine, theirs in pairs
        )


def require_within_limit(collection: Sequence[Miniature]) -> None:
    if len(collection) > limits.IMPORT_ROWS:
        raise Refused(f"A collection holds at most {limits.IMPORT_ROWS:,} entries.")


def first_designs() -> list[Miniature]:
    """The Standard Designs that every group starts with."""
    return [Miniature(name=name, tons=tons) for name, tons in STANDARD_DESIGNS.items()]
