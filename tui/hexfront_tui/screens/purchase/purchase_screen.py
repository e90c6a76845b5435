"""What the screens that add to a force share: they follow the game, and leave when buying ends."""

from typing import TYPE_CHECKING

from textual.content import Content

from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.collection.purchase.catalogue import Catalogue
from hexfront_tui.formatting.styled_text import muted, name_of
from hexfront_tui.screens.base_screen import BaseScreen
from hexfront_tui.screens.purchase.filters import Filters
from hexfront_tui.widgets.title_bar import title_bar

if TYPE_CHECKING:
    from hexfront_tui.screens.game.screen import GameScreen


class PurchaseScreen(BaseScreen[None]):
    def __init__(
        self, table: "GameScreen", catalogue: Catalogue, filters: Filters, title: str
    ) -> None:
        super().__init__()
        self.table, self.catalogue, self.filters = table, catalogue, filters
        self.unit = "tons" if catalogue.by_tons else "points"
        self.banner = title_bar(title, self._what_is_left)
        self._occasion = self._now()
        self._ended = False

    def _now(self) -> object:
        state = self.table.game.state
        hidden = state.position.phase == "purchase" and any(
            side.hidden for side in state.battle.sides if side.seat == self.catalogue.seat
        )
        return state.position.occasion, hidden

    def on_mount(self) -> None:
        self.table.changed.subscribe(self, self._follow, immediate=True)

    def _follow(self, _: None) -> None:
        self._ended = self._ended or self._now() != self._occasion
        if not self._ended:
            self.catalogue.state = self.table.game.state
            self.redraw()
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        if self._ended and self.is_active:
            self.dismiss()

    def redraw(self) -> None:
        self.banner.redraw()
        super().redraw()

    def filtered(self) -> list[Miniature]:
        return self.catalogue.filtered(
            self.filters.type, self.filters.faction, self.filters.affordable
        )

    def _what_is_left(self) -> Content:
        catalogue = self.catalogue
        left = Content.assemble(
            (f"{catalogue.left:,} {self.unit} left", "bold"), muted(f" of {catalogue.budget:,}  ")
        )
        return left + name_of(catalogue.state.setup, catalogue.seat)
