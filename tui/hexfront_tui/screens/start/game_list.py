"""The saved games, last played first."""

from datetime import datetime

from textual.content import Content

from hexfront_engine.games import manage
from hexfront_engine.games.manage import Summary
from hexfront_engine.storage.saves_folder import Saves
from hexfront_engine.text import count
from hexfront_tui.formatting.styled_text import muted, name_of
from hexfront_tui.formatting.text_layout import fit, spread
from hexfront_tui.widgets.row_list import RowList


class GameList(RowList):
    """The list of saved games. It opens only those whose rows have been in view."""

    def __init__(self, saves: Saves) -> None:
        when_empty = (
            "No games yet.\n\nPress e to learn the game in two minutes, or c to set up a campaign."
        )
        super().__init__(self._row, "Games", when_empty)
        self.names: list[str] = []
        self._saves = saves
        self._summaries: dict[str, Summary] = {}

    @property
    def selected(self) -> Summary:
        return self._summary(self.cursor)

    def reload(self, select: str = "") -> None:
        self._summaries.clear()
        try:
            self.names = [*self._saves.names(), *self._saves.vanished()]
        finally:
            cursor = self.names.index(select) if select in self.names else None
            self.show(len(self.names), cursor, count(len(self.names), "game") if self.names else "")

    def _summary(self, index: int) -> Summary:
        if (name := self.names[index]) not in self._summaries:
            self._summaries[name] = manage.summary(self._saves, name)
        return self._summaries[name]

    def _row(self, index: int, width: int) -> Content:
        game = self._summary(index)
        name = fit(Content.styled(game.name, "bold"), max(12, width // 5))
        if not game.state or not game.played:
            return Content.assemble(name, (f"  ✗ {game.status}", "$error"))
        if game.notice:
            return Content.assemble(name, "  ", ("! overwritten", "$warning"), f": {game.status}")
        if width < 66:
            return Content.assemble(name, "  ", game.status)
        setup = game.state.setup
        players = muted(", ").join(name_of(setup, seat) for seat in setup.seats)
        columns = Content.assemble(name, "  ", fit(players, width // 4), "  ", game.status)
        return spread(columns, muted(ago(game.played)), width)


def ago(then: datetime) -> str:
    days = (datetime.now().date() - then.date()).days
    if days < 2:
        return "yesterday" if days == 1 else "today"
    if days < 14:
        return f"{days} days ago"
    return f"{days // 7} weeks ago" if days < 70 else f"{then:%b %Y}"
