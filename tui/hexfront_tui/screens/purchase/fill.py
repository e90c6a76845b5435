"""A few ways to spend what is left of a budget."""

from collections import Counter
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content

from hexfront_engine.collection.purchase.catalogue import Catalogue
from hexfront_engine.collection.purchase.fill import Proposal, fill
from hexfront_engine.errors import Refused
from hexfront_tui import keymap
from hexfront_tui.formatting.guide import reply_text
from hexfront_tui.formatting.styled_text import clickable, key_label, muted
from hexfront_tui.formatting.text_layout import BLANK, beside, fit, spread
from hexfront_tui.screens.purchase.filters import Filters
from hexfront_tui.screens.purchase.purchase_screen import PurchaseScreen
from hexfront_tui.widgets.line_view import LineView

if TYPE_CHECKING:
    from hexfront_tui.screens.game.screen import GameScreen


class FillScreen(PurchaseScreen):
    KEYMAP = keymap.FILL

    def __init__(self, table: "GameScreen", catalogue: Catalogue, filters: Filters) -> None:
        super().__init__(table, catalogue, filters, "Fill")
        self._propose()
        if not self.proposals:
            filtered = " and passes the filters" * bool(filters.type or filters.faction)
            raise Refused(
                f"Nothing that is still free fits in {catalogue.left:,} {self.unit}{filtered}."
            )
        self.page = LineView(self._lines, id="page", title="Forces that spend the most")

    def compose(self) -> ComposeResult:
        yield self.banner
        yield self.page
        yield self.status_bar

    def _propose(self) -> None:
        self._force, self.selected = self.catalogue.force, 0
        self.proposals = fill(self.catalogue.spare(self.filtered()), self.catalogue.left)

    def redraw(self) -> None:
        if self._force != self.catalogue.force:
            self._propose()
            self.page.redraw()
        super().redraw()

    def guidance(self) -> Content:
        only = " and ".join(filter(None, (self.filters.type, self.filters.faction)))
        return muted("Each keeps what is already picked." + f" Only {only}." * bool(only))

    def _lines(self, width: int) -> list[Content]:
        if not self.proposals:
            return [muted("Nothing more fits.")]
        across = width >= 24 * len(self.proposals)
        each = min(44, (width + 3) // len(self.proposals) - 3) if across else width
        cards = [
            self._card(number, proposal, each) for number, proposal in enumerate(self.proposals)
        ]
        return (
            beside(cards, each) if across else [line for card in cards for line in (*card, BLANK)]
        )

    def _card(self, number: int, proposal: Proposal, width: int) -> list[Content]:
        chosen = number == self.selected
        head = fit(
            Content.assemble(
                "› " if chosen else "  ", key_label(str(number + 1)), " ", (proposal.title, "bold")
            ),
            width,
        )
        lines = [
            head.stylize_before("on $selected") if chosen else head,
            muted(f"  {len(proposal.entries)} for {proposal.cost:,} {self.unit}"),
        ]
        for (name, cost), copies in Counter(
            (entry.name, entry.cost) for entry in proposal.entries
        ).items():
            lines.append(
                spread(
                    Content(f"  {name}"), Content(f"{copies} × " * (copies > 1) + str(cost)), width
                )
            )
        return [clickable(line, f"screen.press('{number + 1}')") for line in lines]

    def action_step(self, key: str) -> None:
        if key in ("up", "down") and self.page.overflows:
            self.page.action_step(key)
        elif self.proposals:
            self.selected = (self.selected + (1 if key in ("right", "down") else -1)) % len(
                self.proposals
            )
            self.page.redraw()

    def action_take(self, number: str = "") -> None:
        index = int(number) - 1 if number else self.selected
        if index >= len(self.proposals):
            raise Refused("There is no such force on offer.")

        aim = self.table.aim
        buys = [self.catalogue.order_for(entry) for entry in self.proposals[index].entries]

        def take() -> None:
            says, warnings, _ = self.table.give_now(buys, aim)
            if warnings:
                self.table.say(reply_text(self.catalogue.state.setup, says, warnings))
            if self.is_active:
                self.dismiss()

        self.patiently(take)
