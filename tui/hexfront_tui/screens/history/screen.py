"""Stepping through the past. It reads a snapshot, so nothing here can change the live game."""

from bisect import bisect_left
from collections.abc import Callable
from typing import get_args

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from hexfront_engine.errors import Refused
from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules.events import Kind
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.storage.entry import Entry
from hexfront_engine.text import count
from hexfront_engine.views import hints
from hexfront_engine.views.history import Point
from hexfront_tui import keymap
from hexfront_tui.drawing.faces import faces_of
from hexfront_tui.formatting.battle import battle_lines, battle_title
from hexfront_tui.formatting.log import event_text
from hexfront_tui.formatting.overrun import overrun_lines
from hexfront_tui.formatting.resources import resource_lines
from hexfront_tui.formatting.styled_text import muted, section_heading, sentence
from hexfront_tui.formatting.text_layout import BLANK
from hexfront_tui.screens.base_screen import BaseScreen
from hexfront_tui.screens.reading import ReadingScreen
from hexfront_tui.widgets.hex_map import HexMap
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Question
from hexfront_tui.widgets.row_list import RowList
from hexfront_tui.widgets.title_bar import title_bar


def fight_lines(state: GameState, width: int) -> list[Content]:
    """A battle, its Overrun if it had one, or Overrun alone."""
    width, position = min(width, 100), state.position
    lines = battle_lines(state, width, height=0) if state.setup.kind == "campaign" else []
    if position.overrun:
        lines += [BLANK, section_heading("Overrun", width)] * bool(lines)
        lines += overrun_lines(state.setup, position.overrun, width, height=0, all_bids=True)
    return lines


class HistoryScreen(BaseScreen[None]):
    KEYMAP = keymap.HISTORY
    CSS_PATH = "history.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game, self.history = game, game.history
        self.found = self.history.points
        self.point, self.state = self.found[-1], self.history.now
        self.text, self.hex, self.kind = "", "", ""
        self.seat: int | None = None
        self.banner = title_bar("History", lambda: sentence(self.history.setup, self._when()))
        self.map = HexMap()
        self.map.border_title = "Minimap"
        self.resources = LineView(
            lambda width: resource_lines(self.state, width), id="resources", title="Resources"
        )
        self.fight = LineView(lambda width: fight_lines(self.state, width), id="fight")
        self.rows = RowList(self._row)
        self.rows.when_empty = "Nothing fits the search and the filters."

    def compose(self) -> ComposeResult:
        campaign = self.history.setup.kind == "campaign"
        self.set_class(not campaign, "-no-board", "-facts")
        self.resources.styles.height = len(self.history.setup.names) + 3
        self._filter()
        yield self.banner
        with Horizontal(classes="body"):
            yield self.map
            with Vertical(id="facts"):
                yield from [self.resources] * campaign
                yield self.fight
        yield self.rows
        yield self.status_bar

    def _when(self) -> str:
        return f"{hints.headline(self.state)} · {self.point.entry.when:%d %b %Y %H:%M}"

    def _said(self, entry: Entry) -> Content:
        return Content(" ").join(
            event_text(self.history.setup, entry, event) for event in entry.says
        )

    def _row(self, index: int, width: int) -> Content:
        entry = self.found[index].entry
        return muted(f"R{entry.round:<3}" * (self.history.setup.kind == "campaign")) + self._said(
            entry
        )

    def guidance(self) -> Content:
        said = self._said(self.point.entry)
        return (
            said
            if said.cell_length > self.app.size.width - 12
            else muted("Nothing done here changes the game.")
        )

    def on_row_list_moved(self) -> None:
        if self.found:
            self.point = self.found[self.rows.cursor]
            self.state = self.history.at(self.point.number)
        if self.history.setup.kind == "campaign":
            self.map.show(
                self.state.board,
                faces_of(self.state),
                dict.fromkeys(self.state.position.attackers, "battle"),
            )
        self.fight.retitle(
            battle_title(self.state) if self.history.setup.kind == "campaign" else "Overrun"
        )
        for sheet in (self.banner, self.resources, self.fight):
            sheet.redraw()
        self.redraw()

    async def on_row_list_chosen(self) -> None:
        await self.action_press("enter")

    # Stepping.

    def _step_to(self, wanted: Callable[[Point], bool], forwards: bool, what: str) -> None:
        at = self.rows.cursor
        way = range(at + 1, len(self.found)) if forwards else range(at - 1, -1, -1)
        index = next((index for index in way if wanted(self.found[index])), None)
        if index is None:
            raise Refused(f"There is no {'later' if forwards else 'earlier'} {what}.")
        self.rows.move_to(index)

    def action_by_turn(self, key: str) -> None:
        self._step_to(lambda point: point.entry.starts_turn, key == "right", "turn")

    def action_by_battle(self, key: str) -> None:
        ends = self.history.battle_ends
        self._step_to(lambda point: point.number in ends, key == "]", "battle")

    def action_reopen(self) -> None:
        state = self.history.end_of_fight(self.point)
        if state is None:
            raise Refused("This order is not part of a battle. [ and ] step to one.")
        title = battle_title(state) if state.position.battle else "Overrun"
        self.app.push_screen(ReadingScreen(title, lambda width: fight_lines(state, width)))

    def action_flip(self) -> None:
        if not self.has_class("-no-board"):
            self.toggle_class("-facts")

    # Filtering.

    def _filter(self, **filters: object) -> None:
        vars(self).update(filters)
        self.found = self.history.search(self.text, self.seat, self.hex, self.kind)
        player = "" if self.seat is None else self.history.setup.names[self.seat]
        active = [
            *filter(None, (self.text and f"/{self.text}", player, self.hex.upper(), self.kind))
        ]
        self.rows.retitle("Log", " · ".join([*active, count(len(self.found), "order")]))
        self.rows.show(
            len(self.found),
            bisect_left(self.found, self.point.number, key=lambda point: point.number),
        )
        self.on_row_list_moved()

    def _ask_for(self, filter: str, label: str, hint: str) -> None:
        def change(typed: str) -> None:
            self._filter(**{filter: typed.strip()})

        self.ask(
            Question(label, change, getattr(self, filter), hint, change, cancel=lambda: change(""))
        )

    def action_search(self) -> None:
        self._ask_for("text", "/", "Words to look for. Escape shows everything again.")

    def action_filter_hex(self) -> None:
        self._ask_for("hex", "Hex:", "Such as C3. Escape shows everything again.")

    def action_filter_player(self) -> None:
        seats = [None, *self.history.setup.seats, None]
        self._filter(seat=seats[seats.index(self.seat) + 1])

    def action_filter_kind(self) -> None:
        kinds = ["", *get_args(Kind), ""]
        self._filter(kind=kinds[kinds.index(self.kind) + 1])

    # Leaving.

    def action_charts(self) -> None:
        from hexfront_tui.screens.history.charts import ChartsScreen

        self.app.push_screen(ChartsScreen(self.history))

    def action_branch(self) -> None:
        saves, number = self.game.saves, self.point.number

        def branch() -> None:
            name = manage.branch(saves, saves.suggest(self.game.name), self.history, number)
            self.hexfront.go_to(Game(saves, name, self.game.viewer._replace(reveal=False)))

        self.patiently(branch)
