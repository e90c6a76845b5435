"""From the text of an entry's fields to a miniature, whichever file or form it came from."""

import re
from collections.abc import Iterable, Mapping

from hexfront_engine import limits
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.errors import Malformed
from hexfront_engine.text import checked

_NUMBERS = {
    "points": (r"(?:pts?|points?|p)\.?", 1, limits.POINTS),
    "tons": (r"(?:tons?|tonnes?|t)\.?", 1, limits.TONS),
    "copies": (r"(?:x|×|pcs?|copy|copies)\.?", 0, limits.COPIES),
}
_YES = {"yes", "y", "true", "1", "1.0", "x", "✓", "✔", "★", "*"}
_NO = {"no", "n", "false", "0", "0.0"}
_BLANK = {"", "-", "–", "—", "n/a"}
_MOST_FAULTS = 50


def miniature(cells: Mapping[str, str]) -> Miniature:
    """Fields that are blank stay unset, so that an import leaves what is there alone."""
    fields: dict[str, object] = {}
    for field, text in cells.items():
        text = " ".join(text.split())
        if field in _NUMBERS:
            if text.lower() not in _BLANK:
                fields[field] = _number(field, text)
        elif field in ("unique", "infiltrate"):
            if text.lower() not in _BLANK:
                fields[field] = _flag(field, text)
        elif text:
            fields[field] = checked(text, f"The {field}", limits.UNIT_NAME)
    if "name" not in fields:
        raise Malformed("The name is missing.")
    if ("points" in fields) == ("tons" in fields):
        has = "both" if "points" in fields else "neither"
        raise Malformed(
            f"{fields['name']} needs points (a figure) or tons (a 'Mech), and has {has}."
        )
    return Miniature.model_validate(fields)


def all_or_none(rows: Iterable[tuple[str, Mapping[str, str] | Malformed]]) -> list[Miniature]:
    """Read rows, each given with its place in the file. One bad row refuses them all."""
    entries, faults = [], []
    for number, (place, cells) in enumerate(rows, 1):
        if number > limits.IMPORT_ROWS:
            raise too_many_rows()
        try:
            if isinstance(cells, Malformed):
                raise cells
            entries.append(miniature(cells))
        except Malformed as fault:
            faults.append(f"\n  {place}: {fault}")
    if faults:
        more = f"\n  and {len(faults) - _MOST_FAULTS:,} more." if len(faults) > _MOST_FAULTS else ""
        raise Malformed(f"Mend this, and try again:{''.join(faults[:_MOST_FAULTS])}{more}")
    return entries


def too_many_rows() -> Malformed:
    return Malformed(f"A list can have at most {limits.IMPORT_ROWS:,} rows.")


def _number(field: str, text: str) -> int:
    unit, least, most = _NUMBERS[field]
    # Three digits after a point or comma could be thousands or decimals, so they are refused.
    match = re.fullmatch(
        rf"(?:{unit} ?)?\+?(\d{{1,9}})(?:[.,]00?|[.,]0{{4,}})? ?(?:{unit})?", text.lower()
    )
    if not match or not least <= int(match[1]) <= most:
        raise Malformed(
            f"The {field} must be a plain whole number from {least} to {most}, not '{text[:30]}'."
        )
    return int(match[1])


def _flag(field: str, text: str) -> bool:
    if text.lower() not in {*_YES, *_NO, field}:
        raise Malformed(f"The {field} column must say yes or no, not '{text[:30]}'.")
    return text.lower() not in _NO
