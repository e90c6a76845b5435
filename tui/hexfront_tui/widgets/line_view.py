"""Lines of text, of which only those that changed are rendered again."""

from collections.abc import Callable, Sequence

from textual.content import Content
from textual.geometry import Region, Size, clamp
from textual.scroll_view import ScrollView
from textual.strip import Strip

from hexfront_tui.formatting.text_layout import BLANK
from hexfront_tui.keymap import lines_moved_by

Lines = Callable[[int], Sequence[Content]]
"""Lays text out for a width."""

_SCROLLBAR = 2
"""Columns, with the gap beside it."""


class LineView(ScrollView, inherit_bindings=False, can_focus=False):
    """Like a `Static`, but given a function of the width. A subclass may override `lines` instead.

    A `Static` renders all of itself for any change. This uses the Line API.
    """

    def __init__(self, lines: Lines | None = None, id: str | None = None, title: str = "") -> None:
        """With a title, it has a frame."""
        super().__init__(id=id, classes="framed" if title else None)
        self.auto_links = False
        self._source = lines
        self._lines: Sequence[Content] = []
        self._laid_out_for = Size(0, 0)
        self._outdated = False
        self._title = ""
        if title:
            self.set_title(title)

    def lines(self, width: int) -> Sequence[Content]:
        return self._source(width) if self._source else []

    def line_to_show(self, lines: Sequence[Content]) -> int | None:
        """The one that must not be scrolled out of view, if any."""
        return None

    def update(self, lines: Lines | None = None) -> None:
        """However often this is called, the lines are laid out once, when next idle."""
        self._source = lines or self._source
        self._outdated = True
        self.check_idle()

    def set_title(self, title: str) -> None:
        """Setting a border's text repaints the whole widget, so it is set only when it changes."""
        if title != self._title:
            self._title = title
            self.border_title = Content(title)

    def scroll_by_key(self, key: str) -> None:
        self.scroll_to(y=self.scroll_y + lines_moved_by(key, self.size.height), animate=False)

    def on_idle(self) -> None:
        if not self._outdated:
            return
        self._outdated = False
        height = self.styles.height
        if height and height.cells not in (None, self.outer_size.height):
            self._laid_out_for = Size(0, 0)  # It is about to be resized, and is laid out then.
            self.refresh()
            return
        before = self._lines
        self._lay_out()
        if not self.size.width:  # Hidden: Textual must not show its old lines when it is back.
            self.refresh()
        if len(before) != len(self._lines) and self.styles.is_auto_height:
            self.refresh(layout=True)
        top = self.scroll_offset.y
        for y in range(top, top + self.size.height):
            if not _line_at(before, y).is_same(_line_at(self._lines, y)):
                self.refresh_line(y)

    def _lay_out(self) -> None:
        width, height = self._laid_out_for = self.size
        self._lines = self.lines(width) if width else []
        if 1 < height < len(self._lines) and not self.styles.is_auto_height:
            self._lines = self.lines(width - _SCROLLBAR)
            self.virtual_size = Size(width - _SCROLLBAR, len(self._lines))
        else:
            # A new size lays the whole screen out again, so one is given only for scrolling.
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
        line, style = _line_at(self._lines, self.scroll_offset.y + y), self.visual_style
        strip = Strip(line.render_segments(style))
        return strip.adjust_cell_length(self._laid_out_for.width, style.rich_style)


def _line_at(lines: Sequence[Content], y: int) -> Content:
    return lines[y] if y < len(lines) else BLANK
