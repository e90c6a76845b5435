"""From the text of an entry's fields to a miniature, whichever file or form it came from."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hexfront_engine import limits
from hexfront_engine.collection.importers.listing import (
    Listing,
    Progress,
    reporting,
    unwatched,
)
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.errors import Malformed
from hexfront_engine.text import validate_text

POINTS = r"(?:pts?|points?|pv|p)"
TONS = r"(?:tons?|tonnes?|t)"
TICKS = {"✓", "✔", "✔️", "☑", "☑️", "✅", "√", "🗸"}
YES = {
    "yes",
    "y",
    "true",
    "x",
    "×",
    "[x]",
    "☒",
    "★",
    "*",
    "ja",
    "oui",
    "sí",
    "wahr",
    "vrai",
} | TICKS
NO = {"no", "n", "false", "none", "☐", "[ ]", "✗", "✘", "❌", "nein", "non", "falsch", "faux"}
BLANK = {"", "-", "--", "–", "—", "n/a"}

_NUMBERS = {
    "points": (POINTS, 1, limits.POINTS),
    "tons": (TONS, 1, limits.TONS),
    "copies": (r"(?:x|×|pcs?|copy|copies)", 0, limits.COPIES),
}
_FLAGS = ("unique", "infiltrate")
_MOST_FAULTS = 50


@dataclass(slots=True)
class Record:
    """A line or a row that is meant as an entry."""

    place: str
    cells: dict[str, str]
    fault: str = ""


def miniature(cells: Mapping[str, str]) -> Miniature:
    """Make an entry. Blank fields stay unset, so that an import does not overwrite them."""
    values = {field: _value(field, _tidied(text)) for field, text in cells.items()}
    fields: dict[str, Any] = {field: value for field, value in values.items() if value is not None}
    if "name" not in fields:
        raise Malformed("The name is missing.")
    if ("points" in fields) == ("tons" in fields):
        has = "both" if "points" in fields else "neither"
        raise Malformed(
            f"{fields['name']} needs points (a figure) or tons (a 'Mech), and has {has}."
        )
    if "rank" in fields and fields["rank"].lower().split()[0] == "unique":
        fields.setdefault("unique", True)
    return Miniature(**fields)


def keep_all(records: Sequence[Record], listing: Listing, progress: Progress = unwatched) -> None:
    """Make entries of the records. One bad record refuses them all."""
    if len(records) > limits.IMPORT_ROWS:
        raise too_many_rows()
    faults = []
    for record in reporting(records, progress):
        try:
            if record.fault:
                raise Malformed(record.fault)
            entry = miniature(record.cells)
        except Malformed as fault:
            faults.append(f"\n  {record.place}: {fault}")
        else:
            listing.entries.append(entry)
    if len(faults) > _MOST_FAULTS:
        faults[_MOST_FAULTS:] = [f"\n  and {len(faults) - _MOST_FAULTS:,} more."]
    if faults:
        raise Malformed(f"Mend this, and try again:{''.join(faults)}")


def too_many_rows() -> Malformed:
    return Malformed(f"A list can have at most {limits.IMPORT_ROWS:,} rows.")


def is_blank(text: str) -> bool:
    return text.lower() in BLANK


def number(field: str, text: str) -> int | None:
    """The points, tons or copies that a cell gives, if it gives any plainly."""
    text = " ".join(text.lower().split())
    if field == "copies" and (text in YES or text in NO):
        return int(text in YES)
    # As a spreadsheet may save it. With neither a point nor a plus, 2E1 is more likely a code.
    if re.fullmatch(r"\d(?:\.\d{1,9}e\+?|e\+)0?\d", text):
        text = f"{float(text):.10g}"
    unit = _NUMBERS[field][0] + r"\.?"
    # Three digits after a point or comma could be thousands or decimals, so they are refused.
    match = re.fullmatch(
        rf"(?:{unit} ?)?\+?(\d{{1,9}})(?:[.,]00?|[.,]0{{4,}})? ?(?:{unit})?(?: each| ea\.?)?", text
    )
    return int(match[1]) if match else None


def _value(field: str, text: str) -> object:
    if field not in (*_NUMBERS, *_FLAGS):
        return validate_text(text, f"The {field}", limits.UNIT_NAME) or None
    if is_blank(text):
        return None
    return _number_in_range(field, text) if field in _NUMBERS else _flag(field, text)


def _tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())  # A Mac may write accents apart.


def _number_in_range(field: str, text: str) -> int:
    _, least, most = _NUMBERS[field]
    value = number(field, text)
    if value is None or not least <= value <= most:
        raise Malformed(
            f"The {field} must be a plain whole number from {least} to {most}, not '{text[:30]}'."
        )
    return value


def _flag(field: str, text: str) -> bool:
    said = 1 if text.lower() == field else number("copies", text)
    if said not in (0, 1):
        raise Malformed(f"The {field} column must say yes or no, not '{text[:30]}'.")
    return said == 1
