"""The Tables pane, which lists a round's fights, and its keys in a campaign played together."""

from collections.abc import Mapping
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import clamp

from hexfront_engine import wall_clock
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight_state import BATTLE_PHASES
from hexfront_engine.seats import offers
from hexfront_engine.text import player_placeholder
from hexfront_engine.views.summaries import tables
from hexfront_engine.views.summaries.tables import TableRow
from hexfront_tui.bindings import LIST_KEYS, each_key
from hexfront_tui.formatting.styled_text import muted, name_of, sentence
from hexfront_tui.screens.game.game_widget import Pane
from hexfront_tui.screens.game.messages import GiveInTurn, LookAt
from hexfront_tui.widgets.line_view import lines_moved_by
from hexfront_tui.widgets.prompts import Choice, player_choices
from hexfront_tui.widgets.table import Row, Table

_MINUTE = 60_000


class TablesPane(Pane):
    BORDER_TITLE = "Tables"
    BINDINGS = [*each_key(LIST_KEYS, "select_row", "Select", key_display="↑↓", tooltip="Select a table")]  # fmt: skip

    def __init__(self) -> None:
        super().__init__(id="tables")
        self._table = Table("", "Who", "Phase", "Points", "Open", stretch=1, right={4}, cursor=True)
        self._rows: list[TableRow] = []
        self._unstarted = 0
        """The row that is selected in pairing, when no row has a fight."""

    def compose(self) -> ComposeResult:
        self._draw()
        yield self._table

    def on_mount(self) -> None:
        self.set_interval(20, self._draw)

    def watch_view(self) -> None:
        self._draw()

    @property
    def cursor(self) -> int | None:
        if self.state.phase == "pairing":
            return min(self._unstarted, len(self._rows) - 1) if self._rows else None
        focus = self.state.focus
        return next((at for at, row in enumerate(self._rows) if focus and row.fight == focus), None)

    def _draw(self) -> None:
        self._rows = tables.table_rows(self.state)
        opened, cursor = tables.opened_at(self.view.history), self.cursor
        self._table.show(
            [self._cells(row, at == cursor, opened) for at, row in enumerate(self._rows)]
        )
        self._table.show_cursor = cursor is not None
        if cursor is not None:
            self._table.call_after_refresh(self._table.move_cursor, row=cursor, animate=False)

    def _cells(self, row: TableRow, is_selected: bool, opened: Mapping[int, int]) -> Row:
        setup, style = self.state.setup, "" if row.is_live else "$muted"
        if row.doing in ("rematch", "second bye"):
            style = "bold $warning"
        since = opened.get(row.fight or 0) if row.is_live else None
        return (
            Content.assemble(("› " if is_selected else "  ", "bold $primary"), (row.where, "bold")),
            muted(" v ").join(name_of(setup, seat) for seat in row.seats),
            sentence(setup, row.doing, style),
            Content.styled(row.score, style),
            f"{max(0, wall_clock.now() - since) // _MINUTE} min" if since else "",
        )

    def _select(self, index: int) -> None:
        self._unstarted = index
        self.post_message(LookAt(self._rows[index].fight))

    def action_select_row(self, key: str) -> None:
        if self._rows:
            start = (
                self.cursor if self.cursor is not None else -1 if key == "down" else len(self._rows)
            )
            index = start + lines_moved_by(key, self.size.height)
            self._select(clamp(index, 0, len(self._rows) - 1))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if 0 <= (row := event.style.meta.get("row", -1)) < len(self._rows):
            self._select(row)


class FightsPane(TablesPane):
    BINDINGS = [
        Binding("a", "seat_tables", "Roll and seat", tooltip="Roll the skirmishes, open the battles that are worth a table, and pair the rest for raids"),
        Binding("enter", "open_battle", "Open", tooltip="Open the selected battle"),
        Binding("V", "raid", "Raid", tooltip="Open a raid between two players who are free"),
        Binding("Z", "time_is_up", "Call time", tooltip="Propose a result from the losses so far, or roll whatever has not begun"),
    ]  # fmt: skip
    STAGES = {
        "seat_tables": ("fight", "waiting", "purchase"),
        "open_battle": ("waiting",),
        **dict.fromkeys(("raid", "time_is_up"), ("fight", "waiting", *BATTLE_PHASES)),
    }

    def why_not(self, action: str) -> str | None:
        if action == "time_is_up":
            return self.options.roll_rest.why_not if self.options.call_time.why_not else None
        return super().why_not(action)

    def action_seat_tables(self) -> None:
        self.post_message(GiveInTurn(self.options.seat_tables.choices))

    def action_open_battle(self) -> None:
        self.give(orders.OpenBattle(self.state.battle.hex))

    def action_raid(self) -> None:
        free = self.options.raid.choices

        def ask_whom(attacker: int) -> None:
            others = [seat for seat in free if seat != attacker]
            raids = self.players(others, partial(orders.Raid, attacker))
            self.offer(f"Whom does {player_placeholder(attacker)} raid?", raids)

        if (seat := self.view.viewer.seat) is None:
            self.offer("Who raids?", player_choices(self.state.setup, free, ask_whom))
        else:
            ask_whom(seat)

    def action_time_is_up(self) -> None:
        question, choices = "Time is up.", []
        for result in self.options.call_time.choices:
            question = f"From the losses so far, {offers.in_words(self.state, result)}."
            choices.append(Choice("y", "Settle it so", partial(self.give, result)))
        if not self.options.roll_rest.why_not:
            label = "Close every purchase, and roll every waiting battle"
            choices.append(Choice("r", label, partial(self.give, orders.RollRest())))
        self.offer(question, choices)
