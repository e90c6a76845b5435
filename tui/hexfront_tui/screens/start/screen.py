"""The start screen: the games there are, and the ways to a new one."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.games.manage import Summary
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.rules.setup import COLOURS
from hexfront_engine.seats.visibility import TABLE, Viewer
from hexfront_engine.storage.saves_folder import Saves
from hexfront_engine.text import count, defused
from hexfront_tui import keymap, preferences
from hexfront_tui.drawing.faces import faces_of
from hexfront_tui.formatting.board import bare_faces
from hexfront_tui.formatting.styled_text import clickable, key_label, muted, name_of
from hexfront_tui.formatting.text_layout import BLANK, centred, fit, flowed, spread
from hexfront_tui.keymap import Action
from hexfront_tui.screens.base_screen import BaseScreen
from hexfront_tui.widgets.hex_map import HexMap
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Choice, Menu, Question, player_choices, yes_or_no
from hexfront_tui.widgets.row_list import RowList

_LOGO = (
    "█  █ █▀▀▀ ▀▄ ▄▀ █▀▀▀ █▀▀▄ ▄▀▀▄ █▄ █ ▀▀█▀▀",
    "█▀▀█ █▀▀   ▄▀▄  █▀▀  █▄▄▀ █  █ █ ▀█   █  ",
    "▀  ▀ ▀▀▀▀ ▀   ▀ ▀    ▀  ▀  ▀▀  ▀  ▀   ▀  ",
)
_EMBLEM = Board(["5a 3 4", "3 2 3 3", "4 3 5 2 5b", "3 2 3 3", "5c 3 4"])
_INVITATIONS = "Any SSH invitations to it must be made again."
_NEEDS_A_GAME = ("resume", "seat", "rename", "rename_player", "delete")


def _last_seat(saves: Saves, summary: Summary) -> Viewer:
    viewer = preferences.last_seat(saves.path(summary.name))
    return viewer if summary.state and viewer.seat in (None, *summary.state.setup.seats) else TABLE


def ago(then: datetime) -> str:
    days = (datetime.now().date() - then.date()).days
    if days < 2:
        return "yesterday" if days == 1 else "today"
    return (
        f"{days} days ago"
        if days < 14
        else f"{days // 7} weeks ago"
        if days < 70
        else f"{then:%b %Y}"
    )


class StartScreen(BaseScreen[None]):
    KEYMAP = keymap.START
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (118, "-wide")]

    def __init__(self) -> None:
        super().__init__()
        self.saves = self.hexfront.saves
        self.names: list[str] = []
        self._summaries: dict[str, Summary] = {}
        """Only of the rows that have been in view."""
        self.map = HexMap()
        self.rows = RowList(self._row, "Games")
        self.rows.when_empty = (
            "No games yet.\n\nPress e to learn the game in two minutes, or c to set up a campaign."
        )

    def compose(self) -> ComposeResult:
        self._list()
        yield LineView(self._welcome, id="welcome")
        with Horizontal(classes="body"):
            yield self.rows
            yield self.map
        yield self.status_bar

    def _list(self, select: str = "") -> None:
        self._summaries.clear()
        with self.refusals_shown():
            self.names = [*self.saves.names(), *self.saves.vanished()]
        self.rows.retitle("Games", count(len(self.names), "game") * bool(self.names))
        self.rows.show(len(self.names), self.names.index(select) if select in self.names else None)
        self.redraw()

    def redraw(self) -> None:
        state = self.selected.state if self.names else None
        if state and state.setup.kind == "campaign":
            self.map.show(state.board, faces_of(state), {})
        else:
            self.map.show(_EMBLEM, bare_faces(_EMBLEM, COLOURS), {})
        super().redraw()

    def _summary(self, index: int) -> Summary:
        if (name := self.names[index]) not in self._summaries:
            self._summaries[name] = manage.summary(self.saves, name)
        return self._summaries[name]

    @property
    def selected(self) -> Summary:
        return self._summary(self.rows.cursor)

    def _welcome(self, width: int) -> list[Content]:
        ways = [a for a in keymap.START if a.do.startswith(("new", "example"))]
        buttons = [
            clickable(
                Content.assemble(" ", key_label(a.shown, a.label), " ").stylize_before("on $panel"),
                f"screen.press('{a.keys[0]}')",
            )
            for a in ways
        ]
        lines = [
            *(Content.styled(line, "$primary") for line in _LOGO),
            muted("You fight on the table. It keeps the books."),
            BLANK,
            *flowed(buttons, width, gap=1 + (width > 60)),
        ]
        return [centred(line, width) for line in lines]

    def _row(self, index: int, width: int) -> Content:
        game = self._summary(index)
        name = fit(Content.styled(game.name, "bold"), max(12, width // 5))
        if not game.state or not game.played:
            return Content.assemble(name, (f"  ✗ {game.status}", "$error"))
        setup = game.state.setup
        players = muted(", ").join(name_of(setup, seat) for seat in setup.seats)
        columns = (
            [name, fit(players, width // 4), Content(game.status)]
            if width >= 66
            else [name, Content(game.status)]
        )
        return spread(Content("  ").join(columns), muted(ago(game.played) * (width >= 66)), width)

    def guidance(self) -> Content:
        if not self.names:
            return muted(f"Games are saved in {defused(str(self.saves.folder))}")
        game = self.selected
        if not game.state or not game.played:
            said = f"{game.name} is {game.status}. Enter brings back its newest good backup."
            return Content.styled(
                said if game.recoverable else defused(str(game.trouble)), "$error"
            )
        viewer, names = _last_seat(self.saves, game), game.state.setup.names
        seat = (
            "a watcher"
            if viewer.watching
            else "the table"
            if viewer.seat is None
            else names[viewer.seat]
        )
        return muted(f"{', '.join(names)}. Played {ago(game.played)}. Resumes as {seat}.")

    def why_not(self, action: Action) -> str | None:
        if action.do in _NEEDS_A_GAME and not self.names:
            return "There is no game yet. Press c to set one up."
        if action.do in ("seat", "rename_player") and self.selected.trouble:
            return str(self.selected.trouble)
        return None

    def on_row_list_moved(self) -> None:
        self.redraw()

    async def on_row_list_chosen(self) -> None:
        await self.action_press("enter")

    def _open(self, name: str, viewer: Viewer) -> None:
        self.hexfront.go_to(Game(self.saves, name, viewer))

    def action_resume(self) -> None:
        self._summaries.pop(self.selected.name)
        game = self.selected
        if game.recoverable:
            recover = partial(
                self._change, lambda: manage.recover(self.saves, game.name), game.name
            )
            self.offer(
                yes_or_no(
                    f"Bring back the newest good backup of {game.name}? Nothing is thrown away.",
                    "Recover",
                    recover,
                )
            )
        else:
            self._open(game.name, _last_seat(self.saves, game))

    def action_seat(self) -> None:
        name, state, *_ = self.selected
        assert state
        seats = player_choices(
            state.setup, state.setup.seats, lambda seat: self._open(name, Viewer(seat))
        )
        table = Choice("enter", "The table", partial(self._open, name, TABLE))
        watcher = Choice("-", "A watcher", partial(self._open, name, Viewer(watching=True)))
        self.offer(Menu(f"Open {name} as whom?", [table, *seats, watcher]))

    def action_new(self, kind: str) -> None:
        from hexfront_tui.screens.setup.screen import SetupScreen

        self.app.push_screen(SetupScreen(kind))

    def action_example(self) -> None:
        from hexfront_tui.screens.start.example import make_example

        self.patiently(lambda: self.hexfront.go_to(make_example(self.saves)))

    def _change(self, change: Callable[[], str], select: str = "") -> None:
        """Do something to the folder, say what, and list the games again."""

        def write() -> None:
            said = change()
            self._list(select)
            self.say(said)

        self.patiently(write)

    def action_rename(self) -> None:
        name, viewer = self.selected.name, _last_seat(self.saves, self.selected)

        def rename(wish: str) -> str:
            new = manage.rename(self.saves, name, wish)
            preferences.remember_seat(self.saves.path(new), viewer)
            return f"Renamed to {new}. {_INVITATIONS}"

        self.ask(
            Question(
                "New name:",
                lambda wish: self._change(partial(rename, wish), wish.strip()),
                name,
                replace=True,
            )
        )

    def action_rename_player(self) -> None:
        name, state, *_ = self.selected
        assert state

        def rename(seat: int, wish: str) -> str:
            manage.rename_player(self.saves, name, seat, wish)
            return f"Renamed in {name}. {_INVITATIONS}"

        def ask_name(seat: int) -> None:
            self.ask(
                Question(
                    "New name:",
                    lambda wish: self._change(partial(rename, seat, wish), name),
                    state.setup.names[seat],
                    replace=True,
                )
            )

        self.offer(Menu("Rename whom?", player_choices(state.setup, state.setup.seats, ask_name)))

    def action_delete(self) -> None:
        name = self.selected.name

        def delete() -> str:
            manage.delete(self.saves, name)
            return f"Deleted {name}. Press b to bring it back."

        self.offer(
            yes_or_no(
                f"Delete {name}? It can be brought back.", "Delete", partial(self._change, delete)
            )
        )

    def action_shelf(self) -> None:
        from hexfront_tui.screens.start.kept_games import KeptGamesScreen

        self.app.push_screen(KeptGamesScreen(), lambda name: self._list(name or ""))

    def action_collection(self) -> None:
        from hexfront_engine.storage.collections import Collections
        from hexfront_tui.screens.collection.screen import CollectionScreen, whose_collection

        self.ask(
            whose_collection(
                Collections(self.saves),
                lambda player: self.app.push_screen(CollectionScreen(player)),
            )
        )
