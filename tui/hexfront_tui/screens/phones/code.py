"""One link, as a QR code and as text."""

from itertools import zip_longest

import segno
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.filter import LineFilter

from hexfront_tui.bindings import PINNED
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.formatting.text_layout import BLANK, centred, paragraphs
from hexfront_tui.screens.base_screen import Dialog
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.title_bar import TitleBar

_INKS = ("#ffffff", "#000000")


def code_lines(url: str, border: int) -> list[Content]:
    """Draw lower halves, so that a gap above each line is the upper half's own colour."""
    rows = list(segno.make_qr(url, error="l").matrix_iter(border=border))
    return [
        Content.assemble(
            *(
                ("▄", f"{_INKS[lower]} on {_INKS[upper]}")
                for upper, lower in zip_longest(uppers, lowers, fillvalue=0)
            )
        )
        for uppers, lowers in zip_longest(rows[::2], rows[1::2], fillvalue=())
    ]


class CodeView(LineView):
    def __init__(self, url: str) -> None:
        super().__init__(id="code")
        self._url = url

    def get_line_filters(self) -> list[LineFilter]:
        """Apply no filter, since NO_COLOR's would make the code unreadable."""
        return []

    def lines(self, width: int) -> list[Content]:
        height = self.size.height
        link = [Content(self._url[at : at + width]) for at in range(0, len(self._url), width)]
        for border in (4, 2):  # The standard asks for 4, and phones make do with less.
            code = code_lines(self._url, border)
            if code[0].cell_length <= width and len(code) + len(link) <= height:
                break
        else:
            code = paragraphs([muted("Make the window larger to see the code.")], width)
        gap = [BLANK] if height > len(code) + len(link) else []
        lines = [centred(line, width) for line in (*code, *gap, *link)]
        return [BLANK] * ((height - len(lines)) // 2) + lines


class CodeScreen(Dialog[None]):
    DEFAULT_CSS = "CodeView { height: 1fr; margin-bottom: 2; }"
    BINDINGS = [
        Binding("escape,enter,q", "go_back", "Hide", tooltip="Hide the code", group=PINNED),
    ]  # fmt: skip

    def __init__(self, title: Content, url: str, advice: str) -> None:
        super().__init__()
        self._title, self.url, self._advice = title, url, advice

    def compose(self) -> ComposeResult:
        yield TitleBar("Scan", self._title)
        yield CodeView(self.url)
        yield self.status_bar

    def guidance(self) -> Content:
        return muted(self._advice)
