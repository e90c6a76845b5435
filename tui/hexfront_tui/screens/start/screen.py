"""The start screen: the games there are, and the ways to a new one."""

from collections.abc import Callable
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from hexfront_engine.games import manage, versions
from hexfront_engine.games.game import Game
from hexfront_engine.games.manage import Summary
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.rules.player_names import player_name
from hexfront_engine.rules.setup import COLOURS, GameKind
from hexfront_engine.seats.viewer import TABLE, Viewer
from hexfront_engine.storage.collections import Collections
from hexfront_engine.text import sanitize
from hexfront_tui import preferences
from hexfront_tui.base_app import OpenGame
from hexfront_tui.bindings import declared_bindings
from hexfront_tui.drawing.faces import bare_faces, faces_of
from hexfront_tui.formatting.styled_text import key_label, muted, presses
from hexfront_tui.formatting.text_layout import BLANK, centred, flowed
from hexfront_tui.screens.base_screen import LEAVE, SHOW_HELP, SWITCH_THEME, BaseScreen
from hexfront_tui.screens.collection.prompts import whose_collection
from hexfront_tui.screens.setup.screen import SetupScreen
from hexfront_tui.screens.sizes import narrow_below
from hexfront_tui.screens.start.game_list import GameList, ago
from hexfront_tui.widgets.hex_map import HexMap
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Choice, Menu, Question, player_choices, yes_or_no

_LOGO = (
    "█  █ █▀▀▀ ▀▄ ▄▀ █▀▀▀ █▀▀▄ ▄▀▀▄ █▄ █ ▀▀█▀▀",
    "█▀▀█ █▀▀   ▄▀▄  █▀▀  █▄▄▀ █  █ █ ▀█   █  ",
    "▀  ▀ ▀▀▀▀ ▀   ▀ ▀    ▀  ▀  ▀▀  ▀  ▀   ▀  ",
)
_EMBLEM = Board(["5a 3 4", "3 2 3 3", "4 3 5 2 5b", "3 2 3 3", "5c 3 4"])
_INVITATIONS = "Any SSH invitations and phones' codes for it must be made again."


_WAYS_TO_BEGIN = "covet"
"""The keys that also have a button under the logo."""


