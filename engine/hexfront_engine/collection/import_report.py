"""The report of an import: how each file was read, what changes, and what was left out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from pathlib import PurePath
from typing import NamedTuple

from hexfront_engine.collection.export import as_cell
from hexfront_engine.collection.importers import headings
from hexfront_engine.collection.importers.listing import Listing, Remark, SourceTable
from hexfront_engine.collection.merging import Merge
from hexfront_engine.collection.miniature import FIELDS, Miniature
from hexfront_engine.text import count, listed, sanitize
from hexfront_engine.text_files import encoding_label

EXAMPLES = 12
"""How many lines of one kind a short report has."""
_WIDEST = 160
_MOST_SAMPLES = 5
_NOT_LOWERED = "Copies not lowered, since lines only ever raise them (a table sets them)"
_ENCODING = (
    "Encoding (if a name is garbled, try --encoding windows-1252, windows-1250 or mac-roman)"
)


class ReportSection(NamedTuple):
    title: str
    lines: list[str]
    """The lines, already sanitised."""
    to_check: bool = False
    """Whether the player should make sure that this is what they meant."""


def import_report(
    listings: Sequence[Listing], merge: Merge, most: int | None = EXAMPLES
) -> list[ReportSection]:
    """Report on the lists that were not refused. A section is cut short after `most` lines."""
    read = [listing for listing in listings if not listing.refusal]
    names_files = len(listings) > 1
    columns = {
        line: None for listing in read for line in _columns(listing, _label(listing, names_files))
    }
    encodings = [line for listing in read if (line := _encoding(listing, names_files))]
    not_lowered = [f"{_entry(entry)}, listed ×{copies}" for entry, copies in merge.not_lowered]
    sections = [
        _section("Columns", list(columns), most, to_check=True),
        _section(_ENCODING, encodings, most, to_check=True),
        _section(f"New ({_kinds(merge.new)})", [*map(_entry, merge.new[:most])], most, merge.new),
        _section(f"Changed ({len(merge.changed):,})", [_change(*c) for c in merge.changed], most),
        _section("Listed more than once, and added up", [*map(_entry, merge.repeated)], most),
        _section(_NOT_LOWERED, not_lowered, most, to_check=True),
        *_remarks("Read", [(one, r) for one in read for r in one.notes], names_files, most),
        *_remarks("Left out:", [(one, r) for one in read for r in one.left_out], names_files, most),
    ]
    return [section for section in sections if section.lines]


def _section(
    title: str,
    lines: list[str],
    most: int | None,
    of: Sequence[object] = (),
    to_check: bool = False,
) -> ReportSection:
    """`of` is all that there is, where `lines` has only the first."""
    shown = [sanitize(" ".join(line.split())) for line in lines[:most]]
    if (more := len(of or lines) - len(shown)) > 0:
        shown.append(f"and {more:,} more")
    return ReportSection(sanitize(title), shown, to_check)


def _label(listing: Listing, names_files: bool) -> str:
    return f"{PurePath(listing.source).name}: " if names_files and listing.tables else ""


def _columns(listing: Listing, label: str) -> Iterator[str]:
    for table in listing.tables:
        if table.columns:
            yield label + _taken(table)


def _taken(table: SourceTable) -> str:
    taken = [
        f"{field} from '{table.headings[table.columns[field]][:40]}'"
        for field in headings.FIELDS
        if field in table.columns
    ]
    used = set(table.columns.values())
    unused = [f"'{name[:40]}'" for at, name in enumerate(table.headings) if name and at not in used]
    return ", ".join(taken) + (f". Not used: {listed(unused)}." if unused else ".")


def _encoding(listing: Listing, names_files: bool) -> str | None:
    """Name a guessed encoding, with samples of text that would show a wrong guess."""
    if listing.encoding is None or listing.encoding.startswith(("utf", "ascii")):
        return None
    names = [entry.name for entry in listing.entries]
    details = [text for entry in listing.entries for text in (entry.faction, entry.type)]
    samples = _with_new_letters([*names, *details])
    if not samples and (names_files or not names):
        return None
    shown = listed(f"'{text}'" for text in samples or names[:1])
    file = f"{PurePath(listing.source).name}: " if names_files else ""
    return f"{file}{encoding_label(listing.encoding)}, which gives {shown}."


def _with_new_letters(texts: Sequence[str]) -> list[str]:
    """Pick samples with new letters. One is too few: encodings agree on "Jäger" but not "Żubr"."""
    samples, seen = list[str](), set(map(chr, range(128)))
    for text in filterfalse(str.isascii, texts):
        if len(samples) < _MOST_SAMPLES and not seen.issuperset(text):
            samples.append(text)
            seen.update(text)
    return samples


def _kinds(entries: Sequence[Miniature]) -> str:
    mechs = sum(entry.tons is not None for entry in entries)
    kinds = {"figure": len(entries) - mechs, "'Mech": mechs}
    return listed(count(number, noun) for noun, number in kinds.items() if number)


def _entry(entry: Miniature) -> str:
    return entry.described if entry.copies == 1 else f"{entry.described} ×{entry.copies}"


def _change(old: Miniature, new: Miniature) -> str:
    changes = [
        f"{field} {as_cell(was) or 'none'} → {as_cell(now) or 'none'}"
        for field in FIELDS
        if (was := getattr(old, field)) != (now := getattr(new, field))
    ]
    return f"{new.name}: {', '.join(changes)}"


def _remarks(
    verb: str, remarks: Sequence[tuple[Listing, Remark]], names_files: bool, most: int | None
) -> Iterator[ReportSection]:
    by_kind = defaultdict[str, list[str]](list)
    for listing, (kind, place, text, _) in remarks:
        if names_files:
            place = f"{PurePath(listing.source).name} {place}".strip()
        text = text if len(text) <= _WIDEST else f"{text[:_WIDEST]}…"
        by_kind[kind].append(f"{place}: {text}" if place else text)
    for kind, lines in by_kind.items():
        yield _section(f"{verb} {kind} ({len(lines):,})", lines, most, to_check=True)
