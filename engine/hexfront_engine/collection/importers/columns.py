"""Which column of a table is taken for what. What a header leaves open, its values may settle."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from hexfront_engine import limits
from hexfront_engine.collection import miniature
from hexfront_engine.collection.importers import cells, headings, keywords
from hexfront_engine.collection.importers.listing import SourceTable
from hexfront_engine.errors import Malformed
from hexfront_engine.text import option_hint

_COSTS = ("points", "tons")
_MANY_COPIES = 30
_AN_ID = re.compile(r"0\d+|[A-Za-z]{1,4}-?\d{2,}[a-z]?")
_VAGUE = {"cost", "pv", "weight", "wt"}
"""Headings that mean one thing in a Dark Age list, and another in a BattleTech list."""


def is_header(row: Sequence[str], chosen: Mapping[str, str]) -> bool:
    """Whether a row has a heading for the name, and one for points or tons."""
    if len(row) - row.count("") < 2:
        return False
    # An entry has a number, unless its cost is wrong. A header may have a year.
    if any(cell.isdigit() and len(cell) != 4 for cell in row):
        return False
    fields = {field for cell in row if cell for field in headings.meanings(cell)}
    if chosen:
        titled = any(headings.meanings(cell) for cell in row if cell)
        for field, wanted in chosen.items():
            if headings.find(wanted, row) is not None and (titled or not wanted.isdigit()):
                fields.add(field)
    return "name" in fields and not fields.isdisjoint(_COSTS)


def needs_no_header(chosen: Mapping[str, str]) -> bool:
    numbered = {field for field, wanted in chosen.items() if wanted.isdigit()}
    return "name" in numbered and not numbered.isdisjoint(_COSTS)


class Columns:
    def __init__(
        self, header: Sequence[str], rows: Sequence[Sequence[str]], chosen: Mapping[str, str]
    ) -> None:
        """Every row is at least as long as the header."""
        self.header, self._rows = header, rows
        self.taken: dict[str, int] = {}
        self.doubts: list[str] = []
        """What the player must settle before the table can be read."""
        self.prevails: str | None = None
        """Which of points and tons is used for a row that has both."""
        self.is_export = [headings.plain(cell) for cell in header] == [*miniature.FIELDS]
        """In an export every row is an entry, even one called Total."""
        self._settled = {field for field, wanted in chosen.items() if not wanted}
        for field, wanted in chosen.items():
            if (at := headings.find(wanted, header)) is not None:
                self.taken[field] = at
                self._settled.add(field)
        self.candidates = self._candidates()
        for field in headings.FIELDS:
            if field not in self._settled:
                self._take_likeliest(field)
        if "name" not in self.taken:
            self.doubts.append(
                "has no column left for the name. Head one "
                f"Name.{option_hint('--column name=HEADING')}"
            )
        self._settle_costs()
        self._find_numbered_ids()
        self._check_copies()

    @property
    def table(self) -> SourceTable:
        return SourceTable(tuple(self.header), self.taken)

    def require_no_doubt(self, place: str) -> None:
        if self.doubts:
            raise Malformed(f"The header in {place} {' It also '.join(self.doubts)}")

    def advice_on_both(self, name: str) -> str:
        points, tons = (_option(field, self.header[self.taken[field]]) for field in _COSTS)
        return (
            f"{name[:60]} has both points and tons. Take one "
            f"out.{option_hint(f'{points} or {tons}')}"
        )

    @cached_property
    def unit_types(self) -> list[int]:
        """The columns that call some row a 'Mech, and so say what the others are too."""
        return [at for at in self.candidates["type"] if any(map(keywords.is_mech, self.values(at)))]

    @cached_property
    def statuses(self) -> list[int]:
        """The columns that may say "Wanted" or "Sold" of a row."""
        return [at for at, heading in enumerate(self.header) if headings.is_status(heading)]

    def countable(self) -> list[str]:
        """With no column for copies, the unused headings that are over only numbers or ticks."""
        if "copies" in self.taken or "copies" in self._settled:
            return []
        return [
            f"'{heading[:40]}'"
            for at, heading in enumerate(self.header)
            if heading and at not in self.taken.values() and self._has_small_counts(at)
        ]

    def _has_small_counts(self, at: int) -> bool:
        numbers = {cells.number("copies", value) for value in self.values(at) if value != "-"}
        return bool(numbers) and all(n is not None and n <= _MANY_COPIES for n in numbers)

    def values(self, at: int) -> list[str]:
        return [row[at] for row in self._rows if row[at]]

    def _candidates(self) -> dict[str, list[int]]:
        """For each field, the columns that could be it, the likeliest first."""
        ranked = defaultdict[str, list[tuple[int, int]]](list)
        for at, heading in enumerate(self.header):
            for field, meaning in headings.meanings(heading).items():
                ranked[field].append((meaning.rank, at))
        return defaultdict(list, {f: [at for _, at in sorted(ats)] for f, ats in ranked.items()})

    def _take_likeliest(self, field: str) -> None:
        free = [at for at in self.candidates[field] if at not in self.taken.values()]
        if field in (*_COSTS, "copies"):
            free = [at for at in free if self.values(at)] or free
        if not free:
            return
        best = self.taken[field] = free[0]
        for rival in free[1:]:
            heading = headings.plain(self.header[best])
            is_twin = heading == headings.plain(self.header[rival]) and not self._is_megameks()
            if is_twin and any(row[best] != row[rival] for row in self._rows):
                self.doubts.append(
                    f"has two columns called '{heading}'. Rename one."
                    + option_hint(f"--column {field}={best + 1}")
                )
            elif field == "copies" and not self._agree_on_copies(best, rival):
                self._doubt_between(field, best, rival)

    def _is_megameks(self) -> bool:
        """Whether this is MegaMek's Units.txt, whose second Chassis column is the frame's maker."""
        return "MUL ID" in self.header or "Combined" in self.header

    def _agree_on_copies(self, one: int, other: int) -> bool:
        """A column of ticks agrees with numbers that are there exactly where it is ticked."""
        for row in self._rows:
            first, second = (cells.number("copies", row[at]) or 0 for at in (one, other))
            is_tick = row[other].lower() in cells.YES
            if first != second and not (is_tick and first):
                return False
        return True

    def _doubt_between(self, field: str, one: int, other: int) -> None:
        first, second = self.header[one], self.header[other]
        self.doubts.append(
            f"has both '{first}' and '{second}', which differ. Keep the one that has the {field}."
            + option_hint(f"{_option(field, first)} or {_option(field, second)}")
        )

    def _is_vague(self, field: str) -> bool:
        if field in self._settled:
            return False
        return headings.meanings(self.header[self.taken[field]])[field].usual in _VAGUE

    def _settle_costs(self) -> None:
        if "tons" in self.taken and "points" in self.taken and self._is_vague("tons"):
            weights = self.values(self.taken["tons"])
            if not any(weight[0].isdigit() for weight in weights):  # Classes, such as Light.
                del self.taken["tons"]
        if "points" not in self.taken:
            return
        cost = self.header[self.taken["points"]]
        if "tons" not in self.taken:
            self._check_lone_points(cost)
        elif self._settled.issuperset(_COSTS):
            return
        elif not self._settled.isdisjoint(_COSTS):
            self.prevails = "points" if "points" in self._settled else "tons"
            yields = "tons" if self.prevails == "points" else "points"
            if self._is_vague(yields):
                del self.taken[yields]
        elif self._is_vague("points"):
            self._settle_cost_beside_tons(cost)

    def _check_lone_points(self, cost: str) -> None:
        if "points" in self._settled:
            return
        if headings.plain(cost) == "cost" and self.candidates["bv"]:
            self.doubts.append(
                f"has a BV, so '{cost}' is in C-bills, and a 'Mech needs tons. Add a column "
                f"for them or, if these are figures, head it Points."
                + option_hint(_option("points", cost))
            )
        elif "total" in headings.plain(cost).split() and "copies" in self.taken:
            self.doubts.append(
                f"has '{cost}', which may be for all copies together. Add a column with the "
                f"points of one or, if that is what it has, head it Points."
                + option_hint(_option("points", cost))
            )

    def _settle_cost_beside_tons(self, cost: str) -> None:
        weight = self.header[self.taken["tons"]]
        costs = self.values(self.taken["points"])
        if not costs or self._is_battletech(costs):
            del self.taken["points"]
        elif not self._is_vague("tons"):
            self.prevails = "tons"
            if all(row[self.taken["tons"]] for row in self._rows):
                del self.taken["points"]
        else:
            self.doubts.append(
                f"has both '{cost}' and '{weight}', so these could be figures or 'Mechs. "
                "Head the one that counts Points or Tons, and take the other out."
                + option_hint(f"{_option('points', cost)} or {_option('tons', weight)}")
            )

    def _is_battletech(self, costs: Sequence[str]) -> bool:
        types = {value for at in self.candidates["type"] for value in self.values(at)}
        if self.candidates["bv"] or any(map(keywords.is_battletech, types)):
            return True
        points = [cells.number("points", cost) for cost in costs]
        in_c_bills = all(value is None or value > limits.POINTS for value in points)
        has_unit_type = "unit type" in map(headings.plain, self.header)
        return (in_c_bills or has_unit_type) and any(map(keywords.is_mech, types))

    def _find_numbered_ids(self) -> None:
        """Take a column such as "No." for the ids if it has values like 007 or X12."""
        if "id" in self.taken or "id" in self._settled:
            return
        for at, heading in enumerate(self.header):
            is_free = headings.is_just_a_number(heading) and at not in self.taken.values()
            if is_free and any(map(_AN_ID.fullmatch, self.values(at))):
                self.taken.setdefault("id", at)

    def _check_copies(self) -> None:
        if "copies" in self.taken:
            marks = {value.lower() for value in self.values(self.taken["copies"])}
            if marks & cells.TICKS and marks & {"x", "×"}:
                self.doubts.append(
                    f"has '{self.header[self.taken['copies']]}' over both ticks and crosses, "
                    "and a cross could mean yes or no. Write 1 or 0 for the crosses."
                )
        elif "copies" not in self._settled:
            for at, heading in enumerate(self.header):
                if at not in self.taken.values() and self._could_be_copies(at):
                    self.doubts.append(
                        f"has '{heading}', which could be the copies owned. Head it Copies if "
                        "it is, "
                        "or take it out if not."
                        + option_hint(
                            f"{_option('copies', heading)} if it is, or --column copies= if not"
                        )
                    )

    def _could_be_copies(self, at: int) -> bool:
        heading = self.header[at]
        if not (headings.could_be_copies(heading) or headings.is_just_a_number(heading)):
            return False
        values = self.values(at)
        numbers = [cells.number("copies", value) for value in values]
        if not values or None in numbers:
            return False
        if headings.could_be_copies(heading):
            return True
        leads = at < self.taken.get("name", 0)
        return not (leads and len(set(numbers)) == len(numbers))


def _option(field: str, heading: str) -> str:
    choice = f"{field}={heading}"
    return f"--column {choice}" if heading.isalnum() else f'--column "{choice}"'
