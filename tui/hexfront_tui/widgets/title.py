"""The top line of every screen but the game's."""

from collections.abc import Callable

from textual.content import Content

from hexfront_tui.widgets import ink
from hexfront_tui.widgets.sheet import Sheet


def title_bar(title: str, detail: Callable[[], Content | str] = str) -> Sheet:
    def line(width: int) -> list[Content]:
        return [
            ink.fit(
                Content.assemble((f" ◆ {title} ", "bold $on-chip on $primary"), "  ", detail()),
                width,
            )
        ]

    return Sheet(line, id="banner")
