"""One line of a list, taken apart: `- 2x X12 Scout Car (23 pts) (Militia)`.

A line with a cost is an entry, named by what comes before the cost. The cost is the first number
with a unit or, failing that, a number that ends the line.
"""

import re
from dataclasses import dataclass

from hexfront_engine import limits
from hexfront_engine.collection.importers import cells
from hexfront_engine.collection.importers.cells import POINTS, TONS

_MARKUP = re.compile(r"\*\*(\w[^*]*)\*\*|\[/?[biu]\]")
_BULLET = re.compile(r"(?:[-*+>–—] |[•·◦▪‣●○■□►→] ?|-(?=[^\W\d])|\d{1,3}[.)] )*")
_BOX = re.compile(r"\[([ xX]?)\] |([☐☑☒✓✔✅]) ?")
_JOINS = " \t,;:=@|–—-"

# A cost starts a word, so that neither "Johnston" nor "CLNT-2-3T" has one.
_COST = re.compile(
    r"(?:(?<![^\s(\[:,;=@|–—])|(?<=[a-z]{2}-)|(?<=\.\.))(?P<number>[-+]?\d[\d.,]*(?: ?/ ?\d+)?)"
    rf"\s?-?(?:(?P<points>{POINTS})|(?P<tons>{TONS}))(?![\w'’-])\.?(?: ?(?:each|ea\b\.?|apiece))?",
    re.IGNORECASE,
)
_COPIES = r"(?:[x×*] ?(\d{1,4})|(\d{1,4}) ?(?:[x×]|copies|copy|pcs)|qty:? ?(\d{1,4}))"
_ENDING_COST = re.compile(
    r"(?:\b(?:(?P<points>points|pts|pv|cost)|(?P<tons>tons|tonnage))[ :=]+"
    r"|(?<=[\s(\[:=–—])|(?<=\.\.))"
    rf"(?P<number>\d{{1,3}})(?=[)\]]?(?: {_COPIES})?$)",
    re.IGNORECASE,
)
_LEADING_COPIES = re.compile(
    r"[(\[]?(?:(\d{1,4}) ?[xX×](?:(?![\w-])|(?=[A-Z][a-z]))|(\d{1,4})×|[x×](\d{1,2})\b)[)\]]? ?"
)
# Before the cost, a capital X and a number are a model, as in "Marauder X2".
_COPIES_AFTER_NAME = re.compile(rf"(?: | ?[(\[]){_COPIES}[)\]]?$")
# Army builders list what a unit carries after its cost, as in "Strider [40pts]: 2x Laser".
_COPIES_AFTER_COST = re.compile(rf"(?<!\w)(?!(?-i:\d+[x×] [A-Z])){_COPIES}(?!\w)", re.IGNORECASE)
_UNIQUE = re.compile(r"(?:^|(?<=[(\[,-])) *unique *(?=$|[)\],])", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)|\[([^\]]*)\]")
# The number of a regiment, as in "12th Vegan Rangers", is a part of its name.
_LONE_NUMBER = re.compile(r"\d(?!\d*(?:st|nd|rd|th))")
_CODE = re.compile(
    r"(?:#(\d{1,4}[a-z]?)|((?:[a-z]{1,3}-?\d{2,4}|(?:[a-z]{4}-?)?\d{3})[a-z]?)):? (?:[-–] )?(?=\S)",
    re.IGNORECASE,
)


