"""What a reader makes of one file or paste, and what the player can tell it beforehand."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.errors import Malformed

Progress = Callable[[float], None]
"""A callback that gets the share done, from 0 to 1. It cancels the reading by raising."""
Item = TypeVar("Item")

_ITEMS_BETWEEN_REPORTS = 500


def unwatched(share: float) -> None:
    """The progress of a reading that nobody follows."""


def part_of(progress: Progress, done: int, parts: int) -> Progress:
    """The progress of one of several equal steps."""
    return lambda share: progress((done + share) / parts)


def reporting(items: Sequence[Item], progress: Progress) -> Iterator[Item]:
    for start in range(0, len(items), _ITEMS_BETWEEN_REPORTS):
        progress(start / len(items))
        yield from items[start : start + _ITEMS_BETWEEN_REPORTS]


class Choices(NamedTuple):
    """What the player has settled, so that nothing is worked out for it."""

    columns: Mapping[str, str] = MappingProxyType({})
    """For a field: a heading, a column's number, or "" for no column."""
    encoding: str | None = None

    def with_column(self, field: str, heading: str) -> "Choices":
        """A column that was chosen for another field is given up there."""
        others = {f: taken for f, taken in self.columns.items() if not taken or taken != heading}
        return self._replace(columns=others | {field: heading})


NO_CHOICES = Choices()


class NotAList(Malformed):
    """A file of another kind. It is refused when asked for, and only left out of a folder."""

    def __init__(self, kind: str, advice: str) -> None:
        super().__init__(f"It is {kind}. {advice}")
        self.kind = kind


class Remark(NamedTuple):
    """Something to tell the player of a line, a row, a sheet or a file."""

    kind: str
    """Remarks of one kind are summed up together."""
    place: str
    text: str
    entry: Miniature | None = None
    """What a line that was left out as a title would be, if the player switches it on."""


class SourceTable(NamedTuple):
    """A header, and what was taken from it."""

    headings: tuple[str, ...]
    columns: Mapping[str, int]


@dataclass
class Listing:
    source: str = ""
    """The file, if it is one."""
    encoding: str | None = None
    entries: list[Miniature] = field(default_factory=list)
    tables: list[SourceTable] = field(default_factory=list)
    left_out: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    """Lines that were read, in a way that the player should check."""
    is_lines: bool = False
    """The list is lines, not a table. It may be only an army, so it never lowers a count."""
    refusal: str = ""
    """Why none of it is imported."""

    def leave_out(self, kind: str, place: str, text: str) -> None:
        self.left_out.append(Remark(kind, place, text))

    def note(self, kind: str, place: str, text: str) -> None:
        self.notes.append(Remark(kind, place, text))

    def discard(self) -> None:
        """Forget all that was read, except what a player needs to choose other columns."""
        self.entries, self.left_out, self.notes = [], [], []
