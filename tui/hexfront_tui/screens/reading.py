"""A page to read and to scroll."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.content import Content

from hexfront_tui import keymap
from hexfront_tui.screens.base_screen import BaseScreen
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.title_bar import title_bar


class ReadingScreen(BaseScreen[None]):
    KEYMAP: ClassVar[tuple[keymap.Action, ...]] = keymap.READING

    def __init__(self, title: str, lines: Callable[[int], Sequence[Content]]) -> None:
        super().__init__()
        self._title, self._lines = title, lines

    def compose(self) -> ComposeResult:
        yield title_bar(self._title)
        yield LineView(self._lines, id="page")
        yield self.status_bar
