"""A list with a cursor, which asks only for the rows in view."""

from collections.abc import Callable, Sequence
from typing import Any

from textual import events
from textual.content import Content
from textual.geometry import clamp
from textual.message import Message

from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.formatting.text_layout import fit, wrapped
from hexfront_tui.widgets.line_view import LineView


class RowList(LineView):
    class Moved(Message):
        """The cursor is on another row."""

    class Chosen(Message):
        """The row under the cursor was clicked."""

    def __init__(self, row: Callable[[int, int], Content], title: str = "") -> None:
        """`row` draws the row with a given index at a given width."""
        super().__init__(id="rows", title=title)
        self.count, self.cursor, self.when_empty = 0, 0, ""
        self._row = row

    def show(self, count: int, cursor: int | None = None) -> None:
        self.count = count
        self.cursor = clamp(self.cursor if cursor is None else cursor, 0, max(0, count - 1))
        self.redraw()

    def lay_out(self, width: int) -> Sequence[Content]:
        self.keep_in_view = self.cursor
        if not self.count:
            return wrapped(muted(self.when_empty), width)
        return _OnDemand(self.count, lambda index: self._line(index, width))

    def _line(self, index: int, width: int) -> Content:
        row = fit(self._row(index, width - 2), width - 2)
        if index != self.cursor:
            return row.pad_left(2)
        return Content.assemble(("› ", "bold $primary"), row).stylize_before("on $selected")

    def move_to(self, index: int) -> None:
        self.show(self.count, index)
        self.post_message(self.Moved())

    def action_step(self, key: str) -> None:
        self.move_to(self.cursor + self.distance(key))

    def on_click(self, event: events.Click) -> None:
        spot = event.get_content_offset(self)
        if spot is not None and (index := self.top + spot.y) < self.count:
            self.post_message(self.Chosen()) if index == self.cursor else self.move_to(index)


class _OnDemand(Sequence[Content]):
    def __init__(self, length: int, line: Callable[[int], Content]) -> None:
        self._length, self._line = length, line

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        return self._line(range(self._length)[index])
