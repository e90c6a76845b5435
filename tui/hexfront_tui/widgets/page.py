"""A framed page that scrolls, and the heading of a section in one."""

from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget

from hexfront_tui.formatting.styled_text import section_heading


class Page(VerticalScroll):
    BINDINGS = [Binding("up", "scroll_up", "Scroll", key_display="↑↓", tooltip="Scroll")]


class Heading(Widget):
    """A title, with a rule to the right edge."""

    def __init__(self, title: str, id: str | None = None) -> None:
        super().__init__(id=id)
        self._title = title

    def render(self) -> Content:
        return section_heading(self._title, self.size.width)
