"""The Overrun pane: bidding and shrines."""

from collections.abc import Callable
from functools import partial

from textual.binding import Binding
from textual.content import Content

from hexfront_engine.collection.source import CollectionSource
from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import SHRINES, UNDERBID, Overrun
from hexfront_engine.text import player_placeholder
from hexfront_engine.views.guidance import captions, hints
from hexfront_engine.views.options import UnitPlace
from hexfront_tui.bindings import DIGITS, each_key
from hexfront_tui.formatting.overrun import overrun_lines
from hexfront_tui.formatting.styled_text import muted, sentence
from hexfront_tui.formatting.text_layout import wrapped
from hexfront_tui.screens.game.forces_pane import (
    BUYING_KEYS,
    CONCEDE,
    DESTROY,
    FIGHTING_KEYS,
    ForcesPane,
)
from hexfront_tui.screens.game.messages import AskForRest
from hexfront_tui.widgets.prompts import Choice


class OverrunPane(ForcesPane):
    BINDINGS = [
        *each_key(DIGITS, "bid", "Bid", key_display="0-9", tooltip="Bid: type the tons"),
        Binding("b", "underbid", f"{UNDERBID} lower", tooltip="Make the highest bid that is allowed"),
        Binding("p", "drop_out", "Drop out", tooltip="Drop out of the bidding, and play the Watchers"),
        *each_key(DIGITS, "add_by_cost", "Field by tons", key_display="0-9", tooltip="Field a 'Mech: type its tons, and a name if you like"),
        *BUYING_KEYS,
        DESTROY,
        Binding("s", "shrine", "Shrine", tooltip="Remove a shrine this turn"),
        *FIGHTING_KEYS,
        Binding("S", "earlier_shrine", "Earlier shrine", tooltip="Record a shrine that went on an earlier turn"),
        CONCEDE,
    ]  # fmt: skip
    STAGES = {
        **ForcesPane.STAGES,
        **dict.fromkeys(("bid", "underbid", "drop_out"), ("bid",)),
        **dict.fromkeys(("shrine", "earlier_shrine"), ("play",)),
    }
    NEEDS = {**ForcesPane.NEEDS, "underbid": "bid", "earlier_shrine": "shrine"}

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
            if state.setup.kind == "event" and state.open_fight:
                return wrapped(sentence(state.setup, hints.what_now(state)), width)
            return [muted("Not being played.")]
        return overrun_lines(state.setup, state.overrun, width, height, selection)

    def action_bid(self, digit: str) -> None:
        label = f"{player_placeholder(self.tally.bidder)} bids"
        self.post_message(AskForRest("bid", label, "Type the tons, and Enter.", digit))

    def why_not(self, action: str) -> str | None:
        if (why_not := super().why_not(action)) or action != "underbid" or self.tally.bids:
            return why_not
        return "There is no bid to go under yet. Type the tons of the opening bid."

    def action_underbid(self) -> None:
        self.give(orders.Bid(self.tally.highest_bid))

    def action_drop_out(self) -> None:
        self.give(orders.Pass())

    def action_shrine(self) -> None:
        self._pick_shrine("Which shrine was removed?", lambda hex: self.give(orders.Shrine(hex)))

    def action_earlier_shrine(self) -> None:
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
