"""Which rows of a table are no entries: totals, headings, notes and other kinds of unit."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hexfront_engine.collection.importers import cells, headings, keywords
from hexfront_engine.collection.importers.columns import Columns
from hexfront_engine.collection.importers.listing import Listing
from hexfront_engine.collection.importers.totals import RunningTotals

Fields = Mapping[str, str]

_LONGEST_SECTION = 500


class Row(NamedTuple):
    place: str
    cells: list[str]
    """The cells, without outer spaces. At least one is filled."""
    after_gap: bool = False

    @property
    def filled(self) -> list[str]:
        """The distinct filled cells, so that a merged cell appears once."""
        return list(dict.fromkeys(filter(None, self.cells)))

    @property
    def text(self) -> str:
        return ", ".join(self.filled)

    @property
    def is_alone(self) -> bool:
        """Whether it has only one cell, merged or not."""
        first = self.cells[0] or self.filled[0]
        return self.cells.count(first) + self.cells.count("") == len(self.cells)


def full_name(fields: Fields) -> str:
    """The name with its model and variant, unless it has them already as whole words."""
    name = fields.get("name", "")
    for part in (fields.get("model", ""), fields.get("variant", "")):
        if name and not cells.is_blank(part) and f" {part} " not in f" {name} ":
            name = f"{name} {part}"
    return name


class RowSorter:
    """Classifies a table's rows. Ask about them in order, since each depends on those above."""

    def __init__(
        self, columns: Columns, rows: Sequence[Row], section: str, listing: Listing
    ) -> None:
        self._columns, self._rows, self._listing = columns, rows, listing
        self._is_wish_list = keywords.is_not_owned(section)
        self._is_owned = True
        """Whether the latest heading is of things that are owned."""
        self._section = section
        """The latest heading, if it names a kind of unit."""
        self._is_wide = all(
            len(row.cells) - row.cells.count("") > 2 for row in rows if not row.is_alone
        ) and not all(row.is_alone for row in rows)
        self._totals, self._after_total = RunningTotals(), False
        self._groups = set[str]()
        """The factions, types and headings so far, which a subtotal may be named for."""

    def why_left_out(self, at: int, fields: Fields, is_title: bool) -> str | None:
        """`is_title` is for the row just above the next table's header."""
        if self._columns.is_export:
            return None
        cost = _cost(fields)
        kind = self._kind(at, fields, cost, is_title)
        self._after_total = kind == keywords.TOTALS
        if kind in (None, keywords.OTHER_UNITS, keywords.NOT_OWNED):
            self._totals.add(cost or 0, _copies(fields))
            self._groups.update((fields.get("faction", "").lower(), fields.get("type", "").lower()))
        return kind

    def _kind(self, at: int, fields: Fields, cost: int | None, is_title: bool) -> str | None:
        row, name = self._rows[at], fields.get("name", "")
        if self._is_total(row, fields, cost) or self._is_group_total(at, fields, cost):
            return keywords.TOTALS
        if cost is None and row.is_alone:
            return self._kind_of_lone_cell(row, name, is_title)
        if not name and not cost:
            has_bad_cost = cost is None and (fields.get("points") or fields.get("tons"))
            return None if has_bad_cost else "rows with no name and no cost"
        statuses = (row.cells[at] for at in self._columns.statuses)
        if self._is_wish_list or not self._is_owned or any(map(keywords.is_not_owned, statuses)):
            return keywords.NOT_OWNED
        return keywords.OTHER_UNITS if self._is_other_unit(row, fields) else None

    def _is_total(self, row: Row, fields: Fields, cost: int | None) -> bool:
        name = fields.get("name", "")
        if not name or name.isdigit():
            if any(map(keywords.may_be_total, row.filled)):
                return True
            if name or not cost or cost == self._totals.latest:
                return False
            return self._totals.explain(cost)
        is_set_apart = self._after_total or (row.after_gap and row is self._rows[-1])
        if keywords.is_statistic(name, is_set_apart) and not fields.get("id"):
            return True
        if not keywords.may_sum_up(name):
            return False
        words = headings.plain(name).split()
        of_what = {" ".join(words[1:]), " ".join(words[:-1])} - {""}
        if keywords.is_total(name) or self._groups & of_what:
            return True
        if fields.get("id"):
            return False
        if cost is None or self._totals.explain(cost):
            return True
        kind = "as entries, though named like totals, being no sum of the rows above"
        self._listing.note(kind, row.place, name)
        return False

    def _is_group_total(self, at: int, fields: Fields, cost: int | None) -> bool:
        """Whether a row named like "Infantry" or "Reds" sums the rows above or under it."""
        name = fields.get("name", "")
        if not name or not cost or not (name.lower() in self._groups or keywords.is_plural(name)):
            return False
        has_details = any(fields.get(field) for field in ("id", "faction", "type", "rank"))
        if has_details or (at and name == self._rows[at - 1].cells[self._columns.taken["name"]]):
            return False
        costs = with_copies = 0
        for row in self._rows[at + 1 : at + _LONGEST_SECTION]:
            below = {field: row.cells[column] for field, column in self._columns.taken.items()}
            if keywords.is_plural(below["name"]) or keywords.may_be_total(below["name"]):
                break
            costs += _cost(below) or 0
            with_copies += (_cost(below) or 0) * _copies(below)
        return cost in (costs, with_copies) or self._totals.explain(cost)

    def _kind_of_lone_cell(self, row: Row, name: str, is_title: bool) -> str | None:
        """Classify a row of one cell: a heading, a note, or None for an entry with no cost."""
        text = row.filled[0]
        if text.startswith(("#", "//")):
            return keywords.COMMENTS
        is_merged = row.cells.count(text) > 1
        is_set_apart = row.after_gap or self._after_total or is_merged or is_title
        is_marked = keywords.names_a_group(text) or keywords.is_decorated(text)
        if not name or is_set_apart or is_marked or self._is_wide or keywords.is_not_owned(text):
            self._is_owned = keywords.is_owned_under(text, self._is_owned)
            self._section = text if keywords.names_a_group(text) else ""
            self._groups.add(text.lower())
            return "headings and notes, with no cost"
        return None

    def _is_other_unit(self, row: Row, fields: Fields) -> bool:
        """A figure may be of any type, but only a 'Mech is kept by its tons."""
        columns = self._columns
        is_figure = fields.get("points") and not (columns.prevails == "tons" and fields.get("tons"))
        if "tons" not in fields or is_figure:
            return False
        if not all(keywords.could_be_mech(row.cells[at]) for at in columns.unit_types):
            return True
        types = [fields.get("type", ""), *(row.cells[at] for at in columns.candidates["type"])]
        return any(map(keywords.is_other_unit, types if any(types) else [self._section]))


def _cost(fields: Fields) -> int | None:
    points = cells.number("points", fields.get("points", ""))
    return cells.number("tons", fields.get("tons", "")) if points is None else points


def _copies(fields: Fields) -> int:
    copies = cells.number("copies", fields.get("copies", ""))
    return 1 if copies is None else copies
