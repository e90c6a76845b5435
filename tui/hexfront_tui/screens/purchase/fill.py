"""A few ways to spend what is left of a budget."""

from collections import Counter, defaultdict

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.reactive import var

from hexfront_engine.collection.purchase.fill import Proposal, fill
from hexfront_engine.errors import Refused
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.games.order_processor import Reply
from hexfront_engine.text import player_placeholder
from hexfront_engine.views.guidance import captions
from hexfront_tui.bindings import ARROWS, each_key
from hexfront_tui.formatting.styled_text import key_label, muted, presses
from hexfront_tui.formatting.text_layout import BLANK, beside, fit, spread
from hexfront_tui.screens.base_screen import GO_BACK, Dialog
from hexfront_tui.screens.purchase.filters import Filters, next_value, why_no_filter
from hexfront_tui.screens.purchase.purchase_screen import PurchaseScreen
from hexfront_tui.textual_patches import required_var
from hexfront_tui.widgets.line_view import LineView


class FillScreen(PurchaseScreen[Reply], Dialog[Reply]):
    """Dismissed with what buying the chosen force said."""

    BINDINGS = [
        Binding("enter", "take_selected", "Take", tooltip="Add the selected force"),
        *each_key("123", "take_numbered", "", key_display="1-3", tooltip="Add the force with this number"),
        *each_key(ARROWS, "step", "Choose", key_display="←↑↓→", tooltip="Select another force"),
        Binding("]", "next_faction", "Faction", tooltip="Keep to the next faction, and after the last to none"),
        GO_BACK,
    ]  # fmt: skip

    proposals: var[list[Proposal]] = required_var()
    selected = var(0, init=False)

    def __init__(self, live: LiveGame, seat: int, filters: Filters) -> None:
        super().__init__(live, seat, filters, "Fill")
        self.set_reactive(FillScreen.proposals, self._propose())
        if not self.proposals and not filters.faction:  # Another faction can be chosen here.
            filtered = " and passes the filters" if filters.type else ""
            left = f"{self.catalogue.left:,} {self.measure}"
            raise Refused(f"Nothing that is still free fits in {left}{filtered}.")
        self.page = LineView(self._lines, id="page", title="Forces that spend the most")

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self.page
        yield self.status_bar

    def _propose(self) -> list[Proposal]:
        return fill(self.catalogue.spare(self.filtered()), self.catalogue.left)

    def force_changed(self) -> None:
        self.proposals = self._propose()

    def watch_proposals(self) -> None:
        self.selected = 0
        self.page.update()

    def watch_selected(self) -> None:
        self.page.update()

    def guidance(self) -> Content:
        text = "Enter adds the selected force to what is already picked."
        if only := " and ".join(filter(None, (self.filters.type, self.filters.faction))):
            text += f" Only {only}."
        if (taken := self.catalogue.taken).roster.size:
            text += self.state.say(
                f" None uses what {player_placeholder(taken.seat)} has taken from the box."
            )
        return muted(text)

    def _lines(self, width: int) -> list[Content]:
        if not self.proposals:
            return [muted(captions.NOTHING_MORE_FITS)]
        numbers = range(len(self.proposals))
        if width < 24 * len(numbers):
            return [line for number in numbers for line in (*self._card(number, width), BLANK)]
        each = min(44, (width + 3) // len(numbers) - 3)
        return beside([self._card(number, each) for number in numbers], each)

    def _card(self, number: int, width: int) -> list[Content]:
        proposal, key = self.proposals[number], str(number + 1)
        title = Content.assemble(key_label(key), " ", (proposal.title, "bold"))
        head = fit(title.pad_left(2), width)
        if number == self.selected:
            head = fit(Content.assemble("› ", title), width).stylize_before("on $selected")
        lines = [head, muted(f"  {len(proposal.entries)} for {proposal.cost:,} {self.measure}")]
        by_faction = defaultdict[str, Counter[tuple[str, int]]](Counter)
        for entry in proposal.entries:
            by_faction[entry.faction][entry.name, entry.cost] += 1
        for faction, figures in by_faction.items():
            if any(by_faction):
                lines.append(
                    fit(Content.styled(f"  {faction or 'No faction'}", "$secondary"), width)
                )
            for (name, cost), copies in figures.items():
                price = f"{copies} × {cost}" if copies > 1 else str(cost)
                lines.append(spread(Content(f"   {name}"), Content(price), width))
        return [presses(line, key) for line in lines]

    def action_step(self, key: str) -> None:
        if key in ("up", "down") and self.page.max_scroll_y:
            self.page.scroll_by_key(key)
        elif self.proposals:
            step = 1 if key in ("right", "down") else -1
            self.selected = (self.selected + step) % len(self.proposals)

    def action_next_faction(self) -> None:
        self.filters.faction = next_value(self.filters.faction, self.catalogue.factions, "faction")
        self.proposals = self._propose()
        self.refresh_bindings()

    def action_take_selected(self) -> None:
        self._take(self.selected)

    def action_take_numbered(self, key: str) -> None:
        self._take(int(key) - 1)

    def _take(self, index: int) -> None:
        if index >= len(self.proposals):
            raise Refused("There is no such force on offer.")
        buys = [self.catalogue.order_for(entry) for entry in self.proposals[index].entries]
        self.give(buys, then=self._taken)

    def _taken(self, reply: Reply) -> None:
        if self.is_active:
            self.dismiss(reply)

    def why_not(self, action: str) -> str | None:
        if action == "next_faction":
            return why_no_filter(self.catalogue.factions, "faction")
        return None
