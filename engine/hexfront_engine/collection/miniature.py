"""One entry of a collection, and how entries are merged."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from pydantic import ConfigDict

from hexfront_engine import limits
from hexfront_engine.rules.overrun.designs import STANDARD_DESIGNS
from hexfront_engine.rules.saved_model import SavedModel
from hexfront_engine.text import folded

Kinship = tuple[str, int | None, int | None]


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
        return f"{self.name} ({', '.join(filter(None, (self.id, cost, self.faction)))})"

    @cached_property
    def kinship(self) -> Kinship:
        return folded(self.name), self.points, self.tons

    @cached_property
    def marks(self) -> tuple[str, str, str]:
        """With an id, faction and rank are only details."""
        return (
            (folded(self.id), "", "") if self.id else ("", folded(self.faction), folded(self.rank))
        )

    @cached_property
    def keywords(self) -> str:
        return folded(f"{self.name} {self.id} {self.faction} {self.type} {self.rank}")

    def updated(self, **fields: object) -> "Miniature":
        # Not `model_copy`, which would carry the cached properties along.
        return Miniature.model_validate(self.model_dump(exclude_unset=True) | fields)

    def could_be(self, other: "Miniature") -> bool:
        """Whether nothing tells the two apart, though one may say less than the other."""
        pairs = (self.id, other.id), (self.faction, other.faction), (self.rank, other.rank)
        return all(
            not mine or not theirs or folded(mine) == folded(theirs) for mine, theirs in pairs
        )


def first_designs() -> list[Miniature]:
    """The Standard Designs that every group starts with."""
    return [Miniature(name=name, tons=tons) for name, tons in STANDARD_DESIGNS.items()]


def merged(
    collection: Iterable[Miniature], lists: Iterable[Iterable[Miniature]]
) -> list[Miniature]:
    """A collection with lists imported into it. What a list states replaces what was there."""
    entries = list(collection)
    places = defaultdict[Kinship, dict[tuple[str, str, str], int]](dict)
    for place, entry in enumerate(entries):
        places[entry.kinship][entry.marks] = place
    for rows in map(_counted, lists):
        stated = {(row.kinship, row.marks) for row in rows}
        for row in rows:
            kin = places[row.kinship]
            if row.marks not in kin and len(kin) <= _FEW:
                alike = [
                    m
                    for m, at in kin.items()
                    if (row.kinship, m) not in stated and entries[at].could_be(row)
                ]
                if len(alike) == 1:
                    kin[row.marks] = kin.pop(alike[0])
            at = kin.pop(row.marks, len(entries))
            entry = (
                entries[at].updated(**row.model_dump(exclude_unset=True))
                if at < len(entries)
                else row
            )
            entries[at : at + 1] = [entry]
            kin[entry.marks] = at
            stated.add((entry.kinship, entry.marks))
    return entries


_FEW = 50
"""Among more entries of one name and cost than this, only an exact match is looked for."""


def _counted(rows: Iterable[Miniature]) -> list[Miniature]:
    """A figure that one list names twice is owned twice."""
    once: dict[object, Miniature] = {}
    for row in rows:
        earlier = once.get(key := (row.kinship, row.marks))
        once[key] = (
            earlier.updated(copies=min(earlier.copies + row.copies, limits.COPIES))
            if earlier
            else row
        )
    return list(once.values())
