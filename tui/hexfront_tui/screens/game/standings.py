"""The end of a campaign or, before that, how it stands."""

from functools import partial
from typing import Literal, NamedTuple

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var

from hexfront_engine.games.game_view import GameView
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.views.history import records
from hexfront_engine.views.history.evenings import evenings
from hexfront_engine.views.history.history import History
from hexfront_engine.views.history.turning_points import TurningPoint, turning_points
from hexfront_tui.bindings import HOST_ONLY, LIST_KEYS, PINNED, PINNED_IF_WIDE, each_key
from hexfront_tui.drawing.faces import faces_of
from hexfront_tui.formatting import ending
from hexfront_tui.formatting.styled_text import muted, sentence
from hexfront_tui.formatting.text_layout import BLANK
from hexfront_tui.screens.base_screen import LEAVE, Dialog
from hexfront_tui.screens.live_screen import LiveScreen
from hexfront_tui.screens.sizes import WIDE, narrow_below
from hexfront_tui.widgets.hex_map import HexMap, roomy_size
from hexfront_tui.widgets.line_view import LineView, lines_moved_by
from hexfront_tui.widgets.page import Heading, Page
from hexfront_tui.widgets.summary_tables import StandingsTable, WarRecordTable
from hexfront_tui.widgets.table import Row, Table
from hexfront_tui.widgets.title_bar import TitleBar

AfterStandings = Literal["history", "report", "last evening", "undo"]

_BESIDE_THE_MAP = Size(50, 7)
"""The least columns for the standings, and lines for the banner and the two bars."""


class _Story(NamedTuple):
    """The parts of the page that need the whole history, and so are read in a thread."""

    length: str
    dates: str
    moments: list[TurningPoint]
    feats: list[records.Feat]
    war_records: list[records.WarRecord]


def _read_story(history: History) -> _Story:
    length, played = records.length(history), evenings(history)
    dates = " to ".join(dict.fromkeys((played[0].date, played[-1].date)))
    if history.setup.kind == "event":
        return _Story(length, dates, [], [], [])
    moments, feats = turning_points(history), records.records(history)
    return _Story(length, dates, moments, feats, records.war_records(history))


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
    """Whether the map shows instead of the page, on a screen too small for both."""

    banner = getters.query_one("#banner", LineView)
    board = getters.query_one(HexMap)
    page = getters.query_one(Page)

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
            with Page(id="page", can_focus=False) as page:
                page.border_title = "Standings"
                yield StandingsTable()
                with Vertical(id="story"):
                    yield Heading("Turning points")
                    yield Table(stretch=1, wrap=True, id="turning-points")
                    yield Heading("Records")
                    yield Table(stretch=1, wrap=True, id="records")
                    yield Heading("War record")
                    yield WarRecordTable()
        yield self.status_bar

    def on_mount(self) -> None:
        self.set_class(self.state.setup.kind == "event", "-event")
        self.banner.update(lambda width: [*ending.verdict_lines(self.state, width), BLANK])
        self.query_one("#story").loading = True
        self._show(self.view.history)

    def on_resize(self) -> None:
        if self.state.board.rows:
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
        self.query_one(StandingsTable).show_state(state)
        self.in_background(partial(_read_story, history), partial(self._show_story, history))

    def _show_story(self, history: History, story: _Story) -> None:
        setup = history.setup
        self.banner.update(partial(ending.banner_lines, history.now, story.length, story.dates))
        none_yet: list[Row] = [("", muted("None yet."))]
        self.query_one("#turning-points", Table).show(
            [(muted(f"Round {round}"), sentence(setup, text)) for round, text in story.moments]
            or none_yet
        )
        self.query_one("#records", Table).show(
            [
                (muted(title), Content.assemble((f"{figure} ", "bold"), sentence(setup, holder)))
                for title, figure, holder in story.feats
            ]
            or none_yet
        )
        self.query_one(WarRecordTable).show_records(setup, story.war_records)
        self.query_one("#story").loading = False

    def action_scroll_page(self, key: str) -> None:
        shown = self.page if self.page.display else self.board
        shown.scroll_relative(y=lines_moved_by(key, shown.size.height), animate=False)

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
            case "switch_view" if self.has_class("-event"):
                return "An event has no map."
            case "switch_view" if self.has_class("-wide"):
                return "The map and the standings both show."
            case "report" if self.app.invited:
                return HOST_ONLY
            case "undo":
                return self.options.undo.why_not if self.is_over else "Go back to the game to undo."
        return None
