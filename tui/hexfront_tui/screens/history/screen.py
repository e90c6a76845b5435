"""Stepping through the past. It reads a snapshot, which stays as it is while others play on."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, get_args

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var

from hexfront_engine.errors import Refused
from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.games.order_processor import Reply
from hexfront_engine.rules.log_line import Kind
from hexfront_engine.storage.entry import Entry
from hexfront_engine.text import count
from hexfront_engine.views.guidance import captions, hints
from hexfront_engine.views.history.history import Point
from hexfront_tui.base_app import OpenGame
from hexfront_tui.bindings import HOST_ONLY, each_key
from hexfront_tui.drawing.faces import faces_of
from hexfront_tui.drawing.picture import Rim
from hexfront_tui.formatting.battle import battle_title
from hexfront_tui.formatting.log import event_text
from hexfront_tui.formatting.past_fight import fight_lines
from hexfront_tui.formatting.styled_text import muted, sentence
from hexfront_tui.screens.base_screen import GO_BACK, SHOW_HELP, BaseScreen
from hexfront_tui.screens.page_screen import PageScreen
from hexfront_tui.screens.sizes import TALL, WIDE, narrow_below, short_below
from hexfront_tui.screens.versions.screen import VersionsScreen
from hexfront_tui.textual_patches import required_var
from hexfront_tui.widgets.hex_map import HexMap, roomy_size
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Question, yes_or_no
from hexfront_tui.widgets.row_list import RowList
from hexfront_tui.widgets.summary_tables import ResourcesTable
from hexfront_tui.widgets.title_bar import TitleBar

_BESIDE_THE_MAP = Size(50, 11)
"""The least columns for the battle, and lines for the log and the two bars."""
_NO_BATTLE = "This order is not part of a battle. [ and ] step to one."
_SMALLEST_MAP = 13
"""The lines that a map of 19 hexes needs, with its frame."""


class LogFilters(NamedTuple):
    text: str = ""
    seat: int | None = None
    hex: str = ""
    kind: str = ""


class HistoryScreen(BaseScreen[Reply]):
    """Dismissed with what an amendment, or going back, said."""

    CSS_PATH = "history.tcss"
    HORIZONTAL_BREAKPOINTS = narrow_below(WIDE)
    VERTICAL_BREAKPOINTS = short_below(TALL)
    AUTO_FOCUS = "RowList"
    BINDINGS = [
        *each_key(("left", "right"), "step_by_turn", "Turn", key_display="←→", tooltip="Step by turn"),
        *each_key("[]", "step_by_battle", "Battle", key_display="[ ]", tooltip="Step by battle"),
        Binding("enter", "reopen", "Reopen", priority=True, tooltip="Reopen this battle or Overrun, as it ended"),
        Binding("a", "amend", "Amend", tooltip="Change a loss in this battle"),
        Binding("g", "go_back_to_here", "Go back to here", tooltip="Take the game back to this point. What follows is kept"),
        Binding("V", "show_versions", "Versions", tooltip="List the versions that are kept, and bring one back"),
        Binding("/", "search_log", "Search", tooltip="Search the log"),
        Binding("p", "next_player", "Player", tooltip="Show only the next player's orders"),
        Binding("x", "filter_by_hex", "Hex", tooltip="Show only what happened in one hex"),
        Binding("k", "next_kind", "Kind", tooltip="Show only the next kind of event"),
        Binding("c", "show_charts", "Charts", tooltip="Show the charts and the war record"),
        Binding("N", "branch", "New game from here", tooltip="Start a new game from this point. This one stays as it is"),
        Binding("tab", "next_pane", "Pane", tooltip="On a small screen, show the next pane"),
        SHOW_HELP,
        GO_BACK,
    ]  # fmt: skip

    filters = var(LogFilters(), init=False)
    point: var[Point] = required_var(bindings=True)

    def __init__(self, live: LiveGame) -> None:
        super().__init__()
        self.live, self.history = live, live.view.history
        self.has_map = self.history.setup.kind == "campaign"
        self.found: list[Point] = []
        self.set_reactive(HistoryScreen.point, next(self.history.backwards()))
        self.title_bar = TitleBar("History")
        self.map = HexMap("Minimap")
        self.resources = ResourcesTable().add_class("framed")
        self.resources.border_title = "Resources"
        self.fight = LineView(id="fight", title="Overrun")
        self.position = Horizontal(id="position")
        self.rows = RowList(self._row, "Log", captions.NOTHING_FOUND)

    def compose(self) -> ComposeResult:
        self.set_class(not self.has_map, "-no-board", "-facts")
        self.watch_point(self.point)
        yield self.title_bar
        with Vertical(classes="body"):
            with self.position:
                yield self.map
                with Vertical(id="facts"):
                    if self.has_map:
                        yield self.resources
                    yield self.fight
            yield self.rows
        yield self.status_bar

    def on_mount(self) -> None:
        self.rows.loading = True
        self.in_background(lambda: self.history.told, self._show_log)

    def _show_log(self, _: object = None) -> None:
        if self.rows.loading:
            self.rows.loading = False
            self.rows.focus()
            self.watch_filters(self.filters)

    def on_key(self, event: events.Key) -> None:
        """Read the log at once if a key needs it before the worker is done."""
        if event.key not in ("escape", "q"):
            self._show_log()

    def on_resize(self) -> None:
        self._place_log()

    def _place_log(self) -> None:
        """A short terminal shows a tall board whole with the log beside it, except in a search."""
        width, height = self.app.size
        is_tall = self.has_map and len(self.history.now.board.rows) > 5
        is_cramped = is_tall and height < TALL and 80 <= width < WIDE
        self.set_class(is_cramped and self.filters == LogFilters(), "-beside")
        if self.has_map:
            self._size_map()

    def _size_map(self) -> None:
        """The map takes what roomy hexes need from the log, except in a search."""
        least = roomy_size(self.history.now.board, self.app.size - _BESIDE_THE_MAP)
        self.map.styles.min_width = least.width
        lines = max(least.height, _SMALLEST_MAP)
        self.position.styles.min_height = lines if self.filters == LogFilters() else 0

    # Drawing.

    def _said(self, entry: Entry) -> Content:
        setup = self.history.setup
        return Content(" ").join(event_text(setup, entry, event) for event in entry.says)

    def _row(self, index: int, width: int) -> Content:
        entry = self.found[index].entry
        return (
            muted(f"R{entry.round:<2} ") + self._said(entry) if self.has_map else self._said(entry)
        )

    def guidance(self) -> Content:
        said = self._said(self.point.entry)
        is_cut_short = self.has_class("-beside") or said.cell_length > self.app.size.width - 12
        if is_cut_short:
            return said
        return muted("Stepping through it changes nothing.")

    @on(RowList.OptionHighlighted)
    def follow_cursor(self) -> None:
        if self.found:
            self.point = self.found[self.rows.cursor]

    def watch_point(self, point: Point) -> None:
        state = self.history.at(point.number)
        when = f"{hints.headline(state)} · {point.entry.when:%d %b %Y %H:%M}"
        self.title_bar.detail = sentence(self.history.setup, when)
        self.fight.update(partial(fight_lines, state))
        if self.has_map:
            battles: dict[str, Rim] = dict.fromkeys(state.waiting_battles(), "battle")
            self.map.show(state.board, faces_of(state), battles)
            self.resources.show_state(state)
            self.fight.border_title = Content(battle_title(state))

    def action_next_pane(self) -> None:
        if self.has_map:
            self.toggle_class("-facts")

    # Stepping.

    def _step_to(self, wanted: Callable[[Point], bool], forwards: bool, what: str) -> None:
        at = self.rows.cursor
        way = range(at + 1, len(self.found)) if forwards else range(at - 1, -1, -1)
        index = next((index for index in way if wanted(self.found[index])), None)
        if index is None:
            raise Refused(f"There is no {'later' if forwards else 'earlier'} {what}.")
        self.rows.highlighted = index

    def action_step_by_turn(self, key: str) -> None:
        self._step_to(lambda point: point.entry.starts_turn, key == "right", "turn")

    def action_step_by_battle(self, key: str) -> None:
        self._step_to(lambda point: point.number in self.history.battle_ends, key == "]", "battle")

    @on(RowList.OptionSelected)
    async def reopen_clicked(self) -> None:
        await self.run_action("reopen")

    def action_reopen(self) -> None:
        state = self.history.end_of_fight(self.point)
        if state is None:
            raise Refused(_NO_BATTLE)
        title = battle_title(state) if state.open_battle else "Overrun"
        self.app.push_screen(PageScreen(title, LineView(partial(fight_lines, state))))

    # Filtering.

    def watch_filters(self, filters: LogFilters) -> None:
        self._place_log()
        self.found = self.history.search(*filters)
        player = "" if filters.seat is None else self.history.setup.names[filters.seat]
        searched = f"/{filters.text}" if filters.text else ""
        total = count(len(self.found), "order")
        summary = filter(None, (searched, player, filters.hex.upper(), filters.kind, total))
        later = (at for at, point in enumerate(self.found) if point.number >= self.point.number)
        cursor = min(later, key=lambda at: self.found[at].number, default=len(self.found) - 1)
        self.rows.show(len(self.found), cursor, " · ".join(summary))

    def _ask_as_typed(self, label: str, text: str, hint: str, want: Callable[[str], None]) -> None:
        hint += " Escape shows everything again."
        self.ask(Question(label, want, text, hint, preview=want, cancel=partial(want, "")))

    def action_search_log(self) -> None:
        def want(typed: str) -> None:
            self.filters = self.filters._replace(text=typed.strip())

        self._ask_as_typed("/", self.filters.text, "Words to look for.", want)

    def action_filter_by_hex(self) -> None:
        def want(typed: str) -> None:
            self.filters = self.filters._replace(hex=typed.strip())

        self._ask_as_typed("Hex:", self.filters.hex, "Such as C3.", want)

    def action_next_player(self) -> None:
        seats = [None, *self.history.setup.seats, None]
        self.filters = self.filters._replace(seat=seats[seats.index(self.filters.seat) + 1])

    def action_next_kind(self) -> None:
        kinds = ["", *get_args(Kind), ""]
        self.filters = self.filters._replace(kind=kinds[kinds.index(self.filters.kind) + 1])

    # Leaving.

    def action_show_charts(self) -> None:
        from hexfront_tui.screens.history.charts import ChartsScreen  # noqa: PLC0415

        self.app.push_screen(ChartsScreen(self.history))

    def _cannot_amend(self) -> str | None:
        if (battle := self.point.entry.battle) is None:
            return _NO_BATTLE
        return self.live.view.options.amend_battle(battle).why_not

    def action_amend(self) -> None:
        from hexfront_tui.screens.amend.screen import AmendScreen  # noqa: PLC0415

        def amended(reply: Reply | None) -> None:
            if reply:
                self.dismiss(reply)

        assert self.point.entry.battle
        self.app.push_screen(AmendScreen(self.live, self.point.entry.battle), amended)

    def action_go_back_to_here(self) -> None:
        def go_back() -> None:
            self.when_written(self.live.go_back(self.history, self.point.number), self.dismiss)

        question = "Take the game back to just after this order? What follows is kept."
        self.offer(yes_or_no(question, "Go back", go_back))

    def action_show_versions(self) -> None:
        def brought_back(name: str | None) -> None:
            if name:
                self.action_go_back()

        self.app.push_screen(VersionsScreen(self.live.view.name), brought_back)

    def action_branch(self) -> None:
        saves, old, number = self.app.saves, self.live.view.name, self.point.number

        def make() -> Game:
            name = manage.branch(saves, saves.suggest(old), self.history, number)
            return Game(saves, name, self.history.viewer._replace(reveal=False))

        def open_it(game: Game) -> None:
            news = f"This is a new game, {game.name}. {old} is as it was. Phones must join anew."
            self.post_message(OpenGame(game, news))

        self.write(make, open_it)

    def why_not(self, action: str) -> str | None:
        match action:
            case "show_versions" | "branch" if self.app.invited:
                return HOST_ONLY
            case "amend":
                return self._cannot_amend()
            case "go_back_to_here" | "show_versions" if not self.history.viewer.is_table:
                return "Only the table can do that."
        return None
