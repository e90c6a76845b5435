"""The sizes of terminal at which screens change their layout."""

from textual.geometry import Size

WIDE, TALL = 110, 30
"""From this size, every pane shows at once."""


def narrow_below(columns: int) -> list[tuple[int, str]]:
    """For `HORIZONTAL_BREAKPOINTS`: a screen's CSS then has the class -narrow or -wide."""
    return [(0, "-narrow"), (columns, "-wide")]


def guide_lines(screen: Size) -> int:
    """A narrow screen's guide usually takes two lines, and a tall screen can spare them."""
    return 2 if screen.width < 70 or screen.height >= TALL else 1
