"""Forces as lines of text, for a battle and for Overrun."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual.content import Content

from hexfront_engine.rules.fight_state import Unit
from hexfront_engine.rules.overrun.tally import Mech
from hexfront_engine.views.options import Force, UnitPlace
from hexfront_tui.formatting.styled_text import clickable, muted
from hexfront_tui.formatting.text_layout import BLANK, beside, fit, spread

SIDE_BY_SIDE = 54
"""The width from which the two forces can have a column each."""

_AROUND_A_NAME = 13
"""The columns for the cursor, number and status before a name, and Infiltrate and cost after."""
_ROOMY_COLUMN = 37
_LONGEST_ID = 10
_CURSOR, _SELECTED = "›", "on $selected"

_STATUS = {"active": (" ", ""), "destroyed": ("✗", "$error"), "neutered": ("⊘", "$warning")}


def force_lines(
    seat: int, force: Force, selected: UnitPlace | None, width: int, when_empty: str
) -> list[Content]:
    ids = _id_column(force)
    rows = [_unit_row(place, unit, ids, width - 1) for place, unit in enumerate(force, 1)]
    lines = []
    for place, row in enumerate(rows or [fit(muted(f" {when_empty}"), width - 1)], 1):
        if selected == (seat, place):
            line = Content.assemble((_CURSOR, "bold $primary"), row).stylize_before(_SELECTED)
        else:
            line = row.pad_left(1)
        lines.append(clickable(line, f"select({seat}, {place})") if selected else line)
    return lines


def width_needed(force: Force) -> int:
    """Return the width at which every unit's name shows whole."""
    names = max((cell_len(unit.label) for unit in force), default=0)
    return _id_column(force) + names + _AROUND_A_NAME


def _id_column(force: Force) -> int:
    longest = max((cell_len(unit.id) for unit in force if isinstance(unit, Unit)), default=0)
    return min(longest, _LONGEST_ID) + 1 if longest else 0


def selected_line(lines: Sequence[Content]) -> int | None:
    """Find the selected unit's line among all the lines of a pane."""
    marked = (at for at, line in enumerate(lines) if any(s.style == _SELECTED for s in line.spans))
    return next(marked, None)


def _unit_row(place: int, unit: Unit | Mech, ids: int, width: int) -> Content:
    mark, colour = _STATUS[unit.status]
    name = Content.styled(unit.label, "" if unit.status == "active" else "strike $muted")
    cost = unit.cost if isinstance(unit, Unit) else unit.tons or ""
    infiltrates = "◇ " if isinstance(unit, Unit) and unit.infiltrate else ""
    if ids and isinstance(unit, Unit):
        name = Content.assemble(fit(muted(unit.id), ids - 1), " ", name)
    left = Content.assemble(muted(f"{place:>2}"), (f" {mark} ", f"bold {colour}"), name)
    return spread(left, Content.assemble((infiltrates, "$secondary"), f"{cost} "), width)


def two_forces(
    draw: Callable[[int], list[list[Content]]], width: int, height: int, needed: int = 0
) -> list[Content]:
    """Put two forces side by side if their names show whole, or if stacking would be too tall.

    `draw` gives the lines of both forces at a width, and `needed` is the width for whole names.
    """
    half = half_of(width)
    if half < max(needed, _ROOMY_COLUMN):
        first, second = draw(width)
        if width < SIDE_BY_SIDE or len(first) + len(second) < height:
            return [*first, BLANK, *second]
    return beside(draw(half), half)


def half_of(width: int) -> int:
    return (width - 3) // 2
