"""Lines as a fan index reads when copied from a browser: `X12 Scout Car 23 pts. (Militia)`."""

import re
from collections.abc import Iterator

from hexfront_engine.collection.importers import cells
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.errors import Malformed

_LINE = re.compile(
    r"(?:(?:[-*•]|\d+[.)]) )?(?:(?P<copies>\d+) ?[x×] )?"
    r"(?:(?P<id>(?:[a-z]{1,3}-?\d{2,4}|\d{3})[a-z]?) )?"
    r"(?P<name>.+?)[,;:]? (?:(?P<points>\S+?) ?(?:pts?|points?)|(?P<tons>\S+?) ?tons?)\.?"
    r"(?: ?\((?P<faction>.*)\))?(?: [x×] ?(?P<times>\d+))?",
    re.IGNORECASE,
)
# Lines above the first entry are a title, unless they start with an id or seem to give a cost.
_BROKEN_ENTRY = re.compile(r"^\S*\d|\bpts\b|[^\W\d] \d{1,3}$|\d (?:point|ton)", re.IGNORECASE)
_LONGEST = 400


def read(text: str) -> list[Miniature]:
    if entries := cells.all_or_none(_records(text)):
        return entries
    raise Malformed(
        "No miniatures were found. A table needs a header row with a name column and one for "
        "points or tons. Otherwise, write each line like: X12 Scout Car 23 pts. (Militia)"
    )


def _records(text: str) -> Iterator[tuple[str, dict[str, str] | Malformed]]:
    above: list[tuple[str, Malformed]] | None = []
    for number, typed in enumerate(text.splitlines(), 1):
        line = " ".join(typed.split())
        if not line or line.startswith("#"):
            continue
        if match := len(line) <= _LONGEST and _LINE.fullmatch(line):
            yield from above or ()
            above = None
            fields = match.groupdict("")
            fields["copies"] = fields.pop("times") or fields["copies"]
            yield f"line {number}", fields
            continue
        fault = (
            f"line {number}",
            Malformed(f"'{line[:40]}' is not like: Scout Car 23 pts. (Militia)"),
        )
        if above is None:
            yield fault
        elif _BROKEN_ENTRY.search(line):
            above.append(fault)
