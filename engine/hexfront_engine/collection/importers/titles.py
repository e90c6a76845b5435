"""Which lines of a pasted list are no entries: titles, headings, totals and notes."""

import re
from collections.abc import Sequence
from itertools import pairwise

from hexfront_engine.collection.importers import wording
from hexfront_engine.collection.importers.lines import Line, whole_number
from hexfront_engine.collection.importers.totals import RunningTotals

_SEEMS_AN_ENTRY = re.compile(r"^[a-z]{0,3}-?\d+ |\bpts\b|[^\W\d][ ,;]+\d{1,3}$", re.IGNORECASE)
_A_DETAIL = re.compile(
    r"(?:faction|player|name|date|era|notes?|pilot|gunnery|piloting|skill|role|rules|author|"
    r"units?|models?|figures|bv|battle value|(?:created|updated|exported)\b.*?) ?:",
    re.IGNORECASE,
)
_A_FOOTER = re.compile(
    r"(?:created|generated|exported|made|built|printed) (?:with|by|from|on|using)\b|https?://",
    re.IGNORECASE,
)
_A_BUDGET = re.compile(
    r"(?:(?:points?|pts|tons|tonnage|build|limit|budget|spent|used|left|remaining"
    r"|(?:game|build|army) size"
    r"|\d+ (?:units|figures|models|minis|'?mechs))"
    r"\W*)*",
    re.IGNORECASE,
)
_ARMY_WORD = re.compile(r"army|force|list|game|battle|lance")
_AN_ARMY = re.compile(
    rf"\d ?-?(?:pts?|points?|tons?) (?:[\w']+ ){{0,3}}(?:{_ARMY_WORD.pattern})\b", re.IGNORECASE
)
_COULD_BE_TITLE = "as entries, though each would pay for the lines under it"
_ROUND = 50
"""Games are played at multiples of this many points."""


def sort_out(lines: Sequence[Line]) -> dict[int, str]:
    """Why each line that is left out is, by its number. A line in doubt gets a fault."""
    kinds = {line.number: kind for line in lines if (kind := _by_its_words(line))}
    for addable in _by_unit(lines):
        _find_totals(addable, kinds)
        _find_costed_headings(addable, kinds)
    _find_plain_headings(lines, kinds)
    return kinds


def _by_unit(lines: Sequence[Line]) -> list[Sequence[Line]]:
    """Points and tons do not add up, so a list of figures and 'Mechs is gone through twice."""
    if not {"points", "tons"} <= {line.unit for line in lines}:
        return [lines]
    return [[line for line in lines if line.unit != other] for other in ("tons", "points")]


def amount_spent(line: Line) -> int:
    """Also from a total such as 280/300."""
    return whole_number(line.cost.partition("/")[0].strip())


def _by_its_words(line: Line) -> str | None:
    if line.text.startswith(("#", "//")) and not (line.cost and line.code):
        return wording.COMMENTS
    if line.hints_at_sum and _is_named_a_total(line):
        return wording.TOTALS
    text = line.text.removeprefix(line.bullet)
    if (":" in text and _A_DETAIL.match(text)) or (not line.unit and _A_FOOTER.match(text)):
        return wording.COMMENTS
    if line.cost and not line.copies and _A_BUDGET.fullmatch(line.name):
        return wording.TOTALS
    if not line.cost:
        return wording.TITLES if wording.is_decorated(line.text) and not line.copies else None
    is_out_of_a_budget = "/" in line.cost and whole_number(line.cost.partition("/")[2]) >= _ROUND
    if is_out_of_a_budget or wording.is_framed(line.text) or _names_an_army(line.text):
        return wording.TITLES
    return None


def _is_named_a_total(line: Line) -> bool:
    is_labelled = not line.unit and f"{line.name}:" in line.text
    if (is_labelled or not line.cost) and wording.may_be_total(line.name):
        return True
    return wording.is_total(line.name)


def _names_an_army(text: str) -> bool:
    """Such as "300-point Militia army". The first search is only a quicker way to say no."""
    return bool(_ARMY_WORD.search(text.lower()) and _AN_ARMY.search(text))


def _find_totals(lines: Sequence[Line], kinds: dict[int, str]) -> None:
    ruled_off = {line.number for above, line in pairwise(lines) if not above.text.strip("-=_ ")}
    named = {line.number for line in lines if line.hints_at_sum and wording.may_sum_up(line.name)}
    if (ruled_off | named) <= kinds.keys() and not lines[-1].after_gap:
        return
    totals = RunningTotals()
    for line in lines:
        if line.number in kinds or not line.cost:
            continue
        cost = line.amount
        is_ruled_off = line.number in ruled_off and cost != totals.latest
        if (is_ruled_off or line.number in named) and totals.explain(cost):
            kinds[line.number] = wording.TOTALS
            continue
        if line is lines[-1] and line.after_gap and totals.is_whole(cost):
            line.doubt = "as entries, though each costs what the lines above add up to"
        totals.add(cost, line.times)


