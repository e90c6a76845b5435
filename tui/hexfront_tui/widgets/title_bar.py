"""The top line of every screen but the game's."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget


class TitleBar(Widget):
    detail = reactive(Content(), always_update=True)

    def __init__(self, title: str, detail: Content | str = "") -> None:
        super().__init__(id="top-line")
        self._title = Content.styled(f" ◆ {title} ", "bold $on-chip on $primary")
        self.set_reactive(TitleBar.detail, Content.assemble(detail))

    def render(self) -> Content:
        return Content.assemble(self._title, "  ", self.detail)
