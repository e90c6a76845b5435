"""What the screens that add to a force share: they follow the game, and leave when buying ends."""

from typing import TypeVar

from textual.content import Content

from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.collection.purchase.catalogue import Catalogue
from hexfront_engine.errors import Refused
from hexfront_engine.games.game_view import GameView
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.text import player_placeholder
from hexfront_tui.formatting.styled_text import muted, name_of
from hexfront_tui.screens.live_screen import LiveScreen
from hexfront_tui.screens.purchase.filters import Filters
from hexfront_tui.widgets.title_bar import TitleBar

Result = TypeVar("Result")


class PurchaseScreen(LiveScreen[Result]):
    def __init__(self, live: LiveGame, seat: int, filters: Filters, title: str) -> None:
        """Refuses if there is nothing to pick from."""
        super().__init__(live)
        earlier = [] if self.state.overrun else self.view.history.forces_of(seat)
        self._earlier = earlier
        self.catalogue = Catalogue(self.state, seat, live.game.collections, earlier)
        if not self.catalogue.entries:
            raise Refused(
                f"{player_placeholder(seat)} has no collection yet. Press k to make one, or type a cost."
            )
        self.filters = filters
        self.measure = "tons" if self.catalogue.by_tons else "points"
        self.title_bar = TitleBar(title, self._what_is_left())
        self._has_ended = False

    def force_changed(self) -> None:
        """Called after any order, for as long as this purchase lasts."""

    def watch_view(self, before: GameView, view: GameView) -> None:
        moved_on = before.state.turn_key != view.state.turn_key
        if self._has_ended or moved_on or self.catalogue.seat in view.history.hidden:
            self._has_ended = True
            self.action_go_back()
        else:
            with self.refusals_shown():  # The collections may have been damaged meanwhile.
                collections, seat = self.live.game.collections, self.catalogue.seat
                self.catalogue = Catalogue(view.state, seat, collections, self._earlier)
            self.title_bar.detail = self._what_is_left()
            self.force_changed()

    def on_screen_resume(self) -> None:
        if self._has_ended:
            self.action_go_back()

    def filtered(self) -> list[Miniature]:
        filters = self.filters
        return self.catalogue.filtered(
            filters.type, filters.faction, filters.affordable, filters.owned
        )

    def _what_is_left(self) -> Content:
        catalogue = self.catalogue
        return Content.assemble(
            (f"{catalogue.left:,} {self.measure} left", "bold"),
            muted(f" of {catalogue.budget.total:,}  "),
            name_of(self.state.setup, catalogue.seat),
        )
