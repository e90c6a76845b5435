"""A page to read and to scroll."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.content import Content

from hexfront_tui import actions
from hexfront_tui.screens.keyed import KeyedScreen
from hexfront_tui.widgets.sheet import Sheet
from hexfront_tui.widgets.title import title_bar


class ReadingScreen(KeyedScreen[None]):
    ACTIONS: ClassVar[tuple[actions.Action, ...]] = actions.READING

    def __init__(self, title: str, lines: Callable[[int], Sequence[Content]]) -> None:
        super().__init__()
        self._title, self._lines = title, lines

    def compose(self) -> ComposeResult:
        yield title_bar(self._title)
        yield Sheet(self._lines, id="page")
        yield self.bottom
