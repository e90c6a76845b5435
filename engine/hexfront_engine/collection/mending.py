"""Finding what an earlier import of the same file left under another name or cost.

That import may have used another encoding, another column, or release 0.1's reading. Its
entries are put right first, so that the new import updates them and does not double them.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from hexfront_engine import limits
from hexfront_engine.collection.importers import cells
from hexfront_engine.collection.importers.listing import Listing, Misreading
from hexfront_engine.collection.miniature import Kinship, Miniature
from hexfront_engine.text import folded
from hexfront_engine.text_files import ENCODINGS

_TEXT_FIELDS = ("name", "id", "faction", "type", "rank")
_READ_AS_SPACES = b" \x85\xa0"
# How release 0.1 read a pasted line.
_EARLIER = (
    r"(?i)(?:(?:[-*•]|\d+[.)]) )?(?:\d+ ?[x×] )?(?:(?:[a-z]{1,3}-?\d{2,4}|\d{3})[a-z]? )?"
    r"(?P<name>.+?)[,;:]? (?:(?P<points>\S+?) ?(?:pts?|points?)|(?P<tons>\S+?) ?tons?)\.?"
    r"(?: ?\(.*\))?(?: [x×] ?\d+)?"
)


def mended(collection: Sequence[Miniature], listings: Sequence[Listing]) -> list[Miniature | None]:
    """Each entry as it should have been read, or None for what was a title or a total."""
    if not collection:
        return []
    misreadings = [*_misreadings(listings, {entry.kinship for entry in collection})]
    entries = _respelled(collection, listings, misreadings)
    stated = {row.kinship for listing in listings for row in listing.entries}
    present = {entry.kinship for entry in entries}
    misread = defaultdict[Kinship, list[Miniature | None]](list)
    for name, points, tons, right in misreadings:
        if right is None or right.kinship not in present:
            misread[folded(name), points, tons].append(right)
    result: list[Miniature | None] = []
    for entry in entries:
        rights = [right for right in misread.get(entry.kinship, ()) if right]
        if rights:
            result.append(_put_right(entry, rights, entry.kinship in stated))
            misread[entry.kinship] = [r for r in rights if not _is_same(r, result[-1])]
        elif None in misread.get(entry.kinship, ()) and entry.kinship not in stated:
            result.append(None)
        else:
            result.append(entry)
    return result


def _misreadings(listings: Sequence[Listing], present: set[Kinship]) -> Iterator[Misreading]:
    for listing in listings:
        yield from listing.misreadings
        for text, right in listing.lines:
            if len(text) > limits.PASTED_LINE or (right and right.kinship in present):
                continue
            match = re.fullmatch(_EARLIER, text)
            if match and (wrong := cells.misreading(match.groupdict(""), right)):
                yield wrong


def _is_same(row: Miniature, entry: Miniature | None) -> bool:
    return bool(entry and row.kinship == entry.kinship and row.could_be(entry))


def _put_right(entry: Miniature, rows: list[Miniature], is_stated: bool) -> Miniature:
    """`rows` were once read as this entry. If `is_stated`, another row really is it."""
    rows = [row for row in rows if _could_have_been(row, entry)]
    if not rows:
        return entry
    added_up = sum(row.copies for row in rows)
    if is_stated:
        return entry.updated(copies=entry.copies - added_up) if entry.copies > added_up else entry
    right = rows[0]
    fields = {"name": right.name, "points": right.points, "tons": right.tons}
    if _id_was_name(right, entry):
        fields["id"] = right.id
    if entry.copies == added_up:
        fields["copies"] = right.copies
    return entry.updated(**fields)


def _id_was_name(row: Miniature, entry: Miniature) -> bool:
    return bool(entry.id) and entry.id in row.name


def _could_have_been(row: Miniature, entry: Miniature) -> bool:
    # A code that was taken for an id tells "TR100 Truck" from "TR200 Truck".
    if entry.id and not row.id and row.kinship[0] != entry.kinship[0]:
        return _id_was_name(row, entry)
    return row.could_be(entry)


def _respelled(
    collection: Sequence[Miniature], listings: Sequence[Listing], misreadings: Sequence[Misreading]
) -> list[Miniature]:
    """With text that has the same bytes as a list's, in another encoding, spelled as there."""
    foreign = {text for entry in collection for text in _foreign_texts(entry)}
    if not foreign:
        return list(collection)
    read, encodings = set[str](), set(ENCODINGS)
    for listing in listings:
        if listing.encoding:
            encodings.add(listing.encoding)
            read.update(text for row in listing.entries for text in _foreign_texts(row))
    read.update(wrong.name for wrong in misreadings if not wrong.name.isascii())
    by_bytes = {raw: text for text in sorted(read - foreign) for raw in _encoded(text, encodings)}
    spelling = {
        text: by_bytes[raw]
        for text in foreign - read
        for raw in _encoded(text, encodings)
        if raw in by_bytes
    }
    entries = []
    for entry in collection:
        texts = {field: getattr(entry, field) for field in _TEXT_FIELDS}
        fields = {field: spelling[text] for field, text in texts.items() if text in spelling}
        entries.append(entry.updated(**fields) if fields else entry)
    return entries


def _foreign_texts(entry: Miniature) -> list[str]:
    return [text for field in _TEXT_FIELDS if not (text := getattr(entry, field)).isascii()]


def _encoded(text: str, encodings: set[str]) -> Iterator[bytes]:
    for encoding in sorted(encodings):
        with suppress(UnicodeError):
            yield text.encode(encoding).translate(None, _READ_AS_SPACES)
