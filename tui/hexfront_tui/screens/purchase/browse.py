"""Buying from a collection, searching as you type."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input

from hexfront_engine import limits
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.collection.purchase.by_name import in_force
from hexfront_engine.collection.purchase.catalogue import Catalogue
from hexfront_engine.collection.search import search
from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_tui import keymap
from hexfront_tui.formatting.forces import force_lines
from hexfront_tui.formatting.guide import reply_text
from hexfront_tui.formatting.miniature import miniature_row
from hexfront_tui.formatting.styled_text import muted, progress_bar, seat_colour
from hexfront_tui.screens.purchase.fill import FillScreen
from hexfront_tui.screens.purchase.filters import Filters
from hexfront_tui.screens.purchase.purchase_screen import PurchaseScreen
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.row_list import RowList

if TYPE_CHECKING:
    from hexfront_tui.screens.game.screen import GameScreen


class SearchBox(Input):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Leave the screen its punctuation keys, which no search needs."""
        taken = any(character in action.keys for action in keymap.MARKET)
        return not taken and super().check_consume_key(key, character)


class BrowseScreen(PurchaseScreen):
    KEYMAP = keymap.MARKET
    CSS_PATH = "browse.tcss"
    KEYS_FIRST = True
    AUTO_FOCUS = "Input"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-wide")]

    def __init__(self, table: "GameScreen", catalogue: Catalogue, filters: Filters) -> None:
        super().__init__(table, catalogue, filters, "Field" if catalogue.by_tons else "Buy")
        self.box = SearchBox(placeholder="Type to search", id="search", max_length=100)
        self.box.cursor_blink = False
        self.rows = RowList(self._row)
        self.rows.when_empty = "Nothing fits the search and the filters."
        self.force = LineView(self._force_lines, id="force", title="Force")
        self.found: list[Miniature] = []

    def compose(self) -> ComposeResult:
        self._find(cursor=0)
        yield self.banner
        yield self.box
        with Horizontal(classes="body"):
            yield self.rows
            yield self.force
        yield self.status_bar

    def _find(self, cursor: int | None = None) -> None:
        self.found = search(self.box.value, self.filtered())
        filters = [self.filters.type, self.filters.faction, "affordable" * self.filters.affordable]
        self.rows.retitle("Collection", " · ".join(filter(None, filters)))
        self.rows.show(len(self.found), cursor)

    def _row(self, index: int, width: int) -> Content:
        entry = self.found[index]
        fielded = in_force(entry, self.catalogue.force)
        owned = "any" if entry.copies == limits.COPIES else str(entry.copies)
        copies = (
            Content.styled(f"{fielded}/{owned}", "bold $success")
            if fielded
            else muted(f"×{owned}".replace("×any", owned))
        )
        return miniature_row(entry, copies, width, dimmed=entry.cost > self.catalogue.left)

    def _force_lines(self, width: int) -> list[Content]:
        catalogue = self.catalogue
        colour = seat_colour(catalogue.state.setup, catalogue.seat)
        lines = force_lines(catalogue.seat, catalogue.force, None, width, "Nothing yet")
        self.force.keep_in_view = len(lines)
        return [
            progress_bar(catalogue.budget - catalogue.left, catalogue.budget, width, colour),
            *lines,
        ]

    def guidance(self) -> Content:
        return muted("★ unique   ◇ Infiltrate   1/2 in the force, of those owned")

    def redraw(self) -> None:
        self.rows.redraw()
        self.force.redraw()
        super().redraw()

    def on_input_changed(self) -> None:
        self.status_bar.message = None
        self._find(cursor=0)
        self.status_bar.redraw()

    def on_row_list_chosen(self) -> None:
        with self.refusals_shown():
            self.action_add()

    def action_add(self) -> None:
        if not self.found:
            raise Refused("Nothing is selected. Change the search or the filters.")
        entry = self.found[self.rows.cursor]
        self._give(self.catalogue.order_for(entry))
        self.box.select_all()  # Typing starts a new search, and Enter adds another of the same.

    def action_drop(self) -> None:
        if not self.catalogue.force:
            raise Refused("The force is empty.")
        self._give(orders.Drop(self.catalogue.seat, len(self.catalogue.force)))

    def _give(self, order: orders.Order) -> None:
        aim = self.table.aim

        def give() -> None:
            says, warnings, _ = self.table.give_now(order, aim)
            self.say(reply_text(self.catalogue.state.setup, says, warnings))
            selected = self.found[self.rows.cursor : self.rows.cursor + 1]
            self._find()
            if selected and selected[0] in self.found:
                self.rows.move_to(self.found.index(selected[0]))

        self.patiently(give)

    def action_filter(self, which: str) -> None:
        values = ["", *(self.catalogue.types if which == "type" else self.catalogue.factions)]
        if len(values) == 1:
            raise Refused(f"Nothing in this collection has a {which}.")
        now = getattr(self.filters, which)
        setattr(
            self.filters,
            which,
            values[(values.index(now) + 1) % len(values) if now in values else 0],
        )
        self._find(cursor=0)

    def action_affordable(self) -> None:
        self.filters.affordable = not self.filters.affordable
        self._find(cursor=0)

    def action_fill(self) -> None:
        self.app.push_screen(
            FillScreen(self.table, self.catalogue, self.filters), lambda _: self._find()
        )
