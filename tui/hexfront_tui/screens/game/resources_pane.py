"""The Resources pane or, in an event, the standings."""

from textual.app import ComposeResult

from hexfront_engine.games.game_view import GameView
from hexfront_tui.bindings import LIST_KEYS, each_key
from hexfront_tui.screens.game.game_widget import Pane
from hexfront_tui.widgets.line_view import lines_moved_by
from hexfront_tui.widgets.summary_tables import ResourcesTable, StandingsTable


class ResourcesPane(Pane):
    BINDINGS = [*each_key(LIST_KEYS, "scroll_table", key_display="↑↓", tooltip="Scroll an event's standings")]  # fmt: skip

    def compose(self) -> ComposeResult:
        is_event = self.state.setup.kind == "event"
        self.border_title = "Standings" if is_event else "Resources"
        self._table = StandingsTable() if is_event else ResourcesTable()
        self._table.show_state(self.state)
        yield self._table

    def watch_view(self, view: GameView) -> None:
        if self.is_mounted:
            self._table.show_state(view.state)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.state.setup.kind == "event"

    def action_scroll_table(self, key: str) -> None:
        self._table.scroll_relative(y=lines_moved_by(key, self.size.height), animate=False)
