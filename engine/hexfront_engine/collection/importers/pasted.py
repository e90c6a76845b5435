"""Lists with one miniature to a line. No line refuses the list: any that is not read is named."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hexfront_engine import limits
from hexfront_engine.collection.importers import cells, keywords
from hexfront_engine.collection.importers.lines import Line, take_apart
from hexfront_engine.collection.importers.listing import Listing, Progress, Remark, reporting
from hexfront_engine.collection.importers.totals import RunningTotals
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.errors import Malformed

_LEADING_NUMBER = re.compile(r"(\d{1,2}) (\D.*)")
_ROUND = 50
"""Games are played at multiples of this many points."""


def read(text: str, listing: Listing, progress: Progress) -> None:
    lines = list(_lines(text, progress))
    kinds = {line.number: kind for line in lines if (kind := _kind_by_its_words(line))}
    costed = [line for line in lines if line.number not in kinds]
    if len(costed) > limits.IMPORT_ROWS:
        raise cells.too_many_rows()
    _take_leading_numbers(costed, listing)
    bare = _settle_units(lines)
    by_unit = [[line for line in costed if line.unit == unit] for unit in ("points", "tons")]
    kinds |= {line.number: keywords.TOTALS for each in by_unit for line in _totals_among(each)}
    totals = {line.amount for line in lines if kinds.get(line.number) == keywords.TOTALS}
    for each in by_unit:
        others = [line for line in each if line.number not in kinds]
        kinds |= {line.number: keywords.TITLES for line in _titles_among(others, totals)}
    entries = [line for line in lines if line.number not in kinds]
    _share_costs(entries, totals, listing)
    has_ids = 2 * sum(line.id_and_name is not None for line in entries) > len(entries)
    listing.is_lines = True
    for line, kind in _with_sections(lines, kinds):
        entry = _entry(line, has_ids) if kind in (None, keywords.TITLES) else None
        if kind or not entry:
            said = line.name if kind in keywords.NAMED_UNITS else line.text
            listing.left_out.append(Remark(kind or keywords.BAD_COST, line.place, said, entry))
            continue
        listing.entries.append(entry)
        if line.number in bare:
            listing.note(f"with a bare number as {line.unit}", line.place, line.text)
        if line.copies == 0:
            listing.note("as owning none", line.place, line.text)
        if line.rest:
            listing.leave_out("words after a cost", line.place, line.rest)


def _lines(text: str, progress: Progress) -> Iterator[Line]:
    after_gap = False
    for number, typed in enumerate(reporting(text.splitlines(), progress), 1):
        if typed.strip():
            yield take_apart(number, typed, after_gap)
        after_gap = not typed.strip()


def _kind_by_its_words(line: Line) -> str | None:
    """Return why a line is left out, if that shows without a look at the others."""
    if line.text.startswith(("#", "//")) and not (line.cost and line.id_and_name):
        return keywords.COMMENTS
    if not line.cost:
        return keywords.NO_COST
    if keywords.is_total(line.name) or keywords.is_only_a_label(line.name):
        return keywords.TOTALS
    names_an_army = keywords.names_an_army(line.name) or keywords.names_an_army(line.rest)
    is_title = names_an_army or keywords.is_framed(line.text) or "/" in line.cost
    return keywords.TITLES if is_title and line.copies is None else None


def _totals_among(lines: Sequence[Line]) -> Iterator[Line]:
    """Find the lines that are named like totals, and add up those above them."""
    running = RunningTotals()
    for line in lines:
        if keywords.may_sum_up(line.name) and running.explain(line.amount):
            yield line
        else:
            running.add(line.amount, line.copies or 1)


def _titles_among(lines: Sequence[Line], totals: set[int]) -> Iterator[Line]:
    """Find the headings that add up their sections, and a first line that adds up the list."""
    entries, section = list[Line](), list[Line]()
    for line in reversed(lines):
        is_outdented = bool(section) and section[-1].indent > line.indent
        is_set_off = is_outdented or keywords.names_a_group(line.name)
        is_heading = is_set_off and line.amount in _sums(section)
        is_title = line is lines[0] and bool(entries) and _is_title(lines, entries, totals)
        if line.copies is None and (is_heading or is_title):
            yield line
            section = []
        else:
            entries.append(line)
            section.append(line)
            if line.after_gap:
                section = []


def _is_title(lines: Sequence[Line], entries: Sequence[Line], totals: set[int]) -> bool:
    """Whether the first line is set off from the rest, and is their sum or a budget for them."""
    first, second, *others = lines
    sums, is_double_spaced = _sums(entries), others and all(line.after_gap for line in others)
    has_gap = second.after_gap and not is_double_spaced
    is_set_off = has_gap or entries[-1].indent > first.indent or not totals.isdisjoint(sums)
    is_budget = first.amount % _ROUND == 0 and first.amount > min(sums) and len(entries) > 1
    return is_set_off and not first.id_and_name and (first.amount in sums or is_budget)


def _sums(lines: Sequence[Line]) -> tuple[int, int]:
    """Add up the costs as they are written, and with each copy counted."""
    return (
        sum(line.amount for line in lines),
        sum(line.amount * (line.copies or 1) for line in lines),
    )


def _take_leading_numbers(lines: Sequence[Line], listing: Listing) -> None:
    """Where most lines start like "2 Scout Car", and not by counting up, that is the copies."""
    led = [(line, match) for line in lines if (match := _LEADING_NUMBER.fullmatch(line.name))]
    counts_up = all(int(one[1]) < int(other[1]) for (_, one), (_, other) in pairwise(led))
    for line, match in led:
        if counts_up or 2 * len(led) <= len(lines) or line.copies is not None:
            listing.note("with a number in the name (copies are like 2x)", line.place, line.name)
        else:
            line.copies, line.name = int(match[1]), match[2]
            listing.note("with the leading number as the copies", line.place, line.text)


def _settle_units(lines: Sequence[Line]) -> set[int]:
    """Take a bare number as points, or as tons in a list of only those. Return its lines."""
    unit = "tons" if {line.unit for line in lines if line.unit} == {"tons"} else "points"
    bare = [line for line in lines if line.cost and not line.unit]
    for line in bare:
        line.unit = unit
    return {line.number for line in bare}


def _share_costs(entries: Sequence[Line], totals: set[int], listing: Listing) -> None:
    """In "2x Foot 14 pts" the cost is for one copy, unless the list's total shows otherwise."""
    several = [(line, line.copies) for line in entries if line.copies and line.copies > 1]
    as_written, multiplied = _sums(entries)
    if multiplied in totals or any(line.amount % copies for line, copies in several):
        return
    for line, copies in several:
        if as_written in totals:
            line.cost = str(line.amount // copies)
            listing.note(
                "with the cost shared by the copies, as in the total", line.place, line.text
            )
        else:
            listing.note("with the cost as that of one copy", line.place, line.text)


def _with_sections(
    lines: Sequence[Line], kinds: dict[int, str]
) -> Iterator[tuple[Line, str | None]]:
    """Also leave out what stands under a heading such as Wish list or, with tons, Vehicles."""
    section, is_owned = "", True
    for line in lines:
        kind = kinds.get(line.number)
        is_heading = kind in (keywords.NO_COST, keywords.TITLES) or line.text.startswith("##")
        if kind and is_heading:
            section, is_owned = line.name, keywords.is_owned_under(line.name, is_owned)
        elif not kind and (
            not is_owned or any(map(keywords.is_not_owned, (line.faction, line.rest)))
        ):
            kind = keywords.NOT_OWNED
        elif (
            line.unit == "tons"
            and keywords.names_a_group(section)
            and keywords.is_other_unit(section)
        ):
            kind = kind or keywords.OTHER_UNITS
        yield line, kind


def _entry(line: Line, has_ids: bool) -> Miniature | None:
    cost = str(line.amount) if "/" not in line.cost else ""
    fields = {"name": line.name, line.unit: cost, "faction": line.faction}
    fields["copies"] = "" if line.copies is None else str(line.copies)
    fields["unique"] = "yes" if line.unique else ""
    if has_ids and line.id_and_name:
        fields["id"], fields["name"] = line.id_and_name
    try:
        return cells.miniature(fields)
    except Malformed:
        return None
