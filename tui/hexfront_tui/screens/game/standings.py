"""The end of a campaign."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from hexfront_engine.text import count
from hexfront_engine.views import hints
from hexfront_tui import keymap
from hexfront_tui.drawing.faces import faces_of
from hexfront_tui.formatting.styled_text import badge, muted, name_of, sentence
from hexfront_tui.formatting.text_layout import BLANK, centred, spread
from hexfront_tui.formatting.war_record import record_lines
from hexfront_tui.screens.base_screen import BaseScreen
from hexfront_tui.widgets.hex_map import HexMap
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.title_bar import title_bar

if TYPE_CHECKING:
    from hexfront_tui.screens.game.screen import GameScreen


class StandingsScreen(BaseScreen[str]):
    """Dismissed with a key for the game screen to act on, or with none."""

    KEYMAP = keymap.STANDINGS
    CSS_PATH = "standings.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]

    def __init__(self, table: "GameScreen") -> None:
        super().__init__()
        self.table, self.history = table, table.game.history

    def compose(self) -> ComposeResult:
        state, board = self.history.now, HexMap()
        board.show(state.board, faces_of(state), {})
        yield title_bar(self.table.game.name, lambda: "Game over")
        with Horizontal(classes="body"):
            yield board
            yield LineView(self._lines, id="page", title="Standings")
        yield self.status_bar

    def on_mount(self) -> None:
        self.table.changed.subscribe(self, self._leave_if_undone)

    def _leave_if_undone(self, _: None) -> None:
        if self.table.game.state.position.phase != "over" and self.is_active:
            self.dismiss()

    def _lines(self, width: int) -> list[Content]:
        state, setup, space = (
            self.history.now,
            self.history.setup,
            [BLANK] * (len(self.history.setup.names) < 6),
        )
        verdict = Content.assemble(
            ("★ ", "$primary"),
            sentence(setup, hints.what_now(state), "bold"),
            (" ★", "$primary"),
        )
        length = muted(
            f"{count(state.position.round, 'round')}, {count(len(self.history.fights), 'battle')}"
        )
        lines = [*space, centred(verdict, width), centred(length, width), *space]
        for place, standing in enumerate(state.ranking(), 1):
            label = Content.assemble(
                f"{place}. ", badge(setup, standing.seat), " ", name_of(setup, standing.seat)
            )
            holdings = f"{count(standing.hexes, 'hex', 'hexes')}, {count(standing.tokens, 'token')}"
            lines.append(
                spread(label, muted(standing.fortune if standing.resigned else holdings), width)
            )
        return [*lines, BLANK, *record_lines(self.history, width)]
