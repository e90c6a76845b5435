"""Bringing back a game that was deleted, abandoned by undoing, or lost."""

from functools import cache

from textual.app import ComposeResult
from textual.content import Content

from hexfront_engine.errors import Refused
from hexfront_engine.games import manage
from hexfront_engine.storage import kept_versions
from hexfront_tui import keymap
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.formatting.text_layout import spread
from hexfront_tui.screens.base_screen import BaseScreen
from hexfront_tui.widgets.row_list import RowList
from hexfront_tui.widgets.title_bar import title_bar


class KeptGamesScreen(BaseScreen[str]):
    """Dismissed with the name of the game that was brought back."""

    KEYMAP = keymap.SHELF

    def __init__(self) -> None:
        super().__init__()
        self.kept = kept_versions.kept_games(self.hexfront.saves)
        self.rows = RowList(self._row, "Set aside")
        self.rows.when_empty = "Nothing has been deleted or abandoned."
        self._stands_at = cache(manage.kept_at)

    def compose(self) -> ComposeResult:
        self.rows.show(len(self.kept))
        yield title_bar("Bring back")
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

    async def on_row_list_chosen(self) -> None:
        await self.action_press("enter")

    def action_bring_back(self) -> None:
        if not self.kept:
            raise Refused("There is nothing to bring back.")
        kept = self.kept[self.rows.cursor]
        self.patiently(lambda: self.dismiss(manage.bring_back(self.hexfront.saves, kept)))
