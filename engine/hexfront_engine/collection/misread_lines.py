"""What release 0.1 made of pasted lines and table rows, and putting that right in a collection."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from hexfront_engine import limits
from hexfront_engine.collection.importers import cells
from hexfront_engine.collection.importers.listing import Listing
from hexfront_engine.collection.miniature import Kinship, Marks, Miniature, unpadded
from hexfront_engine.text import folded

# All before the cost was the name, and all in brackets after it the faction. So
# "Foot - 7 pts (Reds, x2)" became one "Foot -" of the faction "Reds, x2".
_EARLIER = (
    r"(?i)(?:(?:[-*•]|\d+[.)]) )?(?:(?P<copies>\d+) ?[x×] )?"
    r"(?:(?P<id>(?:[a-z]{1,3}-?\d{2,4}|\d{3})[a-z]?) )?"
    r"(?P<name>.+?)[,;:]? (?:(?P<points>\S+?) ?(?:pts?|points?)|(?P<tons>\S+?) ?tons?)\.?"
    r"(?: ?\((?P<faction>.*)\))?(?: [x×] ?(?P<times>\d+))?"
)
_NO_MARKS = ("", "", "")
_FEW = 50
"""No more lines of one name and cost are tried for an entry that matches none exactly."""

Place = tuple[Kinship, Marks]
"""Rows of one place are added up to one entry."""


class MisreadLine(NamedTuple):
    was: Miniature
    right: Miniature | None
    """None for a title or a total."""


def misread_lines(
    collection: Sequence[Miniature], listings: Sequence[Listing]
) -> Iterator[MisreadLine]:
    """Without the lines that the collection already agrees with, which is most of them."""
    lines = [line for listing in listings for line in listing.lines]
    rows = [row for listing in listings for row in listing.earlier_rows]
    if not lines and not rows:
        return
    listed = _copies_listed(listings)
    agreed = {_identity(entry) for entry in collection if listed.get(_place(entry)) == entry.copies}
    present = {entry.kinship for entry in collection}
    for text, right in lines:
        if right and _identity(right) in agreed:
            continue
        if (fields := _earlier_fields(text)) and (was := _misread(fields, right, present)):
            yield MisreadLine(was, right)
    for read, right in rows:
        if _identity(right) not in agreed and (was := _misread(read(), right, present)):
            yield MisreadLine(was, right)


def with_lines_put_right(
    entries: Sequence[Miniature], lines: Sequence[MisreadLine], listings: Sequence[Listing]
) -> list[Miniature | None]:
    """None for an entry that turns out to be the same as another."""
    sources = defaultdict[Place, list[tuple[Miniature, Miniature]]](list)
    for was, right in lines:
        if right:
            sources[_place(was)].append((was, right))
    if not sources:
        return list(entries)
    listed = _copies_listed(listings)
    stated = {_identity(row) for listing in listings for row in listing.entries}
    taken = set(map(_place, entries))
    result: list[Miniature | None] = []
    for entry in entries:
        place = _place(entry)
        is_stated = _identity(entry) in stated
        its_lines = sources.get(place)
        if not its_lines and not is_stated:
            # The player may have given it a faction or a rank since.
            unmarked = sources.get((entry.kinship, _NO_MARKS), ())
            its_lines = [(was, right) for was, right in unmarked[:_FEW] if right.could_be(entry)]
        if not its_lines:
            result.append(entry)
        elif is_stated:  # Another line really is it, and they were added up.
            added = sum(was.copies for was, right in its_lines if _place(right) not in taken)
            is_sum = entry.copies == listed[place] + added
            result.append(entry.updated(copies=listed[place]) if is_sum else entry)
        else:
            right = _put_right(entry, its_lines)
            if _place(right) == place or _place(right) not in taken:
                result.append(right)
                taken.discard(place)
                taken.add(_place(right))
            else:
                result.append(None if _is_double(entry, its_lines, listed) else entry)
    return result


def _is_double(
    entry: Miniature, lines: Sequence[tuple[Miniature, Miniature]], listed: Counter[Place]
) -> bool:
    """Whether other lines add up with these. If not, the entry may be one of the player's own."""
    place = _place(lines[0][1])
    is_as_imported = entry.copies == sum(was.copies for was, _ in lines)
    from_these = sum(right.copies for _, right in lines if _place(right) == place)
    return is_as_imported and listed[place] > from_these


def _place(entry: Miniature) -> Place:
    id, faction, rank = entry.marks
    return entry.kinship, (unpadded(id), faction, rank)


def _identity(entry: Miniature) -> tuple[Kinship, str, str, str]:
    return entry.kinship, entry.id, entry.faction, entry.rank


def _copies_listed(listings: Sequence[Listing]) -> Counter[Place]:
    listed = Counter[Place]()
    for listing in listings:
        for row in listing.entries:
            listed[_place(row)] += row.copies
    return listed


def _earlier_fields(text: str) -> Mapping[str, str] | None:
    """None if that release refused the line."""
    match = len(text) <= limits.PASTED_LINE and re.fullmatch(_EARLIER, text)
    if not match:
        return None
    fields = match.groupdict("")
    fields["copies"] = fields.pop("times") or fields["copies"]
    return fields


def _misread(
    fields: Mapping[str, str], right: Miniature | None, present: set[Kinship]
) -> Miniature | None:
    """None if the fields come to the right entry, or to one that is not in the collection."""
    name, points, tons = cells.name_and_cost(fields)
    # A name with accents may be there in another encoding.
    if name.isascii() and (folded(name), points, tons) not in present:
        return None
    id, faction, rank = (" ".join(fields.get(f, "").split()) for f in ("id", "faction", "rank"))
    read = name, points, tons, id, faction
    if right and read == (right.name, right.points, right.tons, right.id, right.faction):
        return None
    copies = cells.number("copies", fields.get("copies", ""))
    return Miniature(name, points, tons, 1 if copies is None else copies, id, faction, rank=rank)


def _put_right(entry: Miniature, lines: Sequence[tuple[Miniature, Miniature]]) -> Miniature:
    """What the player has changed since is kept."""
    earlier, right = [was for was, _ in lines], lines[0][1]
    fields: dict[str, Any] = {"name": right.name, "points": right.points, "tons": right.tons}
    if entry.id in [was.id for was in earlier]:
        fields["id"] = right.id
    if entry.faction in [was.faction for was in earlier]:
        fields["faction"] = right.faction
    if entry.copies == sum(was.copies for was in earlier):
        fields["copies"] = right.copies
    return entry.updated(**fields)
