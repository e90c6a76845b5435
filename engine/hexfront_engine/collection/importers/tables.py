"""Lists with a header row: reading them as people keep them, and writing one."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from hexfront_engine.collection.importers import cells
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.errors import Malformed

Row = tuple[str, Sequence[str]]
"""Its place in the file, and its cells."""

# Where a file has two headings for one field, the earlier one here is used.
HEADINGS = {
    field: headings.split(", ")
    for field, headings in {
        "name": "name, unit name, figure name, mech name, chassis, unit, figure, miniature, "
        "mech, model",
        "points": "points, pts, point value, point cost, points cost, point, pt, cost",
        "tons": "tons, tonnage, tonnes, ton, mass, weight",
        "copies": "copies, qty, quantity, owned, qty owned, quantity owned, count, have, amount",
        "id": "id, figure id, unit id, collector number, collector no, code",
        "faction": "faction, house, affiliation",
        "type": "type, unit type, category",
        "rank": "rank, experience",
        "unique": "unique",
        "infiltrate": "infiltrate",
    }.items()
}
_VARIANT = ("variant", "model")
_END = "\ue0ff"
_SPILLS = "It has more cells than the header. Does a name need quotes?"
_TITLE_ROWS = 100
_TOTAL = re.compile(r"(grand |sub-?)?totals?( points| tons)?:?|sum:?", re.IGNORECASE)
_FORMULA = re.compile(r"'*[=+\-@]")


def read_separated(text: str) -> list[Miniature] | None:
    """None if no separator gives a header."""
    for separator in ",;\t|":
        if any(
            _is_header(row) for _, row in islice(_rows(text, separator, strict=False), _TITLE_ROWS)
        ):
            return cells.all_or_none(records(_rows(text, separator, strict=True)))
    return None


def _rows(text: str, separator: str, strict: bool) -> Iterator[Row]:
    # A quote that is left open swallows every later row without complaint, and this mark with them.
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    with suppress(csv.Error):
        for row in reader:
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                break
            if any(cell.strip() for cell in row):
                yield f"line {line}", row
            line = reader.line_num + 1
    if strict:
        raise Malformed(
            f"Line {line} has a quote that is never closed, or a cell that is far too long."
        )


def _plain(heading: str) -> str:
    """ "Points (each)" and "POINTS:" are both "points"."""
    heading = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", heading[:80])
    return " ".join(re.sub(r"[(\[].*|[\W_]", " ", heading.lower()).split())


def _is_header(row: Sequence[str]) -> bool:
    headings = set(map(_plain, row))
    return bool(
        headings & {*HEADINGS["name"]} and headings & {*HEADINGS["points"], *HEADINGS["tons"]}
    )


def _columns(place: str, header: Sequence[str]) -> dict[str, int]:
    headings, columns = [_plain(heading) for heading in header], {}
    for field, usual in (HEADINGS | {"variant": _VARIANT}).items():
        if heading := next((name for name in usual if name in headings), None):
            if headings.count(heading) > 1:
                raise Malformed(
                    f"The header in {place} has two columns called '{heading}'. Rename one."
                )
            columns[field] = headings.index(heading)
    return columns


def records(rows: Iterable[Row]) -> Iterator[tuple[str, dict[str, str] | Malformed]]:
    """The rows under the header. Titles, comments, totals and repeated headers are skipped."""
    header: list[str] = []
    columns: dict[str, int] = {}
    for place, row in rows:
        filled = [cell.strip() for cell in row if cell.strip()]
        if not any(cell[0].isdigit() for cell in filled) and _is_header(row):
            header, columns = [_plain(heading) for heading in row], _columns(place, row)
        elif header and filled and not (len(filled) == 1 and filled[0].startswith("#")):
            record = _record(row, header, columns)
            # In an export, every row is an entry, even one called Total.
            if _TOTAL.fullmatch(record["name"] or filled[0]) and header != list(HEADINGS):
                continue
            spills = any(cell.strip() for cell in row[len(header) :])
            yield place, Malformed(_SPILLS) if spills else record


def _record(row: Sequence[str], header: list[str], columns: dict[str, int]) -> dict[str, str]:
    record = {field: _unguarded("".join(row[at : at + 1])).strip() for field, at in columns.items()}
    if record.get("points") and record.get("tons"):
        # Beside tons, a cost is in C-bills. Beside points, a weight is a class, such as Light.
        if header[columns["tons"]] == "weight" and not record["tons"][0].isdigit():
            del record["tons"]
        elif header[columns["points"]] == "cost":
            del record["points"]
    variant = record.pop("variant", "")
    if record.get("tons") and not record["name"].endswith(variant):
        record["name"] += f" {variant}"
    return record


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def as_cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def write_csv(entries: Iterable[Miniature]) -> bytes:
    """With a byte-order mark, without which Excel garbles accents. No cell runs as a formula."""
    text = io.StringIO()
    # Every cell is quoted, or a spreadsheet that splits at semicolons could start a cell mid-name.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(HEADINGS)
    for entry in entries:
        row = (as_cell(getattr(entry, field)) for field in HEADINGS)
        writer.writerow("'" + cell if _FORMULA.match(cell) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")
