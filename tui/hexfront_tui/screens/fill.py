"""A few ways to spend what is left of a budget."""

from collections import Counter
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content

from hexfront_engine.collection.purchase.catalogue import Catalogue
from hexfront_engine.collection.purchase.fill import Proposal, fill
from hexfront_engine.errors import Refused
from hexfront_tui import actions
from hexfront_tui.panes.guide import reply_text
from hexfront_tui.screens.buying import Filters
from hexfront_tui.screens.shopping import ShoppingScreen
from hexfront_tui.widgets import ink
from hexfront_tui.widgets.sheet import Sheet

if TYPE_CHECKING:
    from hexfront_tui.screens.game import GameScreen


class FillScreen(ShoppingScreen):
    ACTIONS = actions.FILL

    def __init__(self, table: "GameScreen", market: Catalogue, filters: Filters) -> None:
        super().__init__(table, market, filters, "Fill")
        self._propose()
        if not self.proposals:
            filtered = " and passes the filters" * bool(filters.type or filters.faction)
            raise Refused(
                f"Nothing that is still free fits in {market.left:,} {self.unit}{filtered}."
            )
        self.page = Sheet(self._lines, id="page", title="Forces that spend the most")

    def compose(self) -> ComposeResult:
        yield self.banner
        yield self.page
        yield self.bottom

    def _propose(self) -> None:
        self._force, self.selected = self.market.force, 0
        self.proposals = fill(self.market.spare(self.filtered()), self.market.left)

    def redraw(self) -> None:
        if self._force != self.market.force:
            self._propose()
            self.page.redraw()
        super().redraw()

    def guidance(self) -> Content:
        only = " and ".join(filter(None, (self.filters.type, self.filters.faction)))
        return ink.muted("Each keeps what is already picked." + f" Only {only}." * bool(only))

    def _lines(self, width: int) -> list[Content]:
        if not self.proposals:
            return [ink.muted("Nothing more fits.")]
        across = width >= 24 * len(self.proposals)
        each = min(44, (width + 3) // len(self.proposals) - 3) if across else width
        cards = [
            self._card(number, proposal, each) for number, proposal in enumerate(self.proposals)
        ]
        return (
            ink.beside(cards, each)
            if across
            else [line for card in cards for line in (*card, ink.BLANK)]
        )

    def _card(self, number: int, proposal: Proposal, width: int) -> list[Content]:
        chosen = number == self.selected
        head = ink.fit(
            Content.assemble(
                "› " if chosen else "  ", ink.key(str(number + 1)), " ", (proposal.title, "bold")
            ),
            width,
        )
        lines = [
            head.stylize_before("on $selected") if chosen else head,
            ink.muted(f"  {len(proposal.entries)} for {proposal.cost:,} {self.unit}"),
        ]
        for (name, cost), copies in Counter(
            (entry.name, entry.cost) for entry in proposal.entries
        ).items():
            lines.append(
                ink.spread(
                    Content(f"  {name}"), Content(f"{copies} × " * (copies > 1) + str(cost)), width
                )
            )
        return [ink.clickable(line, f"screen.press('{number + 1}')") for line in lines]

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
        buys = [self.market.order_for(entry) for entry in self.proposals[index].entries]

        def take() -> None:
            says, warnings, _ = self.table.give_now(buys, aim)
            if warnings:
                self.table.say(reply_text(self.market.state.setup, says, warnings))
            if self.is_active:
                self.dismiss()

        self.patiently(take)
