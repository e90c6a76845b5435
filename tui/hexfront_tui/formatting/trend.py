"""A measure by round, as a strip of bars for each player.

A terminal's cell has one colour, so lines that shared a chart would erase each other.
"""

from collections.abc import Sequence
from math import ceil

from textual.content import Content

from hexfront_engine.views.history.history import History
from hexfront_engine.views.style.axes import ticks
from hexfront_tui.drawing.stencils import EIGHTHS
from hexfront_tui.formatting.styled_text import badge, muted, player_label, seat_colour
from hexfront_tui.formatting.text_layout import first_that_fits, fit, spread

_WIDEST_BAR, _TALLEST_BAR = 12, 8
_BADGE = 4
"""The width of a badge and the gap after it."""


def trend_lines(history: History, measure: str, width: int, height: int) -> list[Content]:
    """Draw a strip for each player, all on one scale so that they can be compared."""
    setup, rounds, series = history.setup, list(history.rounds), history.trend(measure)
    top = max(1, *map(max, series))
    lines_each = max(1, (height - 1) // len(series))
    is_named = lines_each > 2
    rows = min(_TALLEST_BAR, lines_each - 1 if is_named else lines_each)
    margins = _BADGE if is_named else _BADGE + len(f" {top:,}")
    columns = _columns(len(rounds), max(1, width - margins))
    lines = []
    for seat, values in enumerate(series):
        heights = [None if at is None else values[at] for at in columns]
        bars = [Content.styled(row, seat_colour(setup, seat)) for row in _bars(heights, top, rows)]
        latest = Content.styled(f"{values[-1]:,}", "bold")
        if is_named:
            label = player_label(setup, seat)
            if max(values) > values[-1]:
                with_best = muted(f"best {max(values):,}, now ") + latest
                latest = first_that_fits(width - label.cell_length - 1, with_best, latest)
            lines += [*(row.pad_left(_BADGE) for row in bars), spread(label, latest, width)]
        else:
            lines += [row.pad_left(_BADGE) for row in bars[:-1]]
            lines.append(spread(fit(badge(setup, seat), _BADGE) + bars[-1], latest, width))
    return [*lines, muted(_axis(rounds, columns)).pad_left(_BADGE)]


def _columns(rounds: int, width: int) -> list[int | None]:
    """Give each column a round, or None between bars. The first and last rounds always show."""
    if rounds > width:
        return [column * (rounds - 1) // max(1, width - 1) for column in range(width)]
    each = min(_WIDEST_BAR, width // rounds)
    if each < 3:
        return [column * rounds // width for column in range(width)]
    return [at if part < each - 1 else None for at in range(rounds) for part in range(each)]


def _bars(values: Sequence[int | None], top: int, rows: int) -> list[str]:
    """Draw bars from the top row down. Heights round up, so that only zero is blank."""
    eighths = [ceil((value or 0) * rows * 8 / top) for value in values]
    return [
        "".join(EIGHTHS[min(8, max(0, height - 8 * row))] for height in eighths)
        for row in reversed(range(rows))
    ]


def _axis(rounds: list[int], columns: list[int | None]) -> str:
    marked = ticks(rounds[0], rounds[-1], max(1, len(columns) // 4), cover=False)
    text = ""
    for column, at in enumerate(columns):
        if at is None or not marked or rounds[at] < marked[0]:
            continue
        label = str(marked.pop(0))
        if (not text or len(text) < column) and column + len(label) <= len(columns):
            text = text.ljust(column) + label
    return text
