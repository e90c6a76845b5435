"""The sizes of terminal at which screens change their layout."""

WIDE, TALL = 110, 30
"""From this size, every pane shows at once."""


def narrow_below(columns: int) -> list[tuple[int, str]]:
    """Make `HORIZONTAL_BREAKPOINTS` that give a screen the class -narrow or -wide."""
    return [(0, "-narrow"), (columns, "-wide")]


def short_below(lines: int) -> list[tuple[int, str]]:
    """Make `VERTICAL_BREAKPOINTS` that give a screen the class -short or -tall."""
    return [(0, "-short"), (lines, "-tall")]
