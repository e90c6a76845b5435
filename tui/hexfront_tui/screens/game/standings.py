"""The end of a campaign."""

from functools import partial
from typing import Literal

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from hexfront_engine.games.game_view import GameView
from hexfront_engine.text import count
from hexfront_engine.views import hints
from hexfront_engine.views.history import History
from hexfront_tui.drawing.faces import faces_of
from hexfront_tui.formatting.styled_text import badge, muted, name_of, sentence
from hexfront_tui.formatting.text_layout import BLANK, centred, spread
from hexfront_tui.formatting.war_record import record_lines
from hexfront_tui.keymap import Action
from hexfront_tui.screens.base_screen import QUIT, Dialog
from hexfront_tui.screens.live_screen import LiveScreen
from hexfront_tui.widgets.hex_map import HexMap
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.title_bar import TitleBar

AfterStandings = Literal["history", "report", "undo"]


class StandingsScreen(LiveScreen[AfterStandings], Dialog[AfterStandings]):
    CSS_PATH = "standings.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]

    def compose(self) -> ComposeResult:
        board = HexMap()
        board.add_class("framed")
        board.show(self.state.board, faces_of(self.state), {})
        yield TitleBar(self.view.name, "Game over")
        with Horizontal(classes="body"):
            yield board
            yield LineView(partial(_lines, self.view.history), id="page", title="Standings")
        yield self.status_bar

    def watch_view(self, view: GameView) -> None:
        if view.state.position.phase != "over":
            self.go_back()

    def ask_for_history(self) -> None:
        self.dismiss("history")

    def ask_for_report(self) -> None:
        self.dismiss("report")

    def ask_to_undo(self) -> None:
        self.dismiss("undo")

    # fmt: off
    KEYMAP = (
        Action(("escape", "enter"), "See the map", Dialog.go_back, "Go back to the game"),
        Action("h", "History", ask_for_history, "Step through the game"),
        Action("E", "Report", ask_for_report, "Write a report", host_only=True),
        Action("u", "Undo", ask_to_undo, "Take back the end", guard=lambda screen: screen.options.undo.why_not, pinned="with room"),
        QUIT,
    )
    # fmt: on


def _lines(history: History, width: int) -> list[Content]:
    state, setup = history.now, history.setup
    space = [BLANK] if len(setup.names) < 6 else []
    verdict = sentence(setup, hints.what_now(state), "bold")
    starred = Content.assemble(("★ ", "$primary"), verdict, (" ★", "$primary"))
    length = muted(
        f"{count(state.position.round, 'round')}, {count(len(history.fights), 'battle')}"
    )
    lines = [*space, centred(starred, width), centred(length, width), *space]
    for place, standing in enumerate(state.ranking(), 1):
        seat = standing.seat
        label = Content.assemble(f"{place}. ", badge(setup, seat), " ", name_of(setup, seat))
        holdings = f"{count(standing.hexes, 'hex', 'hexes')}, {count(standing.tokens, 'token')}"
        lines.append(
            spread(label, muted(standing.fortune if standing.resigned else holdings), width)
        )
    return [*lines, BLANK, *record_lines(history, width)]
