"""Rows under a header, from a text file or from a sheet."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, zip_longest

from hexfront_engine import limits
from hexfront_engine.collection.export import unguarded
from hexfront_engine.collection.importers import cells, columns, keywords
from hexfront_engine.collection.importers.cells import Record
from hexfront_engine.collection.importers.columns import Columns
from hexfront_engine.collection.importers.listing import (
    Listing,
    Progress,
    SourceTable,
    part_of,
    reporting,
    unwatched,
)
from hexfront_engine.collection.importers.rows import Row, RowSorter, full_name
from hexfront_engine.text import listed, option_hint

NEEDS_A_HEADER = (
    "A table needs a header row, with a column headed Name and one headed Points or Tons."
    + option_hint("--column name=HEADING and --column points=HEADING, or the columns' numbers")
)
NO_STORED_VALUE = "#FORMULA!"
"""Stands for a formula whose result the file does not hold."""

_ERROR = re.compile(r"#(?:[A-Z/0_]{3,12}[!?]|N/A|NV|GETTING_DATA)|Err:\d{3}")
_RULE = re.compile(r"[-=:+| ]*[-=]{2}[-=:+| ]*|:?-:?")
_COPIES_IN_NAME = re.compile(r"^\d+ ?[x×] | \(?[x×] ?\d+\)?$")
_DATE = re.compile(r"(?<!\S)\d{4}-\d\d-\d\d(?!\S)")
_NO_HEADING = "columns with no heading" + option_hint("--column takes one by its number")
_SPILLS = "It has more cells than the header. Does a name need quotes?"


def read(
    rows: Sequence[Row],
    chosen: Mapping[str, str],
    listing: Listing,
    sheet: str = "",
    progress: Progress = unwatched,
) -> list[Record] | None:
    """The records of every table among the rows, or None if there is no header."""
    if len(rows) > 2 * limits.IMPORT_ROWS:
        raise cells.too_many_rows()
    starts = [at for at, row in enumerate(rows) if columns.is_header(row.cells, chosen)]
    rows, starts = _with_tall_headers_joined(rows, starts)
    if not starts and rows and columns.needs_no_header(chosen):
        starts = [0]
        if any(cell[:1].isdigit() for cell in rows[0].cells):  # It is no header, but an entry.
            width = max(len(row.cells) for row in rows)
            rows = [Row(rows[0].place, [str(n + 1) for n in range(width)]), *rows]
    if not starts:
        return None
    for row in rows[: starts[0]]:
        listing.leave_out("lines above the header", row.place, row.text)
    records = []
    for done, (start, end) in enumerate(pairwise([*starts, len(rows)])):
        body = [row for row in rows[start + 1 : end] if not _is_rule(row)]
        above = rows[start - 1].text if start else ""
        titles = above, sheet
        section = next(filter(keywords.is_not_owned, titles), "")
        section = section or next(filter(keywords.names_a_group, titles), "")
        reader = _TableReader(rows[start], body, chosen, listing, section)
        records += reader.records(
            part_of(progress, done, len(starts)), ends_in_title=end < len(rows)
        )
    return records


def _with_tall_headers_joined(
    rows: Sequence[Row], starts: list[int]
) -> tuple[list[Row], list[int]]:
    """Join headers that span two rows, as where "Owned" stands over "Painted"."""
    joined, joined_starts, headers = list[Row](), list[int](), set(starts)
    for at, row in enumerate(rows):
        if at in headers and at - 1 in headers and not row.after_gap:
            pairs = zip_longest(joined[-1].cells, row.cells, fillvalue="")
            headings = [" ".join(dict.fromkeys(pair)).strip() for pair in pairs]
            joined[-1] = joined[-1]._replace(cells=headings)
            continue
        if at in headers:
            joined_starts.append(len(joined))
        joined.append(row)
    return joined, joined_starts


def settle_blank_copies(records: Sequence[Record], listing: Listing) -> None:
    """Take blank copies as 0, unless every table of the file leaves them all blank."""
    counted = [record for record in records if "copies" in record.cells]
    if counted and not any(record.cells["copies"] for record in counted):
        listing.note("as one copy each, if new", "", "The column for copies is empty.")
        return
    for record in counted:
        place, fields = record.place, record.cells
        if cells.is_blank(fields["copies"]):
            fields["copies"] = "0"
            listing.note(
                "as owning none, since the copies are blank", place, fields.get("name", "")
            )


def offer_headings(rows: Iterable[Row], listing: Listing) -> str:
    """Where no header was found, keep the likeliest row for the player to choose from."""
    widest = max(rows, key=lambda row: len(row.filled), default=None)
    if widest is None:
        return ""
    if len(widest.filled) > 1:
        listing.tables.append(SourceTable(tuple(widest.cells), {}))
    return widest.text


def _is_rule(row: Row) -> bool:
    """Whether a row is only a line of dashes, as under a Markdown header."""
    first = row.cells[0] or row.filled[0]
    return first[0] in "-=:+" and all(_RULE.fullmatch(cell[:200]) for cell in row.filled)


class _TableReader:
    def __init__(
        self,
        header: Row,
        rows: list[Row],
        chosen: Mapping[str, str],
        listing: Listing,
        section: str,
    ) -> None:
        self._rows, self._listing = rows, listing
        self._width = len(header.cells)
        for row in rows:
            row.cells.extend([""] * (self._width - len(row.cells)))
        full = [row.cells for row in rows if not row.is_alone]
        self._columns = Columns(header.cells, full, chosen)
        listing.tables.append(self._columns.table)
        self._columns.require_no_doubt(header.place)
        self._taken = self._columns.taken
        for at, heading in enumerate(header.cells):
            values = [] if heading or at in self._taken.values() else self._columns.values(at)
            if values:
                listing.leave_out(_NO_HEADING, f"column {at + 1}", ", ".join(values[:5]))
        if countable := self._columns.countable():
            advice = f"If {listed(countable, 'or')} has them, head it Copies."
            advice += option_hint("--column copies=HEADING")
            listing.note("as one copy each, if new", "", f"No column is for copies. {advice}")
        self._has_copies = "copies" in self._taken and any(
            self._columns.values(self._taken["copies"])
        )
        self._sorter = RowSorter(self._columns, rows, section, listing)

    def records(self, progress: Progress, ends_in_title: bool) -> list[Record]:
        records = []
        for at, row in enumerate(reporting(self._rows, progress)):
            fields = {field: unguarded(row.cells[column]) for field, column in self._taken.items()}
            is_title = ends_in_title and row is self._rows[-1]
            kind = self._sorter.why_left_out(at, fields, is_title)
            if kind is None:
                records.append(self._record(row, fields))
                continue
            named = kind in keywords.NAMED_UNITS
            self._listing.leave_out(kind, row.place, full_name(fields) if named else row.text)
        return records

    def _record(self, row: Row, fields: dict[str, str]) -> Record:
        if any(row.cells[self._width :]):
            return Record(row.place, fields, _SPILLS)
        if self._columns.prevails and _has_both(fields):
            del fields["points" if self._columns.prevails == "tons" else "tons"]
        elif _has_both(fields):
            return Record(row.place, fields, self._columns.advice_on_both(fields.get("name", "")))
        if "model" in fields or "variant" in fields:
            fields["name"] = full_name(fields)
            for part in ("model", "variant"):
                fields.pop(part, None)
        fault = "" if self._columns.is_export else self._clear_errors(row, fields)
        name = fields.get("name", "")
        if not self._has_copies and _COPIES_IN_NAME.search(name):
            self._listing.note("as one copy, for want of a copies column", row.place, name)
        if "-" in name and _DATE.search(name):
            kind = "with a date in the name, which a spreadsheet may have made of a code like 3-4"
            self._listing.note(kind, row.place, name)
        return Record(row.place, fields, fault)

    def _clear_errors(self, row: Row, fields: dict[str, str]) -> str:
        """Deal with cells such as #N/A, and say why if the row cannot do without one."""
        for field, text in fields.items():
            if not text.startswith(("#", "Err:")) or not _ERROR.fullmatch(text):
                continue
            trouble = "a formula with no stored result" if text == NO_STORED_VALUE else text
            if field in ("name", "points", "tons"):
                return f"The {field} cell has {trouble}. Mend it in the spreadsheet, and save."
            if field == "copies":
                fields[field], kind = "0", "as owning none, since the copies cell has an error"
            else:
                fields[field], kind = "", f"with no {field}, as that cell has an error"
            self._listing.note(kind, row.place, f"{fields['name']} ({trouble})")
        return ""


def _has_both(fields: Mapping[str, str]) -> bool:
    return not (cells.is_blank(fields.get("tons", "")) or cells.is_blank(fields.get("points", "")))
