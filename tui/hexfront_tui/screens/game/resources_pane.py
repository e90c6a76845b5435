"""The Resources pane."""

from textual.content import Content

from hexfront_tui.formatting.resources import resource_lines
from hexfront_tui.formatting.styled_text import badge
from hexfront_tui.formatting.text_layout import fit
from hexfront_tui.screens.game.game_widget import GameLines


class ResourcesPane(GameLines):
    def __init__(self) -> None:
        super().__init__(id="resources", title="Resources")

    def lines(self, width: int) -> list[Content]:
        if self.size.height > 1:
            return resource_lines(self.state, width)
        setup = self.state.setup
        tokens = (badge(setup, seat) + f" {self.state.tokens_of(seat):,}" for seat in setup.seats)
        return [fit(Content(" ").join(tokens), width)]
