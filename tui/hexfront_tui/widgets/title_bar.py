"""The top line of every screen but the game's."""

from textual.content import Content
from textual.reactive import var

from hexfront_tui.formatting.text_layout import fit
from hexfront_tui.widgets.line_view import LineView


class TitleBar(LineView):
    detail = var(Content(), init=False)

    def __init__(self, title: str, detail: Content | str = "") -> None:
        super().__init__(id="top-line")
        self._name_shown = Content.styled(f" ◆ {title} ", "bold $on-chip on $primary")
        self.set_reactive(TitleBar.detail, Content.assemble(detail))

    def watch_detail(self) -> None:
        self.update()

    def lines(self, width: int) -> list[Content]:
        return [fit(Content.assemble(self._name_shown, "  ", self.detail), width)]
