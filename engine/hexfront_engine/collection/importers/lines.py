"""One line of a pasted list, taken apart: `- 2x X12 Scout Car (23 pts) (Militia)`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from hexfront_engine import limits
from hexfront_engine.collection.importers import cells, wording
from hexfront_engine.collection.importers.cells import POINTS, TONS

SEVERAL_COSTS = "It has more than one cost. Give each miniature a line of its own."

_BULLET = re.compile(r"(?:(?:[-*+>–—] |[•·◦▪‣●○■□►→] ?|-(?=[^\W\d])|\d{1,3}[.)] ))+")
_BOX = re.compile(r"\[([ xX]?)\] |([☐☑☒✓✔✅]) ?")
_NUMBER = r"[-+]?\d[\d.,]*(?: ?/ ?\d+)?"
_UNIT = rf"(?:(?P<points>{POINTS})|(?P<tons>{TONS}))(?![\w'’-])\.?"
# A cost starts a word, so that neither "Johnston" nor "CLNT-2-3T" has one.
_COST = re.compile(
    r"(?=[-+\d])"  # Only for speed: this rules out most places at once.
    rf"(?:(?<![^\s(\[:,;=@|–—])|(?<=[a-z]{{2}}-)|(?<=\.\.))(?P<number>{_NUMBER}) ?-?{_UNIT}"
    r"(?: ?(?:each|ea\b\.?|apiece))?",
    re.IGNORECASE,
)
_LABELLED_COST = re.compile(
    r"\b(?:(?P<points>points|pts|pv|cost)|(?P<tons>tons|tonnage))(?: ?[:=] ?| (?=\d+[)\]]?$))"
    rf"(?P<number>{_NUMBER})",
    re.IGNORECASE,
)
_BARE_COST = re.compile(
    rf"(?:[(\[](?={_NUMBER}[)\]])|(?: [-–—=@]|[:–—]|\.\.) ?)(?P<number>{_NUMBER})(?=$|[ )\]])"
)
_COPIES = r"(?:[x×*] ?(\d{1,4})|(\d{1,4}) ?(?:[x×]|copies|copy|pcs)|qty:? ?(\d{1,4}))"
_LEADING_COPIES = re.compile(
    r"[(\[]?(?:(\d{1,4}) ?[x×](?:(?![\w-])|(?-i:(?=[A-Z][a-z])))"
    r"|(\d{1,4})×|(?-i:[x×])(\d{1,2})\b)[)\]]? ?",
    re.IGNORECASE,
)
# Before the cost, a capital X and a number are a model, as in "Marauder X2".
_COPIES_AFTER_NAME = re.compile(rf"(?: | ?[(\[]){_COPIES}[)\]]?$")
_COPIES_AFTER_COST = re.compile(rf"(?<!\w){_COPIES}(?!\w)", re.IGNORECASE)
# Army builders list what a unit carries after its cost, as in "Strider [40pts]: 2x Laser".
_EQUIPMENT = re.compile(r"\d+[x×] [A-Z]")
_ASIDES = re.compile(
    r"\bbv2?:? ?\d[\d,]*|\d[\d,]* ?bv2?\b|\b\d/\d\b|\btotal\b"
    r"|\b(?:skill|gunnery|piloting|[gp]):? ?\d\b",
    re.IGNORECASE,
)
_CODE = re.compile(
    r"(?:#(\d{1,4}[a-z]?)|((?:[a-z]{1,3}-?\d{2,4}|(?:[a-z]{4}-?)?\d{3})[a-z]?)):? (?:[-–] )?", re.I
)
# The number of a regiment, as in "(12th Vegan Rangers)", is no cost and no number of copies.
_ONLY_A_FACTION = re.compile(r" ?\((?!.*unique)((?:\d+(?:st|nd|rd|th) )?[^\d()]+)\)", re.IGNORECASE)
_COMMENT = re.compile(r" (?:#\s|//)")
_UNIQUE = re.compile(r"(?:^|(?<=[(\[,-])) *unique *(?=$|[)\],])", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)|\[([^\]]*)\]")
_LONE_NUMBER = re.compile(r"(?<![\w-])\d+(?![\w-])")
_MARKUP = re.compile(r"\*\*(\w[^*]*)\*\*|\[/?[biu]\]")
_EMPTY_BRACKETS = re.compile(r"[(\[][ ,;/|]*[)\]]")
_SPARE_COMMAS = re.compile(r"(?<=[,;])(?: *[,;])+")
_THOUSANDS = re.compile(r"[.,](?=\d{3}\b)")
_CLOSING = re.compile(r"[)\]]")
_JOINS = " ,;:=@|–—-"


class Tail(NamedTuple):
    """What follows the cost."""

    faction: str = ""
    copies: str = ""
    unique: bool = False
    other_costs: Sequence[tuple[str, str]] = ()
    remark: str = ""
    """What is none of the above."""
    has_stray_number: bool = False
    is_disowned: bool = False
    """Whether it says something like "sold"."""


_NO_TAIL = Tail()


@dataclass(slots=True)
class Line:
    number: int
    text: str
    after_gap: bool
    indent: int
    bullet: str = ""
    name: str = ""
    """With its leading code, if it has one."""
    hints_at_sum: bool = False
    """Whether the name is worth trying as that of a total."""
    cost: str = ""
    amount: int = 0
    """The cost as a number. Only a title or a total may write it like 1,000."""
    unit: str = ""
    """Points or tons, if the line says."""
    copies: str = ""
    times: int = 1
    """The copies as a number."""
    ticked: bool | None = None
    tail: Tail = _NO_TAIL
    code: tuple[str, str] | None = None
    """What could be an id, and the name without it."""
    is_bracketed: bool = False
    fault: str = ""
    doubt: str = ""
    """Why it might not be the entry that it is read as."""

    @property
    def place(self) -> str:
        return f"line {self.number}"

    @property
    def shape(self) -> tuple[int, bool]:
        """What sets a heading off from the entries under it."""
        return self.indent, bool(self.bullet)

    def find_code(self) -> None:
        """Again whenever the name or the unit changes."""
        match, self.code = _CODE.match(self.name), None
        if match and (name := self.name[match.end() :]):
            is_model = self.unit == "tons" and "-" in (match[2] or "")
            self.code = None if is_model else (match[1] or match[2], name)


def take_apart(number: int, typed: str, after_gap: bool) -> Line:
    text = " ".join(typed.split())
    line = Line(number, text, after_gap, len(typed) - len(typed.lstrip()))
    if len(text) > limits.PASTED_LINE:
        return line
    rest = _without_markup(text)
    if not rest[:1].isupper():  # No bullet, box or number of copies starts with a capital.
        rest = _take_marks(line, rest)
    cost = _find_cost(rest)
    if not cost:
        line.name, line.hints_at_sum = rest, wording.hints_at_sum(rest)
        return line
    line.cost, line.unit = cost["number"].rstrip(".,"), _unit(cost)
    line.amount = whole_number(line.cost)
    before, after = rest[: cost.start()], rest[cost.end() :]
    line.is_bracketed = after.startswith((")", "]"))
    if not before.strip(_JOINS + "(["):  # The cost comes first.
        before, after = after.lstrip(_JOINS + ")]"), ""
        if not all(map(_could_be_in_a_name, _COST.finditer(before))):
            line.fault = SEVERAL_COSTS
    elif line.is_bracketed or "(" in before or "[" in before:
        before, after = _without_brackets(before, after, bare=cost.re is _BARE_COST)
    _take_name(line, before)
    _take_tail(line, after)
    line.find_code()
    return line


@lru_cache(maxsize=2_000)
def whole_number(text: str) -> int:
    """0 if it is none."""
    return cells.number("points", _THOUSANDS.sub("", text)) or 0


def _without_markup(text: str) -> str:
    return _MARKUP.sub(r"\1", text) if "*" in text or "[" in text else text


def _take_marks(line: Line, text: str) -> str:
    if bullet := _BULLET.match(text):
        line.bullet, text = bullet[0], text[bullet.end() :]
    if box := _BOX.match(text):
        line.ticked = (box[1] or box[2] or " ") not in " ☐"
        line.bullet, text = box[0], text[box.end() :]
    return _take_leading_copies(line, text)


def _take_leading_copies(line: Line, text: str) -> str:
    copies = _LEADING_COPIES.match(text)
    if not copies:
        return text
    _set_copies(line, _number_in(copies))
    return text[copies.end() :]


def _find_cost(text: str) -> re.Match[str] | None:
    costs = list(_COST.finditer(text))
    if not costs:
        return _LABELLED_COST.search(text) or _BARE_COST.search(text)
    for cost in costs[:-1]:
        if not _could_be_in_a_name(cost):
            return cost
    return costs[-1]


def _could_be_in_a_name(cost: re.Match[str]) -> bool:
    """Such as the first in "Locust 1T 20 tons", and in "50 Ton Hauler 31 pts"."""
    if cost[0] in (f"{cost['number']}T", f"{cost['number']}P"):
        return True
    is_singular = (cost["tons"] or "").lower() in ("ton", "tonne")
    return is_singular and bool(re.match(r" [^\W\d]", cost.string[cost.end() :]))


def _unit(cost: re.Match[str]) -> str:
    if cost.re is _BARE_COST:
        return ""
    return "points" if cost["points"] else "tons"


def _without_brackets(before: str, after: str, bare: bool) -> tuple[str, str]:
    """Take away the brackets round a cost. What else they hold goes after it."""
    opening = max(before.rfind("("), before.rfind("["))
    is_inside = opening > max(before.rfind(")"), before.rfind("]"))
    if is_inside and not bare:
        before, after = before[:opening], f"{before[opening + 1 :]} {after}"
    if is_inside or after.startswith((")", "]")):
        after = _CLOSING.sub(" ", after, count=1)
    return before, after


def _take_name(line: Line, text: str) -> None:
    name = _without_joins(text)
    ends_in_word = name[-1:].isalpha() and not name.endswith(("x", "copies", "copy", "pcs"))
    if not ends_in_word and (
        copies := _COPIES_AFTER_NAME.search(name, len(name) - len(" (9999 copies)"))
    ):
        _set_copies(line, _number_in(copies))
        name = _without_joins(name[: copies.start()])
    line.name = name if name[:1].isupper() else _take_leading_copies(line, name)
    line.hints_at_sum = wording.hints_at_sum(line.name)


def _without_joins(text: str) -> str:
    text = text.strip(_JOINS)
    return text.rstrip(".").strip(_JOINS) if text.endswith("..") else text


def _take_tail(line: Line, text: str) -> None:
    line.tail = tail = _tail(text)
    if tail.copies:
        _set_copies(line, tail.copies)
    if tail.has_stray_number:
        line.fault = "It has a number after its cost. For copies, write it like x2."


@lru_cache(maxsize=2_000)  # The lines of a long list end in few ways.
def _tail(text: str) -> Tail:
    if not text.strip(_JOINS + "."):
        return _NO_TAIL
    if plain := _ONLY_A_FACTION.fullmatch(text):
        return Tail(faction=plain[1], is_disowned=wording.is_not_owned(plain[1]))
    text, *comment = _COMMENT.split(text, maxsplit=1)
    if other_costs := [(_unit(cost), cost["number"]) for cost in _COST.finditer(text)]:
        text = _COST.sub(" ", text)
    copies = faction = ""
    match = _COPIES_AFTER_COST.search(text)
    if match and not _EQUIPMENT.match(text, match.start()):
        copies, text = _number_in(match), text[: match.start()] + text[match.end() :]
    text, uniques = _UNIQUE.subn("", text)
    if asides := _ASIDES.findall(text):
        text = _ASIDES.sub("", text)
    text = _EMPTY_BRACKETS.sub("", text).strip(_JOINS + ".")
    if match := _IN_BRACKETS.match(text):
        faction, text = match[1] or match[2] or "", text[match.end() :].strip(_JOINS)
        # What was taken out above, as from "(Reds, x2, Unique)", leaves its commas behind.
        faction = _SPARE_COMMAS.sub("", faction).strip(_JOINS + "/")
    remark = ", ".join(filter(None, [*asides, text, *map(str.strip, comment)]))
    return Tail(
        faction=faction,
        copies=copies,
        unique=bool(uniques),
        other_costs=other_costs,
        remark=remark,
        has_stray_number=faction.isdigit() or bool(_LONE_NUMBER.search(text)),
        is_disowned=wording.is_not_owned(faction) or wording.is_not_owned(remark),
    )


def _number_in(copies: re.Match[str]) -> str:
    return "".join(copies.groups(""))


def _set_copies(line: Line, number: str) -> None:
    if line.copies not in ("", number):
        line.fault = f"It gives its copies twice, as {line.copies} and as {number}."
    line.copies, line.times = number, int(number)
