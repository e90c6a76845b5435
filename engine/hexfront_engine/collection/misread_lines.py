"""What release 0.1 made of pasted lines, and putting that right in a collection.

It kept all before the cost as the name, and all in brackets after it as the faction. So
`Foot - 7 pts (Reds, x2)` became one "Foot -" of the faction "Reds, x2".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hexfront_engine import limits
from hexfront_engine.collection.importers import cells
from hexfront_engine.collection.importers.listing import Listing
from hexfront_engine.collection.miniature import Kinship, Marks, Miniature

_EARLIER = (
    r"(?i)(?:(?:[-*•]|\d+[.)]) )?(?:(?P<copies>\d+) ?[x×] )?"
    r"(?:(?P<id>(?:[a-z]{1,3}-?\d{2,4}|\d{3})[a-z]?) )?"
    r"(?P<name>.+?)[,;:]? (?:(?P<points>\S+?) ?(?:pts?|points?)|(?P<tons>\S+?) ?tons?)\.?"
    r"(?: ?\((?P<faction>.*)\))?(?: [x×] ?(?P<times>\d+))?"
)
_NO_MARKS = ("", "", "")


class MisreadLine(NamedTuple):
    was: Miniature
    right: Miniature | None
    """None for a title or a total."""


def misread_lines(
    collection: Sequence[Miniature], listings: Sequence[Listing]
) -> Iterator[MisreadLine]:
    """Without the lines that the collection already agrees with, which is most of them."""
    lines = [line for listing in listings for line in listing.lines]
    if not lines:
        return
    listed = Counter[tuple[Kinship, Marks]]()
    for _, right in lines:
        if right:
            listed[right.kinship, right.marks] += right.copies
    agreed = {_identity(e) for e in collection if listed.get((e.kinship, e.marks)) == e.copies}
    for text, right in lines:
        if right and _identity(right) in agreed:
            continue
        if was := _earlier_reading(text, right):
            yield MisreadLine(was, right)


def with_lines_put_right(
    entries: Sequence[Miniature], lines: Sequence[MisreadLine], listings: Sequence[Listing]
) -> list[Miniature | None]:
    """None for an entry that turns out to be the same as another."""
    sources = defaultdict[tuple[Kinship, Marks], list[tuple[Miniature, Miniature]]](list)
    for was, right in lines:
        if right:
            sources[was.kinship, was.marks].append((was, right))
    if not sources:
        return list(entries)
    stated = {_identity(row) for listing in listings for row in listing.entries}
    taken = {(entry.kinship, entry.marks) for entry in entries}
    result: list[Miniature | None] = []
    for entry in entries:
        place = entry.kinship, entry.marks
        # The player may have given it a faction or a rank since.
        its_lines = sources.get(place) or sources.get((entry.kinship, _NO_MARKS))
        if not its_lines or _identity(entry) in stated:
            result.append(entry)
            continue
        right = _put_right(entry, its_lines)
        taken.discard(place)
        result.append(None if (right.kinship, right.marks) in taken else right)
        taken.add((right.kinship, right.marks))
    return result


def _identity(entry: Miniature) -> tuple[Kinship, str, str]:
    return entry.kinship, entry.id, entry.faction


def _earlier_reading(text: str, right: Miniature | None) -> Miniature | None:
    """None if that release refused the line, or read it as it is read now."""
    match = len(text) <= limits.PASTED_LINE and re.fullmatch(_EARLIER, text)
    if not match:
        return None
    said = match.groupdict("")
    name, id, faction = said["name"], said["id"], said["faction"].strip()
    points, tons = cells.number("points", said["points"]), cells.number("tons", said["tons"])
    read = name, points, tons, id, faction
    if right and read == (right.name, right.points, right.tons, right.id, right.faction):
        return None
    copies = int(said["times"] or said["copies"] or 1)
    return Miniature(name, points, tons, copies, id, faction)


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
