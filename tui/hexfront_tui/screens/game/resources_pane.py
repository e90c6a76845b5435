"""The Resources pane."""

from textual.content import Content

from hexfront_tui.formatting.resources import resource_lines
from hexfront_tui.screens.game.game_widget import GameLines


class ResourcesPane(GameLines):
    def __init__(self) -> None:
        super().__init__(id="resources", title="Resources")

    def lines(self, width: int) -> list[Content]:
        return resource_lines(self.state, width)
