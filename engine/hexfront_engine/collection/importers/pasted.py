"""Lists with one miniature to a line, as people, army builders and fan indexes write them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hexfront_engine.collection.importers import cells, titles, wording
from hexfront_engine.collection.importers.cells import Record
from hexfront_engine.collection.importers.lines import SEVERAL_COSTS, Line, take_apart
from hexfront_engine.collection.importers.listing import Listing, Progress, reporting
from hexfront_engine.errors import Malformed

_LEADING_NUMBER = re.compile(r"(\d{1,2}) (\D.*)")
_MECH_WEIGHTS = range(10, 205, 5)
_DEAREST_FIGURE = 999


def read(text: str, listing: Listing, progress: Progress) -> list[Record] | None:
    """None if no line has a cost."""
    lines = list(_lines(text, progress))
    if not any(line.cost for line in lines):
        return None
    _take_leading_numbers([line for line in lines if line.cost], listing)
    kinds = titles.sort_out(lines)
    entries = [line for line in lines if line.number not in kinds]
    if not any(line.cost for line in entries):
        return None
    _settle_units(lines, entries, listing)
    _settle_line_totals(lines, kinds, entries, listing)
    has_ids = 2 * sum(line.code is not None for line in entries) > len(entries)
    records, section, is_owned = [], "", True
    for line in lines:
        kind = kinds.get(line.number)
        if kind == wording.TITLES or (kind and wording.names_a_group(line.name)):
            section = line.name if wording.names_a_group(line.name) else ""
        if kind == wording.TITLES or (kind and line.text.startswith("#") and not line.cost):
            is_owned = wording.is_owned_under(line.name, is_owned)
        if not kind and (line.tail.is_disowned or not is_owned):
            kind = wording.NOT_OWNED
        if not kind and line.unit == "tons" and wording.is_other_unit(section):
            kind = wording.OTHER_UNITS
        if not kind:
            records.append(_record(line, has_ids, listing))
            continue
        listing.leave_out(kind, line.place, line.name if kind in wording.NAMED_UNITS else line.text)
    return records


def _lines(text: str, progress: Progress) -> Iterator[Line]:
    after_gap = False
    for number, typed in enumerate(reporting(text.splitlines(), progress), 1):
        is_empty = not typed.strip()
        if not is_empty:
            yield take_apart(number, typed, after_gap)
        after_gap = is_empty


def _take_leading_numbers(lines: Sequence[Line], listing: Listing) -> None:
    """Where most lines start like "2 Scout Car", the number is no part of the name."""
    led = [(line, match) for line in lines if (match := _LEADING_NUMBER.fullmatch(line.name))]
    if len(led) < 2 or 2 * len(led) <= len(lines):
        for line, _ in led:
            listing.note(
                "with a number kept in the name (copies are like 2x)", line.place, line.name
            )
        return
    numbers = [int(match[1]) for _, match in led]
    if all(one < other for one, other in pairwise(numbers)) or any(line.copies for line, _ in led):
        raise Malformed(
            f"The lines start with numbers, as in '{led[0][0].text[:60]}', which could be copies, "
            "ids or just a numbering. Write 2x for copies, #2 for an id, or 2. for a numbering."
        )
    for line, match in led:
        line.copies, line.name = match.groups()
        line.times = int(line.copies)
        line.find_code()
        listing.note("with the leading number as the copies", line.place, line.text)


def _settle_units(lines: Sequence[Line], entries: Sequence[Line], listing: Listing) -> None:
    """A cost that does not say what it is in follows the rest of the list."""
    bare = [line for line in entries if line.cost and not line.unit]
    if not bare:
        return
    units = {line.unit for line in lines if line.unit}
    costs = [line.amount for line in bare]
    could_be_tons = all(cost in _MECH_WEIGHTS for cost in costs)
    if not units and not could_be_tons and max(costs) <= _DEAREST_FIGURE:
        units = {"points"}
    if len(units) != 1 or (units == {"tons"} and not could_be_tons):
        raise Malformed(
            f"In {bare[0].place}, '{bare[0].text[:60]}' does not say whether {bare[0].cost} is "
            "points or tons. Write pts or tons after it. Lines that say neither then follow suit."
        )
    (unit,) = units
    for line in bare:
        line.unit = unit
        line.find_code()
        listing.note(f"with a bare number as {unit}", line.place, line.text)


def _settle_line_totals(
    lines: Sequence[Line], kinds: dict[int, str], entries: Sequence[Line], listing: Listing
) -> None:
    """In "2x Foot 14 pts" the cost is for one copy, unless the list's total shows otherwise."""
    several = [line for line in entries if line.times > 1 and not line.tail.other_costs]
    if not several:
        return
    stated = {titles.amount_spent(line) for line in lines if line.cost and line.number in kinds}
    as_written = sum(line.amount for line in entries)
    multiplied = sum(line.amount * line.times for line in entries)
    if multiplied in stated or any(s.amount % s.times for s in several):
        return
    for line in several:
        kind = "with the cost as that of one copy"
        if as_written in stated:
            line.amount //= line.times
            line.cost = str(line.amount)
            kind = "with the cost shared by the copies, as in the total"
        listing.note(kind, line.place, line.text)


def _record(line: Line, has_ids: bool, listing: Listing) -> Record:
    if not line.cost:
        fault = f"'{line.text[:40]}' is not like: {wording.EXAMPLE}."
        return Record(line.place, {}, f"{fault} If it is no entry, start it with #.")
    fields = {"name": line.name, line.unit: line.cost, "faction": line.tail.faction}
    fields["copies"] = "0" if line.ticked is False else line.copies
    if line.tail.unique:
        fields["unique"] = "yes"
    if has_ids and line.code:
        fields["id"], fields["name"] = line.code
    if line.ticked is False:
        listing.note("as owning none, since the box is not ticked", line.place, line.name)
    if line.doubt:
        listing.note(f"{line.doubt} (# leaves a line out)", line.place, line.text)
    if line.tail.remark:
        listing.leave_out("words after a cost", line.place, line.tail.remark)
    if line.hints_at_sum and wording.may_be_total(line.name):
        listing.note(
            "as entries, though named like totals, being no sum of the lines above",
            line.place,
            line.name,
        )
    fault = line.fault or _take_second_cost(line, fields)
    return Record(line.place, fields, fault)


def _take_second_cost(line: Line, fields: dict[str, str]) -> str:
    """A line may give the cost of one copy and of all. Any other second cost is a fault."""
    for unit, text in line.tail.other_costs:
        if unit != line.unit:
            return f"{line.name} has both points (a figure) and tons (a 'Mech). Take one away."
        one, all_copies = sorted((line.amount, cells.number(unit, text) or 0))
        if one * line.times != all_copies or len(line.tail.other_costs) > 1:
            return SEVERAL_COSTS
        fields[unit] = str(one)
    return ""
