"""The Overrun pane: bidding and shrines."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from hexfront_engine.collection.source import CollectionSource
from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import SHRINES, Overrun
from hexfront_engine.text import player_placeholder
from hexfront_engine.views.guidance import captions
from hexfront_engine.views.options import UnitPlace
from hexfront_tui.formatting.overrun import overrun_lines
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.formatting.text_layout import first_that_fits
from hexfront_tui.screens.game.forces_pane import ForcesPane
from hexfront_tui.screens.game.messages import AskForRest
from hexfront_tui.widgets.prompts import Choice


class OverrunPane(ForcesPane):
    def __init__(self, collections: CollectionSource) -> None:
        super().__init__(collections, id="overrun", title="Overrun")

    @property
    def tally(self) -> Overrun:
        if not self.state.overrun:
            raise Refused("Overrun is not being played.")
        return self.state.overrun

    def is_in_play(self, state: GameState) -> bool:
        return state.overrun_in_play is not None

    def lines_for(
        self, state: GameState, width: int, height: int, selection: UnitPlace | None = None
    ) -> list[Content]:
        if not state.overrun:
            idle = muted("Not being played.")
            if self.options.start_overrun.why_not:
                return [idle]
            return [
                first_that_fits(
                    width, idle + muted(" Press o to settle this battle with it."), idle
                )
            ]
        if height == 1:
            return [muted("Press O to see how it went.")]
        return overrun_lines(state.setup, state.overrun, width, height, selection)

    def bid(self, digit: str) -> None:
        label = f"{player_placeholder(self.tally.bidder)} bids"
        self.post_message(AskForRest("bid", label, "Type the tons, and Enter.", digit))

    def without_bid(self) -> str | None:
        if not self.tally.bids:
            return "There is no bid to go under yet. Type the tons of the opening bid."
        return None

    def underbid(self) -> None:
        self.give(orders.Bid(self.tally.highest_bid))

    def drop_out(self) -> None:
        self.give(orders.Pass())

    def remove_shrine(self) -> None:
        self._pick_shrine("Which shrine was removed?", lambda hex: self.give(orders.Shrine(hex)))

    def remove_shrine_earlier(self) -> None:
        def ask_turn(hex: str) -> None:
            hint = captions.EARLIER_SHRINE
            self.post_message(AskForRest(f"shrine {hex}", f"{hex} went on turn", hint))

        self._pick_shrine("Which shrine went on an earlier turn?", ask_turn)

    def _pick_shrine(self, question: str, then: Callable[[str], object]) -> None:
        choices = [
            Choice(str(SHRINES.index(hex) + 1), hex, partial(then, hex))
            for hex in self.options.shrine.choices
        ]
        self.offer(question, choices)