class StartScreen(BaseScreen[None]):
    CSS_PATH = "start.tcss"
    HORIZONTAL_BREAKPOINTS = narrow_below(118)
    AUTO_FOCUS = "RowList"
    BINDINGS = [
        Binding("enter", "resume", "Resume", priority=True, tooltip="Open the selected game, in the seat last used"),
        Binding("c", "new_game('campaign')", "New campaign", tooltip="Set up a campaign"),
        Binding("o", "new_game('overrun')", "New Overrun", tooltip="Set up a game of Overrun alone"),
        Binding("v", "new_game('event')", "New event", tooltip="Set up an Overrun tournament"),
        Binding("e", "open_example(False)", "Example", tooltip="Learn the game from a campaign in mid-battle"),
        Binding("t", "open_example(True)", "Club night", tooltip="Try a round in which six play at once"),
        Binding("s", "choose_seat", "Seat", tooltip="Open the selected game as the table, a player or a watcher"),
        Binding("r", "rename_game", "Rename", tooltip="Rename the selected game"),
        Binding("p", "rename_player", "Rename player", tooltip="Rename a player of the selected game"),
        Binding("x,delete", "delete_game", "Delete", tooltip="Delete the selected game. It can be brought back"),
        Binding("b", "show_versions", "Bring back", tooltip="Bring back a deleted game, or another version of the selected one"),
        Binding("k", "edit_collection", "Collections", tooltip="Edit a collection of miniatures"),
        SWITCH_THEME,
        SHOW_HELP,
        LEAVE,
    ]  # fmt: skip

    def __init__(self) -> None:
        super().__init__()
        self.saves = self.app.saves
        self.games, self.map = GameList(self.saves), HexMap()

    def compose(self) -> ComposeResult:
        self._list_games()
        yield LineView(self._welcome, id="welcome")
        with Horizontal(classes="body"):
            yield self.games
            yield self.map
        yield self.status_bar

    def _list_games(self, select: str | None = None) -> None:
        with self.refusals_shown():
            self.games.reload(select or "")
        self.show_selected()

    @on(GameList.OptionHighlighted)
    def show_selected(self) -> None:
        state = self.games.selected.state if self.games.names else None
        if state and state.setup.kind == "campaign":
            self.map.show(state.board, faces_of(state), {})
        else:
            self.map.show(_EMBLEM, bare_faces(_EMBLEM, COLOURS), {})
        self.refresh_bindings()

    def _welcome(self, width: int) -> list[Content]:
        buttons = []
        for binding in declared_bindings(StartScreen):
            if binding.key in set(_WAYS_TO_BEGIN):
                label = Content.assemble(" ", key_label(binding.key, binding.description), " ")
                buttons.append(presses(label.stylize_before("on $panel"), binding.key))
        lines = [
            *(Content.styled(line, "$primary") for line in _LOGO),
            muted("You fight on the table. It keeps the books."),
            BLANK,
            *flowed(buttons, width, gap=2 if width > 60 else 1),
        ]
        return [centred(line, width) for line in lines]

    def guidance(self) -> Content:
        if not self.games.names:
            return muted(f"Games are saved in {sanitize(str(self.saves.folder))}")
        game = self.games.selected
        if game.recoverable:
            said = f"{game.name} is {game.status}. Enter brings back its newest good copy."
            return Content.styled(said, "$error")
        if not game.state or not game.played:
            return Content.styled(sanitize(str(game.trouble)), "$error")
        if game.notice:
            said = game.notice.told_to(TABLE, "Press b to bring it back.") or ""
            return Content.styled(said, "$warning")
        viewer, names = self._last_seat(game), game.state.setup.names
        seat = "a watcher" if viewer.watching else "the table"
        if viewer.seat is not None:
            seat = names[viewer.seat]
        return muted(f"{', '.join(names)}. Played {ago(game.played)}. Resumes as {seat}.")

    # Opening a game.

    def _last_seat(self, game: Summary) -> Viewer:
        viewer = preferences.last_seat(self.saves.path(game.name))
        return viewer if game.state and viewer.seat in (None, *game.state.setup.seats) else TABLE

    def _open(self, name: str, viewer: Viewer) -> None:
        self.post_message(OpenGame(Game(self.saves, name, viewer)))

    @on(GameList.OptionSelected)
    async def resume_clicked(self) -> None:
        await self.run_action("resume")

    def action_resume(self) -> None:
        game = manage.summary(self.saves, self.games.selected.name)  # The list may be old.
        if game.recoverable:
            recover = partial(versions.recover, self.saves, game.name)
            question = f"Bring back the newest good copy of {game.name}? Nothing is thrown away."
            self.offer(yes_or_no(question, "Recover", partial(self._change, recover, game.name)))
        else:
            self._open(game.name, self._last_seat(game))

    def action_choose_seat(self) -> None:
        name, state, *_ = self.games.selected
        assert state
        setup = state.setup
        seats = player_choices(setup, setup.seats, lambda seat: self._open(name, Viewer(seat)))
        table = Choice("enter", "The table", partial(self._open, name, TABLE))
        watcher = Choice("-", "A watcher", partial(self._open, name, Viewer(watching=True)))
        self.offer(Menu(f"Open {name} as whom?", [table, *seats, watcher]))

    def action_new_game(self, kind: GameKind) -> None:
        self.app.push_screen(SetupScreen(kind))

    def action_open_example(self, together: bool) -> None:
        from hexfront_tui.screens.start.example import make_example  # noqa: PLC0415

        make = partial(make_example, self.saves, together)
        self.write(make, lambda game: self.post_message(OpenGame(game)))

    # Changing the folder.

    def _change(self, change: Callable[[], str], select: str = "") -> None:
        """Do something to the folder, say what, and list the games again."""

        def changed(said: str) -> None:
            self._list_games(select)
            self.say(said)

        self.write(change, changed)

    def _ask_new_name(self, old: str, answer: Callable[[str], object]) -> None:
        self.ask(Question("New name:", answer, old, replace=True))

    def action_rename_game(self) -> None:
        name, viewer = self.games.selected.name, self._last_seat(self.games.selected)

        def rename(wish: str) -> str:
            new = manage.rename(self.saves, name, wish)
            preferences.remember_seat(self.saves.path(new), viewer)
            return f"Renamed to {new}. {_INVITATIONS}"

        self._ask_new_name(name, lambda wish: self._change(partial(rename, wish), wish.strip()))

    def action_rename_player(self) -> None:
        name, state, *_ = self.games.selected
        assert state
        setup = state.setup

        def rename(seat: int, new: str, same_person: bool) -> str:
            manage.rename_player(self.saves, name, seat, new, same_person=same_person)
            return f"Renamed in {name}. {_INVITATIONS}"

        def ask_if_same_person(seat: int, wish: str) -> None:
            setup.renamed(seat, wish)  # A name that will not do stays in the prompt.
            old, new = setup.names[seat], player_name(wish)
            same = partial(self._change, partial(rename, seat, new, True), name)
            other = partial(self._change, partial(rename, seat, new, False), name)
            if manage.could_keep_collection(self.saves, old, new):
                yes = Choice("y", "Yes, keep the collection", same)
                no = Choice("n", "No, share nothing", other)
                self.offer(Menu(Content(f"Is {new} the same person as {old}?"), [yes, no]))
            else:
                other()

        def ask_name(seat: int) -> None:
            self._ask_new_name(setup.names[seat], partial(ask_if_same_person, seat))

        self.offer(Menu("Rename whom?", player_choices(setup, setup.seats, ask_name)))

    def action_delete_game(self) -> None:
        name = self.games.selected.name

        def delete() -> str:
            manage.delete(self.saves, name)
            return f"Deleted {name}. Press b to bring it back."

        question = f"Delete {name}? It can be brought back."
        self.offer(yes_or_no(question, "Delete", partial(self._change, delete)))

    def action_show_versions(self) -> None:
        from hexfront_tui.screens.versions.screen import VersionsScreen  # noqa: PLC0415

        def brought_back(name: str | None) -> None:
            if name:
                self._list_games(name)
                self.say(f"Brought back {name}.")

        selected = self.games.selected.name if self.games.names else None
        self.app.push_screen(VersionsScreen(selected, with_deleted=True), brought_back)

    def action_edit_collection(self) -> None:
        from hexfront_tui.screens.collection.screen import CollectionScreen  # noqa: PLC0415

        def edit(player: str) -> None:
            self.app.push_screen(CollectionScreen(player))

        self.ask(whose_collection(Collections(self.saves), edit))

    def why_not(self, action: str) -> str | None:
        reads_game = action in ("choose_seat", "rename_player")
        needs_game = reads_game or action in ("resume", "rename_game", "delete_game")
        if needs_game and not self.games.names:
            return "There is no game yet. Press c to set one up."
        if reads_game and (trouble := self.games.selected.trouble):
            return str(trouble)
        return None
