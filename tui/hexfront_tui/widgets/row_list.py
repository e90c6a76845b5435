"""Textual's `OptionList`, for thousands of one-line rows that are drawn only when in view."""

from collections.abc import Callable, Collection

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.css.styles import RulesMap
from textual.geometry import clamp
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.formatting.text_layout import fit

DrawRow = Callable[[int, int], Content]
"""Draws the row with an index, at a width."""


class RowList(OptionList):
    BINDINGS = [
        Binding("up", "step(-1)", key_display="↑↓", tooltip="Move through the list"),
        Binding("down", "step(1)"),
    ]

    def __init__(self, draw_row: DrawRow, title: str = "", when_empty: str = "") -> None:
        super().__init__()
        self.auto_links = False
        self.border_title = Content(title)
        self.when_empty = when_empty
        self._draw_row = draw_row
        self._rows: list[Option] = []

    @property
    def cursor(self) -> int:
        return self.highlighted or 0

    def show(
        self,
        rows: int,
        cursor: int | None = None,
        subtitle: str = "",
        headings: Collection[int] = (),
    ) -> None:
        """Draw the rows afresh. With no cursor given, it and the view stay where they are."""
        stay_at, top = self.cursor, self.scroll_y
        self.border_subtitle = Content(subtitle)
        self._rows += [Option(_Row(self, index)) for index in range(len(self._rows), rows)]
        options = self._rows[:rows]
        for index in headings:
            options[index] = Option(_Row(self, index), disabled=True)
        self.set_options(options or [Option(muted(self.when_empty), disabled=True)])
        if cursor is None:
            self.scroll_to(y=top, animate=False)
        if rows:
            cursor = stay_at if cursor is None else cursor
            self.highlighted = cursor + (cursor in headings)

    def action_step(self, rows: int) -> None:
        """Unlike `action_cursor_down`, this stops at the end of the list."""
        if self.highlighted is not None:
            end = clamp(self.highlighted + rows, 0, self.option_count - 1)
            if self.options[end].disabled:  # A heading is passed over.
                end += -1 if rows < 0 < end else 1
            self.highlighted = end

    def line(self, index: int, width: int) -> Content:
        # The cursor has a mark, since colour alone may not show.
        mark = Content.styled("› ", "bold $primary") if index == self.highlighted else Content("  ")
        room = width - (3 if self.show_vertical_scrollbar else 2)
        return mark + fit(self._draw_row(index, room), room)

    def on_click(self, event: events.Click) -> None:
        """A first click only moves the cursor, since choosing a row may give an order."""
        index = event.style.meta.get("option")
        if index is not None and self.highlighted not in (None, index):
            event.prevent_default()
            self.highlighted = index


class _Row(Visual):
    def __init__(self, rows: RowList, index: int) -> None:
        self._rows, self._index = rows, index

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return [Strip(self._rows.line(self._index, width).render_segments(style))]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1
