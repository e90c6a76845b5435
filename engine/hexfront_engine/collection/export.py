"""A collection as a table, which comes back identical on import."""

import csv
import io
import re
from collections.abc import Iterable

from hexfront_engine.collection.miniature import FIELDS, Miniature

_FORMULA = re.compile(r"'*[=+\-@]")


def as_cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def write_csv(entries: Iterable[Miniature]) -> bytes:
    """Write CSV with a byte-order mark, which Excel needs for accents. Formulas are escaped."""
    text = io.StringIO()
    # Every cell is quoted, or a spreadsheet that splits at semicolons could start a cell mid-name.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(FIELDS)
    for entry in entries:
        writer.writerow(_guarded(as_cell(value)) for value in entry.model_dump().values())
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: str) -> str:
    return "'" + cell if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