@dataclass
class Line:
    number: int
    text: str
    after_gap: bool
    indent: int
    """How far in its words start, after spaces and bullets."""
    name: str = ""
    """The name, with its leading code if it has one."""
    cost: str = ""
    unit: str = ""
    """Points or tons, if the line says."""
    copies: int | None = None
    faction: str = ""
    unique: bool = False
    rest: str = ""
    """What follows the cost and is not read."""

    @property
    def place(self) -> str:
        return f"line {self.number}"

    @property
    def amount(self) -> int:
        """The cost as a number, or 0. A title or a total may write it like 1,000 or 280/300."""
        spent = self.cost.partition("/")[0]
        return cells.number("points", re.sub(r"[.,](?=\d{3}\b)", "", spent)) or 0

    @property
    def id_and_name(self) -> tuple[str, str] | None:
        """What could be an id, and the name without it."""
        code = _CODE.match(self.name)
        if not code or (self.unit == "tons" and "-" in code[0]):  # That is a 'Mech's model.
            return None
        return code[1] or code[2], self.name[code.end() :]


def take_apart(number: int, typed: str, after_gap: bool) -> Line:
    line = Line(number, " ".join(typed.split()), after_gap, len(typed) - len(typed.lstrip()))
    if len(line.text) > limits.PASTED_LINE:
        return line
    line.name = text = _take_marks(line, _MARKUP.sub(r"\1", line.text))
    cost = _COST.search(text) or (None if _has_cells(typed) else _ENDING_COST.search(text))
    if cost:
        line.cost = cost["number"].rstrip(".,")
        line.unit = "points" if cost["points"] else "tons" if cost["tons"] else ""
        before, after = _without_brackets(text[: cost.start()], text[cost.end() :])
        _take_name(line, before)
        _take_details(line, after)
    return line


def _has_cells(typed: str) -> bool:
    """Whether this looks like a table's row, whose last number could be anything."""
    return len(re.findall(r"[,;|\t]", typed.strip())) > 1 or bool(re.search(r"[,;]\S", typed))


def _take_marks(line: Line, text: str) -> str:
    """Take the bullet, the tick box and the copies off the start of a line."""
    rest = _BULLET.sub("", text, count=1)
    line.indent += rest != text
    if box := _BOX.match(rest):
        rest = rest[box.end() :]
        if (box[1] or box[2] or " ") in " ☐":
            line.copies = 0
    if copies := _LEADING_COPIES.match(rest):
        rest = rest[copies.end() :]
        _take_copies(line, copies)
    return rest


def _without_brackets(before: str, after: str) -> tuple[str, str]:
    """Take away the brackets round a cost. What else they hold goes after it."""
    opening = max(before.rfind("("), before.rfind("["))
    if opening <= max(before.rfind(")"), before.rfind("]")):
        return before, after
    return before[:opening], re.sub(r"[)\]]", " ", f"{before[opening + 1 :]} {after}", count=1)


def _take_name(line: Line, text: str) -> None:
    name = re.sub(r"\.\.+$", "", text.strip(_JOINS)).strip(_JOINS)
    if copies := _COPIES_AFTER_NAME.search(name):
        name = name[: copies.start()].strip(_JOINS)
        _take_copies(line, copies)
    line.name = name


def _take_details(line: Line, text: str) -> None:
    """Take the copies, Unique, and a faction in brackets from what follows the cost."""
    text, *comment = re.split(r" (?:#\s|//)", text, maxsplit=1)
    if line.copies is None and (copies := _COPIES_AFTER_COST.search(text)):
        text = text[: copies.start()] + text[copies.end() :]
        _take_copies(line, copies)
    text, uniques = _UNIQUE.subn("", text)
    line.unique = bool(uniques)
    text = re.sub(r"[(\[][ ,;/|]*[)\]]", "", text).strip(_JOINS + ".")
    if brackets := _IN_BRACKETS.match(text):
        parts = [part.strip(_JOINS) for part in re.split("[,;]| / ", brackets[0][1:-1])]
        numbers = [part for part in parts if _LONE_NUMBER.search(part)]
        line.faction = ", ".join(part for part in parts if part and part not in numbers)
        text = ", ".join([*numbers, text[brackets.end() :]]).strip(_JOINS)
    line.rest = " ".join([text, *comment]).strip()


def _take_copies(line: Line, copies: re.Match[str]) -> None:
    if line.copies is None:
        line.copies = int("".join(copies.groups("")))
