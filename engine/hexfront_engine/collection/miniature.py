"""One entry of a collection."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Final, get_args

from hexfront_engine import limits
from hexfront_engine.errors import Refused
from hexfront_engine.json_text import from_json, to_json
from hexfront_engine.rules.overrun.designs import STANDARD_DESIGNS
from hexfront_engine.text import folded, unaccented

Kinship = tuple[str, int | None, int | None]
Marks = tuple[str, str, str]


# No pydantic model, since loading pydantic takes a third of the time of an import. Its fields
# are Final instead of frozen, which would take three times as long to make one.
@dataclass(unsafe_hash=True)
class Miniature:
    """A Dark Age figure, which has points, or a Classic 'Mech, which has tons."""

    name: Final[str]
    points: Final[int | None] = None
    tons: Final[int | None] = None
    copies: Final[int] = 1
    id: Final[str] = ""
    faction: Final[str] = ""
    type: Final[str] = ""
    rank: Final[str] = ""
    unique: Final[bool] = False
    infiltrate: Final[bool] = False
    given: Final[tuple[str, ...]] = field(default=(), compare=False, repr=False)
    """The fields that a list gave. "1 copy" replaces a count, where a blank leaves it alone."""

    def __post_init__(self) -> None:
        self.kinship: Kinship = folded(self.name), self.points, self.tons

    @classmethod
    def from_json(cls, text: str) -> "Miniature":
        """Raises ValueError for anything that `as_json` would not write."""
        values = from_json(text)
        if not isinstance(values, dict) or "name" not in values:
            raise ValueError("An entry must be an object with a name.")
        for name, value in values.items():
            if not isinstance(value, _TYPES.get(name, ())):
                raise ValueError(f"An entry cannot have {value!r} for {name}.")
        return cls(**values)

    def as_json(self) -> str:
        return to_json(self._unless_default())

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in FIELDS}

    def stated(self) -> dict[str, Any]:
        """What an import of this entry sets in one that is already there."""
        return self._unless_default() | {name: getattr(self, name) for name in self.given}

    def _unless_default(self) -> dict[str, Any]:
        values = {}
        for name, default in _DEFAULTS:
            if (value := getattr(self, name)) != default:
                values[name] = value
        return values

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

    @property
    def marks(self) -> Marks:
        """With an id, faction and rank are only details."""
        if self.id:
            return folded(self.id), "", ""
        return "", folded(self.faction), folded(self.rank)

    @cached_property
    def keywords(self) -> str:
        return unaccented(f"{self.name} {self.id} {self.faction} {self.type} {self.rank}")

    def updated(self, **values: Any) -> "Miniature":
        return replace(self, **values, given=(*self.given, *values))

    def could_be(self, other: "Miniature") -> bool:
        """Whether nothing tells the two apart, though one may say less than the other."""
        ids = unpadded(self.id), unpadded(other.id)
        pairs = ids, (self.faction, other.faction), (self.rank, other.rank)
        return all(
            not mine or not theirs or folded(mine) == folded(theirs) for mine, theirs in pairs
        )


_SAVED = [each for each in fields(Miniature) if each.compare]
FIELDS = tuple(each.name for each in _SAVED)
_DEFAULTS = [(each.name, each.default) for each in _SAVED]
_TYPES: dict[str, Any] = {each.name: get_args(each.type)[0] for each in _SAVED}


def unpadded(id: str) -> str:
    """A spreadsheet may show the id 7 as 007."""
    return id.lstrip("0")


def require_within_limit(collection: Sequence[Miniature]) -> None:
    if len(collection) > limits.IMPORT_ROWS:
        raise Refused(f"A collection holds at most {limits.IMPORT_ROWS:,} entries.")


def first_designs() -> list[Miniature]:
    """The Standard Designs that every group starts with."""
    return [Miniature(name=name, tons=tons) for name, tons in STANDARD_DESIGNS.items()]
