"""Finding what an earlier import of the same file left under another name or cost.

That import may have used another encoding, another column, or release 0.1's reading. Its
entries are put right first, so that the new import updates them and does not double them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from hexfront_engine.collection.importers.listing import Listing
from hexfront_engine.collection.miniature import Kinship, Miniature
from hexfront_engine.collection.misread_lines import misread_lines, with_lines_put_right
from hexfront_engine.text import folded
from hexfront_engine.text_files import ENCODINGS

_TEXT_FIELDS = ("name", "id", "faction", "type", "rank")
_READ_AS_SPACES = b" \x85\xa0"


def mended(collection: Sequence[Miniature], listings: Sequence[Listing]) -> list[Miniature | None]:
    """Each entry as it should have been read, or None for a title, a total or a double."""
    if not collection:
        return []
    lines = [*misread_lines(collection, listings)]
    misreadings = [wrong for listing in listings for wrong in listing.misreadings]
    texts = [wrong.name for wrong in misreadings]
    texts += [text for was, _ in lines for text in (was.name, was.faction)]
    entries = with_lines_put_right(_respelled(collection, listings, texts), lines, listings)
    stated = {row.kinship for listing in listings for row in listing.entries}
    present = {entry.kinship for entry in entries if entry}
    misread = defaultdict[Kinship, list[Miniature | None]](list)
    for was, right in lines:
        if right is None:
            misread[was.kinship].append(None)
    for name, points, tons, right in misreadings:
        if right is None or right.kinship not in present:
            misread[folded(name), points, tons].append(right)
    result: list[Miniature | None] = []
    for entry in entries:
        if entry is None or entry.kinship not in misread:
            result.append(entry)
        elif rights := [right for right in misread[entry.kinship] if right]:
            result.append(_put_right(entry, rights, entry.kinship in stated))
            misread[entry.kinship] = [r for r in rights if not _is_same(r, result[-1])]
        elif None in misread[entry.kinship] and entry.kinship not in stated:
            result.append(None)
        else:
            result.append(entry)
    return result


def _is_same(row: Miniature, entry: Miniature | None) -> bool:
    return bool(entry and row.kinship == entry.kinship and row.could_be(entry))


def _put_right(entry: Miniature, rows: list[Miniature], is_stated: bool) -> Miniature:
    """`rows` were once read as this entry. If `is_stated`, another row really is it."""
    rows = [row for row in rows if row.could_be(entry)]
    if not rows:
        return entry
    added_up = sum(row.copies for row in rows)
    if is_stated:
        return entry.updated(copies=entry.copies - added_up) if entry.copies > added_up else entry
    right = rows[0]
    fields = {"name": right.name, "points": right.points, "tons": right.tons}
    if entry.copies == added_up:
        fields["copies"] = right.copies
    return entry.updated(**fields)


def _respelled(
    collection: Sequence[Miniature], listings: Sequence[Listing], misread: Sequence[str]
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
    read.update(text for text in misread if not text.isascii())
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
