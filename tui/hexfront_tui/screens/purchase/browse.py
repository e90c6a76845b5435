"""Buying from a collection, searching as you type."""

from collections.abc import Collection, Sequence

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input

from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.collection.search import search
from hexfront_engine.errors import Refused
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.games.order_processor import Reply
from hexfront_engine.rules import orders
from hexfront_engine.views.guidance import captions
from hexfront_tui.bindings import LIST_KEYS, PINNED, each_key
from hexfront_tui.formatting.forces import force_lines
from hexfront_tui.formatting.log import reply_text
from hexfront_tui.formatting.miniature import miniature_row
from hexfront_tui.formatting.styled_text import muted, progress_bar, seat_colour, section_heading
from hexfront_tui.screens.base_screen import SHOW_HELP
from hexfront_tui.screens.purchase.fill import FillScreen
from hexfront_tui.screens.purchase.filters import Filters, next_value
from hexfront_tui.screens.purchase.purchase_screen import PurchaseScreen
from hexfront_tui.screens.sizes import narrow_below
from hexfront_tui.widgets.key_bar import MORE_KEY
from hexfront_tui.widgets.line_view import LineView, lines_moved_by
from hexfront_tui.widgets.row_list import RowList
from hexfront_tui.widgets.text_input import TextInput


class SearchBox(TextInput):
    def __init__(self, keys_left_alone: Collection[str]) -> None:
        super().__init__(placeholder="Type to search", id="search", max_length=100)
        self.cursor_blink = False
        self._keys_left_alone = keys_left_alone

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Leave the screen its punctuation keys, which no search needs."""
        is_left_alone = character is not None and character in self._keys_left_alone
        return not is_left_alone and super().check_consume_key(key, character)


class ForceSoFar(LineView):
    def line_to_show(self, lines: Sequence[Content]) -> int:
        return len(lines) - 1


class BrowseScreen(PurchaseScreen[None]):
    CSS_PATH = "browse.tcss"
    AUTO_FOCUS = "Input"
    HORIZONTAL_BREAKPOINTS = narrow_below(76)
    BINDINGS = [
        Binding("enter,+", "add", "Add", priority=True, tooltip="Add the selected entry to the force. Again adds another"),
        Binding("=", "fill_budget", "Fill", priority=True, tooltip="Fill the budget, obeying the filters"),
        Binding("[", "next_type", "Type", priority=True, tooltip="Show only the next type"),
        Binding("]", "next_faction", "Faction", priority=True, tooltip="Show only the next faction"),
        Binding("$", "toggle_affordable", "Affordable", priority=True, tooltip="Show only what is still affordable"),
        Binding("*", "toggle_owned", "Owned", priority=True, tooltip="Hide the entries that are owned 0 times"),
        Binding("<", "drop_last", "Drop last", priority=True, tooltip="Drop the unit added last"),
        # Home and End are left to the search box.
        *each_key(LIST_KEYS[:4], "step", key_display="↑↓", tooltip="Move through the list", priority=True),
        SHOW_HELP,
        Binding("escape", "go_back", "Done", priority=True, tooltip="Go back", group=PINNED),
    ]  # fmt: skip

    def __init__(self, live: LiveGame, seat: int, filters: Filters) -> None:
        super().__init__(live, seat, filters, "Field" if live.view.state.overrun else "Buy")
        self.box = SearchBox(f"{MORE_KEY}+=[]$*<?")
        self.rows = RowList(self._row, "Collection", captions.NOTHING_FOUND)
        self.force = ForceSoFar(self._force_lines, id="force", title="Force")
        self.found: list[Miniature | str] = []
        """The entries that are listed, and the headings among them."""

    def compose(self) -> ComposeResult:
        self._find()
        yield self.title_bar
        yield self.box
        with Horizontal(classes="body"):
            yield self.rows
            yield self.force
        yield self.status_bar

    def _find(self, keep_cursor: bool = False) -> None:
        was_at = self.rows.cursor
        selected = self.found[was_at] if self.found else None
        self.found = []
        for heading, entries in self.catalogue.sections(search(self.box.value, self.filtered())):
            self.found += [heading, *entries] if heading else entries
        cursor: int | None = 0
        if keep_cursor:
            is_at = self.found.index(selected) if selected in self.found else was_at
            cursor = None if is_at == was_at else is_at
        filters = [self.filters.type, self.filters.faction]
        if self.filters.affordable:
            filters.append("affordable")
        if self.filters.owned:
            filters.append("owned")
        headings = [at for at, row in enumerate(self.found) if isinstance(row, str)]
        self.rows.show(len(self.found), cursor, " · ".join(filter(None, filters)), headings)

    def force_changed(self) -> None:
        self._find(keep_cursor=True)
        self.force.update()

    @on(Input.Changed)
    def search_again(self) -> None:
        self.status_bar.message = None
        self._find()

    def _row(self, index: int, width: int) -> Content:
        entry = self.found[index]
        if isinstance(entry, str):
            return section_heading(entry, width)
        copies, kind, is_dimmed = self.catalogue.availability(entry)
        style = {"free": "$muted", "fielded": "bold $success", "taken": "$warning"}[kind]
        return miniature_row(entry, Content.styled(copies, style), width, dimmed=is_dimmed)

    def _force_lines(self, width: int) -> list[Content]:
        catalogue = self.catalogue
        colour = seat_colour(self.state.setup, catalogue.seat)
        return [
            progress_bar(catalogue.budget.spent, catalogue.budget.total, width, colour),
            *force_lines(catalogue.seat, catalogue.force, None, width, "Nothing yet"),
        ]

    def guidance(self) -> Content:
        return muted("★ unique   ◇ Infiltrate   1/2 in the force, of those owned")

    def tell(self, reply: Reply) -> None:
        """Show every reply, since this screen has no log."""
        self.say(reply_text(self.state.setup, reply.says, reply.warnings))

    @on(RowList.OptionSelected)
    async def add_clicked(self) -> None:
        await self.run_action("add")

    def action_add(self) -> None:
        entry = self.found[self.rows.cursor] if self.found else ""
        if isinstance(entry, str):
            raise Refused("Nothing is selected. Change the search or the filters.")
        self.give(self.catalogue.order_for(entry))
        self.box.select_all()  # Typing starts a new search, and Enter adds another of the same.

    def action_step(self, key: str) -> None:
        self.rows.action_step(lines_moved_by(key, self.rows.size.height))

    def action_drop_last(self) -> None:
        if not self.catalogue.force:
            raise Refused("The force is empty.")
        self.give(orders.Drop(self.catalogue.seat, len(self.catalogue.force)))

    def action_next_type(self) -> None:
        self.filters.type = next_value(self.filters.type, self.catalogue.types, "type")
        self._find()

    def action_next_faction(self) -> None:
        self.filters.faction = next_value(self.filters.faction, self.catalogue.factions, "faction")
        self._find()

    def action_toggle_affordable(self) -> None:
        self.filters.affordable = not self.filters.affordable
        self._find()

    def action_toggle_owned(self) -> None:
        self.filters.owned = not self.filters.owned
        self._find()

    def action_fill_budget(self) -> None:
        self.app.push_screen(FillScreen(self.live, self.catalogue.seat, self.filters), self._filled)

    def _filled(self, reply: Reply | None) -> None:
        self._find(keep_cursor=True)  # The faction may have been changed there.
        if reply and reply.warnings:
            self.tell(reply)
