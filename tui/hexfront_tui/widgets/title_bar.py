"""The top line of every screen but the game's."""

from collections.abc import Callable

from textual.content import Content

from hexfront_tui.formatting.text_layout import fit
from hexfront_tui.widgets.line_view import LineView


def title_bar(title: str, detail: Callable[[], Content | str] = str) -> LineView:
    def line(width: int) -> list[Content]:
        return [
            fit(
                Content.assemble((f" ◆ {title} ", "bold $on-chip on $primary"), "  ", detail()),
                width,
            )
        ]

    return LineView(line, id="banner")
