"""The end of a campaign or, before that, how it stands."""

import asyncio
from functools import partial
from typing import Literal

from textual import getters, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var

from hexfront_engine.games.game_view import GameView
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.views.history.history import History
from hexfront_engine.views.history.records import records
from hexfront_engine.views.history.turning_points import turning_points
from hexfront_tui.bindings import HOST_ONLY, PINNED, PINNED_IF_WIDE, each_key
from hexfront_tui.drawing.faces import faces_of
from hexfront_tui.formatting import ending
from hexfront_tui.formatting.styled_text import section_heading
from hexfront_tui.formatting.text_layout import BLANK
from hexfront_tui.formatting.war_record import war_record_lines
from hexfront_tui.keymap import LIST_KEYS, lines_moved_by
from hexfront_tui.screens.base_screen import LEAVE, Dialog
from hexfront_tui.screens.live_screen import LiveScreen
from hexfront_tui.screens.sizes import WIDE, narrow_below
from hexfront_tui.widgets.hex_map import HexMap, roomy_size
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.title_bar import TitleBar

AfterStandings = Literal["history", "report", "last evening", "undo"]

_BESIDE_THE_MAP = Size(50, 7)
"""The least columns for the standings, and lines for the banner and the two bars."""


class StandingsScreen(LiveScreen[AfterStandings], Dialog[AfterStandings]):
    CSS_PATH = "standings.tcss"
    HORIZONTAL_BREAKPOINTS = narrow_below(WIDE)
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]

    # fmt: off
    BINDINGS = [
        Binding("escape,enter", "go_back", "Back", tooltip="Go back to the game", group=PINNED),
        Binding("tab", "switch_view", "Map", tooltip="On a small screen, switch between the standings and the map"),
        *each_key(LIST_KEYS, "scroll_page", "Scroll", key_display="↑↓", tooltip="Scroll to the turning points and the records"),
        Binding("left", "scroll_map(-8)", key_display="←→", tooltip="Scroll a large map"),
        Binding("right", "scroll_map(8)"),
        Binding("h", "leave_for('history')", "History", tooltip="Step through the game"),
        Binding("E", "report('report')", "Report", tooltip="Write a report"),
        Binding("Y", "report('last evening')", "Last evening", tooltip="Write the last evening alone, as a message for a chat"),
        Binding("u", "undo", "Undo", tooltip="Take back the end", group=PINNED_IF_WIDE),
        LEAVE,
    ]
    # fmt: on

    shows_map = var(False, toggle_class="-map")
    """Where the map and the page do not both fit."""

    banner = getters.query_one("#banner", LineView)
    board = getters.query_one(HexMap)
    page = getters.query_one("#page", LineView)

    def __init__(self, live: LiveGame) -> None:
        super().__init__(live)
        self._opened_at_the_end = self.is_over

    @property
    def is_over(self) -> bool:
        return self.state.phase == "over"

    def compose(self) -> ComposeResult:
        yield TitleBar(self.view.name)
        yield LineView(id="banner")
        with Horizontal(classes="body"):
            yield HexMap("The map")
            yield LineView(id="page", title="Standings")
        yield self.status_bar

    def on_mount(self) -> None:
        self.banner.update(lambda width: [*ending.verdict_lines(self.state, width), BLANK])
        self.page.update(partial(ending.standing_lines, self.state))
        self._show(self.view.history)

    def on_resize(self) -> None:
        least = roomy_size(self.state.board, self.app.size - _BESIDE_THE_MAP)
        self.board.styles.min_width = least.width

    def watch_view(self, view: GameView) -> None:
        if self._opened_at_the_end and not self.is_over:
            self.action_go_back()
        else:
            self._show(view.history)

    def _show(self, history: History) -> None:
        state = history.now
        setup, winner = state.setup, state.position.winner
        self.query_one(TitleBar).detail = Content("Game over" if self.is_over else "Standings")
        self.board.border_title = "The last map" if self.is_over else "The map"
        self.banner.set_classes("" if winner is None else f"-{setup.colours[winner]}")
        self.board.show(state.board, faces_of(state, moves=()), {})
        self._show_story(history)

    @work(exclusive=True)
    async def _show_story(self, history: History) -> None:
        """It reads the whole history, so in a thread: 0.3 s at 10,000 orders."""
        setup = history.now.setup
        moments, held = await asyncio.to_thread(lambda: (turning_points(history), records(history)))

        def story(width: int) -> list[Content]:
            sections = {
                "Turning points": ending.turning_point_lines(setup, moments, width),
                "Records": ending.records_lines(setup, held, width),
                "War record": war_record_lines(history, width),
            }
            lines = ending.standing_lines(history.now, width)
            for title, section in sections.items():
                lines += [BLANK, section_heading(title, width), *section]
            return lines

        self.page.update(story)
        self.banner.update(partial(ending.banner_lines, history))

    def action_scroll_page(self, key: str) -> None:
        if self.page.display:
            self.page.scroll_by_key(key)
        else:
            lines = lines_moved_by(key, self.board.size.height)
            self.board.scroll_relative(y=lines, animate=False)

    def action_scroll_map(self, columns: int) -> None:
        self.board.scroll_relative(x=columns, animate=False)

    def action_switch_view(self) -> None:
        self.shows_map = not self.shows_map

    def action_leave_for(self, wish: AfterStandings) -> None:
        self.dismiss(wish)

    def action_report(self, wish: AfterStandings) -> None:
        self.dismiss(wish)

    def action_undo(self) -> None:
        self.dismiss("undo")

    def why_not(self, action: str) -> str | None:
        match action:
            case "switch_view" if self.has_class("-wide"):
                return "The map and the standings both show."
            case "report" if self.app.invited:
                return HOST_ONLY
            case "undo":
                return self.options.undo.why_not if self.is_over else "Go back to the game to undo."
        return None
