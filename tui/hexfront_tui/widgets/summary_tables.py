"""The engine's summaries as tables: the standings, the war record and each player's resources."""

from collections.abc import Sequence

from textual.content import Content

from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.setup import Setup
from hexfront_engine.views.history.records import WarRecord
from hexfront_engine.views.summaries import standings
from hexfront_tui.drawing.stencils import EIGHTHS
from hexfront_tui.formatting.styled_text import badge, muted, name_of, player_label, seat_colour
from hexfront_tui.formatting.text_layout import BLANK
from hexfront_tui.widgets.table import Row, Table


class StandingsTable(Table):
    """Each player's place, with the figures that rank them, and why they are there."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(stretch=1, right={0, 2}, wrap=True, gap=1, id=id)

    def show_state(self, state: GameState) -> None:
        rows: list[Row] = []
        for row in standings.rows(state):
            player = player_label(state.setup, row.seat) + muted(f" {row.note}")
            why = muted(state.say(row.why))
            if state.setup.kind == "event":
                rows.append((str(row.place), player + why.pad_left(bool(row.note)), row.brief))
            else:
                rows.append((str(row.place), Content.assemble(player, f" {row.brief}\n", why), ""))
        self.show(rows)


class WarRecordTable(Table):
    def __init__(self, id: str | None = None) -> None:
        headings = ("Won", "Lost", "Pts +", "Pts −", "Rolls", "Due")
        super().__init__("Battles", *headings, right=range(1, 7), gap=1, id=id)
        self.tooltip = "Points destroyed and lost. Rolls won, beside the number to be expected."

    def show_records(self, setup: Setup, records: Sequence[WarRecord]) -> None:
        self.show([(player_label(setup, record.seat), *record.cells) for record in records])


class ResourcesTable(Table):
    """Each player's capital, hexes, income and tokens, with the trend of their gains."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(
            "", "Capital", "Hex", "Inc.", "Tokens", "", right=range(1, 5), gap=1, id=id
        )

    def show_state(self, state: GameState) -> None:
        has_room = self.size.width >= 42 or not self.size.width
        self.show(
            [
                (
                    marked_player(state, each.seat),
                    Content.styled(
                        "quit" if each.resigned else each.fortune,
                        "$muted" if each.has_capital else "bold $error",
                    ),
                    str(each.hexes),
                    f"+{each.income}" if each.income else "0",
                    Content.styled(str(each.tokens), "bold"),
                    _trend(state, each.seat) if has_room else "",
                )
                for each in map(state.standing, state.setup.seats)
            ]
        )


def marked_player(state: GameState, seat: int) -> Content:
    """Return a player's label, marked if they have won, have the turn or are ready."""
    position = state.position
    if state.phase == "over":
        mark = "★" if seat == position.winner else " "
    elif state.setup.together:
        mark = "✓" if seat in position.ready else " "
    else:
        mark = "▸" if seat == position.active else " "
    # Before the name, since a long one is cut.
    computer = muted("cpu ") if seat in position.computers else ""
    return Content.assemble(
        (mark, "bold $primary"), badge(state.setup, seat), " ", computer, name_of(state.setup, seat)
    )


def _trend(state: GameState, seat: int) -> Content:
    """Draw a player's last few gains, on one scale for everyone."""
    gains = state.position.gains
    if max(map(len, gains)) < 2:
        return BLANK
    highest = max(1, *(gain for series in gains for gain in series))
    sparks = "".join(EIGHTHS[1 + gain * 7 // highest] for gain in gains[seat][-6:])
    return Content.styled(sparks, seat_colour(state.setup, seat))
