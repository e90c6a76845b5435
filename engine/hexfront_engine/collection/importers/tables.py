"""Rows under a header, from a text file or from a sheet."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from hexfront_engine.collection.export import unguarded
from hexfront_engine.collection.importers import cells, columns, headings, wording
from hexfront_engine.collection.importers.cells import Record
from hexfront_engine.collection.importers.columns import Columns
from hexfront_engine.collection.importers.listing import Listing, Table
from hexfront_engine.collection.importers.totals import RunningTotals

NEEDS_A_HEADER = (
    "A table needs a header row with a name column and one for points or tons. Name other "
    "headings with --column name=HEADING and --column points=HEADING or tons=HEADING, "
    "or give the columns' numbers if there is no header."
)
NO_STORED_VALUE = "#FORMULA!"
"""Stands for a formula whose result the file does not hold."""

_ERROR = re.compile(r"#(?:[A-Z/0_]{3,12}[!?]|N/A|NV|GETTING_DATA)|Err:\d{3}")
_RULE = re.compile(r"[-=:+| ]*[-=]{2}[-=:+| ]*|:?-:?")
_SPILLS = "It has more cells than the header. Does a name need quotes?"


class Row(NamedTuple):
    place: str
    cells: list[str]
    """Without outer spaces. At least one is filled."""
    after_gap: bool = False

    @property
    def filled(self) -> list[str]:
        """A merged cell, which fills its range, is here once."""
        return list(dict.fromkeys(filter(None, self.cells)))

    @property
    def text(self) -> str:
        return ", ".join(self.filled)


def read(
    rows: Sequence[Row], chosen: Mapping[str, str], listing: Listing, sheet: str = ""
) -> list[Record] | None:
    """The records of every table among the rows, or None if there is no header."""
    starts = [at for at, row in enumerate(rows) if is_header(row.cells, chosen)]
    if not starts and rows and columns.needs_no_header(chosen):
        width = max(len(row.cells) for row in rows)
        rows, starts = [Row(rows[0].place, [str(n + 1) for n in range(width)]), *rows], [0]
    if not starts:
        return None
    for row in rows[: starts[0]]:
        listing.leave_out("lines above the header", row.place, row.text)
    records = []
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        body = [row for row in rows[start + 1 : end] if not _is_rule(row)]
        above = rows[start - 1].text if start else ""
        section = above if wording.names_a_group(above) else sheet
        reader = _TableReader(rows[start], body, chosen, listing, section)
        records += reader.records(ends_in_title=end < len(rows))
    return records


def is_header(row: Sequence[str], chosen: Mapping[str, str]) -> bool:
    # An entry has a number, unless its cost is wrong. A header may have a year or two.
    if any(cell[:1].isdigit() and not cell.startswith(("19", "20", "30")) for cell in row):
        return False
    numbers = [cell for cell in row if cell[:1].isdigit()]
    return all(len(number) >= 4 for number in numbers) and columns.is_header(row, chosen)


def offer_headings(rows: Iterable[Row], listing: Listing) -> str:
    """Where no header was found, keep the likeliest row for the player to choose from."""
    widest = max(rows, key=lambda row: len(row.filled), default=None)
    if widest is None:
        return ""
    if len(widest.filled) > 1:
        listing.tables.append(Table(tuple(widest.cells), {}))
    return widest.text


def _is_rule(row: Row) -> bool:
    """The dashes under a header are a part of it."""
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
        self._rows, self._listing, self._section = rows, listing, section
        self._width = len(header.cells)
        for row in rows:
            row.cells.extend([""] * (self._width - len(row.cells)))
        full = [row.cells for row in rows if not _is_alone(row)]
        self._columns = Columns(header.cells, full, chosen)
        listing.tables.append(self._columns.table)
        self._columns.require_no_doubt(header.place)
        self._taken = self._columns.taken
        self._is_wide = bool(full) and all(len(row) - row.count("") > 2 for row in full)
        self._counts_copies = "copies" in self._taken and any(
            row[self._taken["copies"]] and not any(map(wording.may_be_total, row)) for row in full
        )
        self._passed_over = [
            (field, at)
            for field in ("points", "tons")
            for at in self._columns.candidates[field]
            if at != self._taken.get(field)
        ]
        self._totals, self._groups, self._after_total = RunningTotals(), set[str](), False

    def records(self, ends_in_title: bool) -> list[Record]:
        records = []
        for row in self._rows:
            fields = {field: unguarded(row.cells[at]) for field, at in self._taken.items()}
            is_title = ends_in_title and row is self._rows[-1]
            kind = None if self._columns.is_export else self._why_left_out(row, fields, is_title)
            self._after_total = kind == wording.TOTALS
            if kind is None:
                records.append(self._record(row, fields))
                continue
            named = kind == wording.OTHER_UNITS
            self._listing.leave_out(kind, row.place, _full_name(fields) if named else row.text)
            if kind == wording.TOTALS:
                cells.add_misreading(self._listing, fields, None)
        return records

    def _why_left_out(self, row: Row, fields: dict[str, str], is_title: bool) -> str | None:
        name, cost = fields.get("name", ""), _cost(fields)
        if self._is_total(row, fields):
            return wording.TOTALS
        if cost is None and _is_alone(row):
            return self._why_alone(row, name, is_title)
        if not name and not cost and not _full_name(fields):
            has_bad_cost = cost is None and (fields.get("points") or fields.get("tons"))
            return None if has_bad_cost else "rows with no name and no cost"
        if "tons" in self._taken and (fields["tons"] or not fields.get("points")):
            types = [row.cells[at] for at in self._columns.candidates["type"]]
            types = [*filter(None, [fields.get("type"), *types])] or [self._section]
            is_figure = fields.get("points") and self._columns.prevails != "tons"
            if not is_figure and any(map(wording.is_other_unit, types)):
                return wording.OTHER_UNITS
        return None

    def _is_total(self, row: Row, fields: dict[str, str]) -> bool:
        name, cost = fields.get("name", ""), _cost(fields)
        if not name or name.isdigit():
            if any(map(wording.may_be_total, row.filled)):
                return True
            if name or not cost or cost == self._totals.latest:
                return False
            return self._totals.explain(cost)
        if not wording.may_be_total(name):
            return False
        if wording.is_total(name) or self._groups.intersection(_without_total(name)):
            return True
        if fields.get("id"):
            return False
        if cost is None or self._totals.explain(cost):
            return True
        self._listing.note(
            "as entries, though named like totals, being no sum of the rows above", row.place, name
        )
        return False

    def _why_alone(self, row: Row, name: str, is_title: bool) -> str | None:
        """A row with one cell is a heading or a note, unless it is an entry that lacks its cost."""
        text = row.filled[0]
        if text.startswith(("#", "//")):
            return wording.COMMENTS
        is_merged = row.cells.count(text) > 1
        is_set_apart = row.after_gap or self._after_total or is_merged or is_title
        is_marked = wording.names_a_group(text) or wording.is_decorated(text)
        if not name or is_set_apart or is_marked or self._is_wide:
            self._section = text if wording.names_a_group(text) else ""
            self._groups.add(text.lower())
            return "headings and notes, with no cost"
        return None

    def _record(self, row: Row, fields: dict[str, str]) -> Record:
        if any(row.cells[self._width :]):
            return Record(row.place, fields, _SPILLS)
        earlier = self._earlier(row, fields)
        if self._columns.prevails and _has_both(fields):
            del fields["points" if self._columns.prevails == "tons" else "tons"]
        elif _has_both(fields):
            return Record(row.place, fields, self._columns.advice_on_both(fields.get("name", "")))
        if "model" in fields or "variant" in fields:
            fields["name"] = _full_name(fields)
            for part in ("model", "variant"):
                fields.pop(part, None)
        fault = "" if self._columns.is_export else self._clear_errors(row, fields)
        if self._counts_copies and cells.is_blank(fields["copies"]):
            fields["copies"] = "0"
            self._listing.note(
                "as owning none, since the copies are blank", row.place, fields["name"]
            )
        copies = cells.number("copies", fields.get("copies", ""))
        self._totals.add(_cost(fields) or 0, 1 if copies is None else copies)
        self._groups.update((fields.get("faction", "").lower(), fields.get("type", "").lower()))
        return Record(row.place, fields, fault, earlier)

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

    def _earlier(self, row: Row, fields: dict[str, str]) -> list[dict[str, str]]:
        """Release 0.1 dropped some models, and knew fewer headings for a cost."""
        model = fields.get("variant", fields.get("model"))
        if model is None and not self._passed_over and not _has_both(fields):
            return []
        name = fields.get("name", "")
        costs = [(field, fields[field]) for field in ("points", "tons") if fields.get(field)]
        costs += [(field, row.cells[at]) for field, at in self._passed_over]
        with_model = name if name.endswith(model or "") else f"{name} {model}"
        return [{"name": with_model if f == "tons" else name, f: cost} for f, cost in costs]


def _is_alone(row: Row) -> bool:
    first = row.cells[0] or row.filled[0]
    return row.cells.count(first) + row.cells.count("") == len(row.cells)


def _has_both(fields: Mapping[str, str]) -> bool:
    return not (cells.is_blank(fields.get("tons", "")) or cells.is_blank(fields.get("points", "")))


def _cost(fields: Mapping[str, str]) -> int | None:
    points = cells.number("points", fields.get("points", ""))
    return cells.number("tons", fields.get("tons", "")) if points is None else points


def _without_total(name: str) -> list[str]:
    """What a total could be the total of."""
    words = headings.plain(name).split()
    return [" ".join(words[1:]), " ".join(words[:-1])]


def _full_name(fields: Mapping[str, str]) -> str:
    """The name with its model and variant, unless it has them already as whole words."""
    name = fields.get("name", "")
    for part in (fields.get("model", ""), fields.get("variant", "")):
        if name and not cells.is_blank(part) and f" {part} " not in f" {name} ":
            name = f"{name} {part}"
    return name
