"""Bringing back another version of a game or of the collections, or a game that was deleted."""

from functools import partial

from rich.cells import cell_len
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from hexfront_engine.games import manage, versions
from hexfront_engine.games.versions import Listed
from hexfront_engine.storage.saves_folder import COLLECTIONS
from hexfront_engine.text import count, sanitize
from hexfront_tui.drawing.faces import faces_of
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.formatting.text_layout import fit
from hexfront_tui.screens.base_screen import GO_BACK, SHOW_HELP, Dialog
from hexfront_tui.screens.sizes import narrow_below
from hexfront_tui.widgets.hex_map import HexMap
from hexfront_tui.widgets.prompts import yes_or_no
from hexfront_tui.widgets.row_list import RowList
from hexfront_tui.widgets.title_bar import TitleBar


class VersionsScreen(Dialog[str]):
    """A dialog for the table only. It is dismissed with the name of the game brought back."""

    CSS_PATH = "versions.tcss"
    HORIZONTAL_BREAKPOINTS = narrow_below(118)
    AUTO_FOCUS = "RowList"
    BINDINGS = [
        Binding("enter", "bring_back", "Bring back", priority=True, tooltip="Bring back the selected version. The present one is kept"),
        Binding("c", "copy", "Copy", tooltip="Make a new game of the selected version, beside this one"),
        SHOW_HELP,
        GO_BACK,
    ]  # fmt: skip

    def __init__(self, name: str | None, *, with_deleted: bool = False) -> None:
        """`name` is a game's, or `COLLECTIONS`."""
        super().__init__()
        self.saves, self.listed_name = self.app.saves, name
        self.versions = versions.listing(self.saves, name) if name else []
        if with_deleted:
            self.versions += versions.deleted_games(self.saves)
            self.versions.sort(key=lambda version: version.when, reverse=True)
        self._longest_reason = max(map(cell_len, map(self._reason, self.versions)), default=0)
        self.rows = RowList(self._row, "Newest first", "There is no other version yet.")
        self.map = HexMap()

    @property
    def selected(self) -> Listed:
        return self.versions[self.rows.cursor]

    def compose(self) -> ComposeResult:
        self.rows.show(len(self.versions), subtitle=count(len(self.versions), "version"))
        yield TitleBar("Versions", sanitize(self.listed_name or ""))
        with Horizontal(classes="body"):
            yield self.rows
            yield self.map
        yield self.status_bar

    def on_mount(self) -> None:
        self.show_selected()

    @on(RowList.OptionHighlighted)
    def show_selected(self) -> None:
        state = versions.state_of(self.saves, self.selected) if self.versions else None
        has_board = state is not None and state.setup.kind == "campaign"
        self.set_class(not has_board, "-no-board")
        if state and has_board:
            self.map.show(state.board, faces_of(state), {})
        self.refresh_bindings()

    def guidance(self) -> Content:
        if not self.versions:
            return muted("Whatever is played over, overwritten or deleted will be kept here.")
        version = self.selected
        return Content.assemble(
            (f"{version.name}, version {version.number}: ", "bold"),
            sanitize(version.stood),
            muted(f" Kept {version.when:%d %b %Y, %H:%M}: {version.reason}."),
        )

    def _row(self, index: int, width: int) -> Content:
        version = self.versions[index]
        reason = self._reason(version)
        why = muted(reason) if version.why == "backup" else Content.styled(reason, "bold")
        columns = [
            muted(f"{version.number:>3}"),
            fit(why, min(self._longest_reason, width // 3)),
            Content.styled(sanitize(version.stood), "" if version.is_good else "$error"),
        ]
        if width >= 60:
            columns.insert(1, Content(f"{version.when:%d %b %H:%M}"))
        return Content("  ").join(columns)

    def _reason(self, version: Listed) -> str:
        is_own = version.name == self.listed_name
        return version.reason if is_own else f"{version.name}: {version.reason}"

    @on(RowList.OptionSelected)
    async def bring_back_clicked(self) -> None:
        await self.run_action("bring_back")

    def action_bring_back(self) -> None:
        version = self.selected
        recover = partial(versions.recover, self.saves, version.name, version.number)
        bring_back = partial(self.write, recover, lambda _: self.dismiss(version.name))
        if version.is_another_game and version.why in ("deleted", "vanished"):
            self.action_copy()  # A newer game has its name, and stays.
        elif self.saves.path(version.name).exists():
            question = f"Bring back version {version.number}? The present one is kept."
            self.offer(yes_or_no(question, "Bring back", bring_back))
        else:
            bring_back()

    def action_copy(self) -> None:
        version = self.selected
        branch = partial(manage.branch_version, self.saves, version.name, version.number)
        self.write(branch, self.dismiss)

    def why_not(self, action: str) -> str | None:
        match action:
            case "copy" if self.listed_name == COLLECTIONS:
                return "There is only one file of collections."
            case "bring_back" | "copy" if not self.versions:
                return "There is nothing to bring back."
            case "bring_back" | "copy" if not self.selected.is_good:
                return f"That version {self.selected.stood}."
        return None
