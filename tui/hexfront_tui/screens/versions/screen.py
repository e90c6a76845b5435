"""Bringing back a game that was deleted, abandoned by undoing, or lost."""

from functools import cache, partial

from textual import on
from textual.app import ComposeResult
from textual.content import Content

from hexfront_engine.errors import Refused
from hexfront_engine.games import manage
from hexfront_engine.storage import kept_versions
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.formatting.text_layout import spread
from hexfront_tui.keymap import Action
from hexfront_tui.screens.base_screen import BACK, Dialog
from hexfront_tui.widgets.row_list import RowList, list_keys
from hexfront_tui.widgets.title_bar import TitleBar


class KeptGamesScreen(Dialog[str]):
    """Dismissed with the name of the game that was brought back."""

    def __init__(self) -> None:
        super().__init__()
        self.kept = kept_versions.kept_games(self.app.saves)
        self.rows = RowList(self._row, "Set aside", "Nothing has been deleted or abandoned.")
        self._stands_at = cache(manage.kept_at)

    def compose(self) -> ComposeResult:
        self.rows.show(len(self.kept))
        yield TitleBar("Bring back")
        yield self.rows
        yield self.status_bar

    def guidance(self) -> Content:
        return muted("It comes back beside the other games, and replaces none.")

    def _row(self, index: int, width: int) -> Content:
        kept = self.kept[index]
        what = Content.assemble(
            (kept.name, "bold"), f"  {kept.why}  ", muted(self._stands_at(kept))
        )
        return spread(what, muted(f"{kept.when:%d %b %H:%M}"), width)

    @on(RowList.OptionSelected)
    def bring_back_clicked(self) -> None:
        self.action_press("enter")

    def bring_back(self) -> None:
        if not self.kept:
            raise Refused("There is nothing to bring back.")
        kept = self.kept[self.rows.cursor]
        self.write(partial(manage.bring_back, self.app.saves, kept), self.dismiss)

    KEYMAP = (
        Action(("enter",), "Bring back", bring_back, "Bring back the selected game"),
        list_keys(),
        BACK,
    )
