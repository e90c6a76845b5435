"""The sizes of terminal at which screens change their layout."""

WIDE, TALL = 110, 30
"""From this size, every pane shows at once."""


def narrow_below(columns: int) -> list[tuple[int, str]]:
    """For `HORIZONTAL_BREAKPOINTS`: a screen's CSS then has the class -narrow or -wide."""
    return [(0, "-narrow"), (columns, "-wide")]


def short_below(lines: int) -> list[tuple[int, str]]:
    """For `VERTICAL_BREAKPOINTS`: a screen's CSS then has the class -short or -tall."""
    return [(0, "-short"), (lines, "-tall")]
