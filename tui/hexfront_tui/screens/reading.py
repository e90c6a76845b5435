"""A page to read and to scroll."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult

from hexfront_tui.keymap import LIST_KEYS, Action, WithKey
from hexfront_tui.screens.base_screen import BACK, Dialog
from hexfront_tui.widgets.line_view import Lines, LineView
from hexfront_tui.widgets.title_bar import TitleBar


class ReadingScreen(Dialog[None]):
    def __init__(self, title: str, lines: Lines) -> None:
        super().__init__()
        self.title_bar, self.page = TitleBar(title), LineView(lines, id="page")

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self.page
        yield self.status_bar

    def scroll_page(self, key: str) -> None:
        self.page.scroll_by_key(key)

    KEYMAP: ClassVar[Sequence[Action]] = (
        Action(LIST_KEYS, "Scroll", WithKey(scroll_page), "Scroll"),
        BACK,
    )
