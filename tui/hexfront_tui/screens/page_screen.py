"""A screen that is one page to read and to scroll."""

from textual.app import ComposeResult
from textual.widget import Widget

from hexfront_tui.screens.base_screen import GO_BACK, Dialog
from hexfront_tui.widgets.page import Page
from hexfront_tui.widgets.title_bar import TitleBar


class PageScreen(Dialog[None]):
    """Give it the page's widgets, or override `compose_page`."""

    AUTO_FOCUS = "Page"
    BINDINGS = [GO_BACK]

    def __init__(self, title: str, *widgets: Widget) -> None:
        super().__init__()
        self.title_bar, self._widgets = TitleBar(title), widgets

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with Page():
            yield from self.compose_page()
        yield self.status_bar

    def compose_page(self) -> ComposeResult:
        yield from self._widgets
