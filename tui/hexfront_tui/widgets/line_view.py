"""Text that is laid out afresh for the room that it has."""

from collections.abc import Callable, Sequence

from textual.content import Content
from textual.geometry import Region, Size, clamp
from textual.scroll_view import ScrollView
from textual.strip import Strip

from hexfront_tui.formatting.text_layout import BLANK

Lines = Callable[[int], Sequence[Content]]
"""Lays text out for a width."""

_SCROLLBAR = 2
"""The width of the scrollbar and the gap beside it."""


def lines_moved_by(key: str, height: int) -> int:
    """Return how far one of the `LIST_KEYS` scrolls a view of this height."""
    page, all_the_way = max(1, height - 1), 10**9
    moves = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
    return (moves | {"home": -all_the_way, "end": all_the_way}).get(key, 0)


class LineView(ScrollView, inherit_bindings=False, can_focus=False):
    """Like a `Static`, but given a function of the width. A subclass may override `lines`."""

    def __init__(self, lines: Lines | None = None, id: str | None = None, title: str = "") -> None:
        """Given a title, the widget has a frame."""
        super().__init__(id=id, classes="framed" if title else None)
        self.auto_links = False
        self.border_title = Content(title)
        self._source = lines
        self._lines: Sequence[Content] = []
        self._laid_out_for: Size | None = None

    def lines(self, width: int) -> Sequence[Content]:
        return self._source(width) if self._source else []

    def line_to_show(self, lines: Sequence[Content]) -> int | None:
        """Return the line that must not be scrolled out of view, if there is one."""
        return None

    def update(self, lines: Lines | None = None) -> None:
        self._source, self._laid_out_for = lines or self._source, None
        self.refresh(layout=self.styles.is_auto_height)

    def scroll_by_key(self, key: str) -> None:
        self.scroll_to(y=self.scroll_y + lines_moved_by(key, self.size.height), animate=False)

    def _lay_out(self) -> None:
        width, height = self._laid_out_for = self.size
        self._lines = self.lines(width) if width else []
        if 1 < height < len(self._lines):
            self._lines = self.lines(width - _SCROLLBAR)
            self.virtual_size = Size(width - _SCROLLBAR, len(self._lines))
        else:
            self.virtual_size = Size(0, 0)
        if self.virtual_size and (y := self.line_to_show(self._lines)) is not None:
            margin = min(2, height // 3)
            top = clamp(self.scroll_offset.y, y - height + 1 + margin, y - margin)
            self.scroll_to(y=top, animate=False, force=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines(width))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._laid_out_for != self.size:
            self._lay_out()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        y, style = y + self.scroll_offset.y, self.visual_style
        strip = Strip((self._lines[y] if y < len(self._lines) else BLANK).render_segments(style))
        return strip.adjust_cell_length((self._laid_out_for or self.size).width, style.rich_style)