class _Below:
    """The entries under a line, when a list is gone through from its end."""

    def __init__(self) -> None:
        self.first: Line | None = None
        self.entries, self.cost, self.cost_of_copies = 0, 0, 0
        self.double_spaced, self.all_have_codes = True, True
        self.bracketed = set[bool]()

    def add(self, line: Line) -> None:
        if self.first and not self.first.after_gap:
            self.double_spaced = False
        self.first = line
        self.all_have_codes = self.all_have_codes and line.code is not None
        self.bracketed.add(line.is_bracketed)
        self.entries += 1
        self.cost += line.amount
        self.cost_of_copies += line.amount * line.times

    def come_to(self, line: Line) -> bool:
        return bool(self.entries) and line.amount in (self.cost, self.cost_of_copies)


def _find_costed_headings(lines: Sequence[Line], kinds: dict[int, str]) -> None:
    """A title may give the cost of the whole list, and a heading that of its section."""
    costed = [line for line in lines if line.cost and line.number not in kinds]
    if all(line.copies or line.code for line in costed):  # No heading has either.
        return
    totals = [line.amount for line in lines if kinds.get(line.number) == wording.TOTALS]
    dearest = max(line.amount for line in costed)
    everything, section, paragraph = _Below(), _Below(), _Below()
    for line in reversed(costed):
        # No line would pay for this paragraph, and so none for the section or the list it is in.
        if paragraph.cost > dearest and paragraph.cost_of_copies > dearest and not line.after_gap:
            continue
        if line is costed[0] and _is_title(line, everything, totals):
            kinds[line.number] = wording.TITLES
        elif _is_heading(line, section) or _is_heading(line, paragraph):
            kinds[line.number] = wording.TITLES
            section, paragraph = _Below(), _Below()
        else:
            if line.after_gap and paragraph.entries > 1 and paragraph.come_to(line):
                line.doubt = "" if _is_plainly_an_entry(line, paragraph) else _COULD_BE_TITLE
            for below in (everything, section, paragraph):
                below.add(line)
            if line.after_gap:
                paragraph = _Below()


def _is_plainly_an_entry(line: Line, below: _Below) -> bool:
    like_the_next = below.first and line.bullet and line.shape == below.first.shape
    return bool(
        line.copies or line.code or (like_the_next and not wording.names_a_group(line.name))
    )


def _is_set_off(line: Line, below: _Below) -> bool:
    """Whether a line is written otherwise than all those under it."""
    if below.first and below.first.shape > line.shape:
        return True
    is_odd_one = below.all_have_codes or line.is_bracketed not in below.bracketed
    return below.entries > 1 and is_odd_one


def _is_heading(line: Line, below: _Below) -> bool:
    if not below.come_to(line) or _is_plainly_an_entry(line, below):
        return False
    return _is_set_off(line, below) or wording.names_a_group(line.name) or line.text.endswith(":")


def _is_title(line: Line, below: _Below, totals: Sequence[int]) -> bool:
    if not below.first or _is_plainly_an_entry(line, below):
        return False
    cost, sums = line.amount, (below.cost, below.cost_of_copies)
    if cost < below.cost or any(total - cost in sums for total in totals):
        return False
    is_named_so = wording.names_a_group(line.name) or line.name == below.first.tail.faction
    if is_named_so or any(total in sums for total in totals):
        return True
    has_gap = below.first.after_gap and not (below.double_spaced and below.entries > 1)
    if below.come_to(line):
        if has_gap or _is_set_off(line, below):
            return True
        line.doubt = _COULD_BE_TITLE if below.entries > 1 else ""
    elif below.first.shape > line.shape:
        return True
    elif cost % _ROUND or below.entries < 2:
        return False
    elif not has_gap and not _is_set_off(line, below):
        line.doubt = _COULD_BE_TITLE
    else:
        line.fault = (
            f"'{line.text[:60]}' could be a title, since it stands apart and would pay for the "
            "rest. Start it with # if it is a title, or with 1x if it is a miniature."
        )
    return False


def _find_plain_headings(lines: Sequence[Line], kinds: dict[int, str]) -> None:
    """A line with no cost is left out, unless it stands like an entry that lacks one."""
    latest: Line | None = None
    """The entry that this line follows with no break."""
    for line in lines:
        if line.after_gap or line.number in kinds:
            latest = latest if kinds.get(line.number) == wording.COMMENTS else None
        if line.number in kinds:
            continue
        if line.cost:
            latest = line
        elif latest and line.shape > latest.shape:
            kinds[line.number] = wording.COMMENTS
        elif _is_plain_heading(line, latest):
            kinds[line.number], latest = wording.TITLES, None


def _is_plain_heading(line: Line, latest: Line | None) -> bool:
    if wording.names_a_group(line.name) or wording.is_not_owned(line.name):
        return True
    if line.bullet or line.copies or _SEEMS_AN_ENTRY.search(line.text[:200]):
        return False
    if latest is None or line.shape < latest.shape:
        return True
    return line.text.isupper() and not latest.name.isupper()
