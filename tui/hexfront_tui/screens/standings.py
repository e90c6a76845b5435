"""The end of a campaign."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from hexfront_engine.text import count
from hexfront_engine.views import hints
from hexfront_tui import actions
from hexfront_tui.drawing.faces import faces_of
from hexfront_tui.panes.record import record_lines
from hexfront_tui.screens.keyed import KeyedScreen
from hexfront_tui.widgets import ink
from hexfront_tui.widgets.hexmap import HexMap
from hexfront_tui.widgets.sheet import Sheet
from hexfront_tui.widgets.title import title_bar

if TYPE_CHECKING:
    from hexfront_tui.screens.game import GameScreen


class StandingsScreen(KeyedScreen[str]):
    """Dismissed with a key for the game screen to act on, or with none."""

    ACTIONS = actions.STANDINGS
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
            yield Sheet(self._lines, id="page", title="Standings")
        yield self.bottom

    def on_mount(self) -> None:
        self.table.changed.subscribe(self, self._leave_if_undone)

    def _leave_if_undone(self, _: None) -> None:
        if self.table.game.state.position.phase != "over" and self.is_active:
            self.dismiss()

    def _lines(self, width: int) -> list[Content]:
        state, setup, space = (
            self.history.now,
            self.history.setup,
            [ink.BLANK] * (len(self.history.setup.names) < 6),
        )
        verdict = Content.assemble(
            ("★ ", "$primary"),
            ink.sentence(setup, hints.what_now(state), "bold"),
            (" ★", "$primary"),
        )
        length = ink.muted(
            f"{count(state.position.round, 'round')}, {count(len(self.history.fights), 'battle')}"
        )
        lines = [*space, ink.centred(verdict, width), ink.centred(length, width), *space]
        for place, standing in enumerate(state.ranking(), 1):
            label = Content.assemble(
                f"{place}. ", ink.badge(setup, standing.seat), " ", ink.player(setup, standing.seat)
            )
            holdings = f"{count(standing.hexes, 'hex', 'hexes')}, {count(standing.tokens, 'token')}"
            lines.append(
                ink.spread(
                    label, ink.muted(standing.fortune if standing.resigned else holdings), width
                )
            )
        return [*lines, ink.BLANK, *record_lines(self.history, width)]
