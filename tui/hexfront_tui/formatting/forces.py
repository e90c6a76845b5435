"""Forces as lines of text, for a battle and for Overrun."""

from collections.abc import Callable, Sequence

from textual.content import Content

from hexfront_engine.rules.overrun.tally import Mech
from hexfront_engine.rules.position import Unit
from hexfront_engine.views.options import Force, UnitPlace
from hexfront_tui.formatting.styled_text import clickable, muted
from hexfront_tui.formatting.text_layout import BLANK, beside, fit, spread

SIDE_BY_SIDE = 54
"""The width from which the two forces can have a column each."""


_CURSOR, _SELECTED = "›", "on $selected"


_STATUS = {"active": (" ", ""), "destroyed": ("✗", "$error"), "neutered": ("⊘", "$warning")}


def force_lines(
    seat: int, force: Force, selected: UnitPlace | None, width: int, when_empty: str
) -> list[Content]:
    rows = [_unit_row(place, unit, width - 1) for place, unit in enumerate(force, 1)]
    lines = []
    for place, row in enumerate(rows or [fit(muted(f" {when_empty}"), width - 1)], 1):
        if selected == (seat, place):
            line = Content.assemble((_CURSOR, "bold $primary"), row).stylize_before(_SELECTED)
        else:
            line = row.pad_left(1)
        lines.append(clickable(line, f"select({seat}, {place})") if selected else line)
    return lines


def selected_line(lines: Sequence[Content]) -> int | None:
    """Where the selected unit came to be, among all the lines of a pane."""
    marked = (at for at, line in enumerate(lines) if any(s.style == _SELECTED for s in line.spans))
    return next(marked, None)


def _unit_row(place: int, unit: Unit | Mech, width: int) -> Content:
    mark, colour = _STATUS[unit.status]
    name = Content.styled(unit.label, "" if unit.status == "active" else "strike $muted")
    cost = unit.cost if isinstance(unit, Unit) else unit.tons or ""
    infiltrates = "◇ " if isinstance(unit, Unit) and unit.infiltrate else ""
    left = Content.assemble(muted(f"{place:>2}"), (f" {mark} ", f"bold {colour}"), name)
    return spread(left, Content.assemble((infiltrates, "$secondary"), f"{cost} "), width)


def two_forces(
    draw: Callable[[int], list[list[Content]]], width: int, height: int
) -> list[Content]:
    """One above the other, where names have most room, unless that is too tall to show.

    `draw` gives the lines of both forces at a width.
    """
    first, second = draw(width)
    if width < SIDE_BY_SIDE or (
        width < 2 * SIDE_BY_SIDE - 30 and len(first) + len(second) < height
    ):
        return [*first, BLANK, *second]
    return beside(draw((width - 3) // 2), (width - 3) // 2)
