"""The Overrun pane: bidding and shrines."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import SHRINES, Overrun
from hexfront_engine.seats.visibility import Viewer
from hexfront_engine.text import who
from hexfront_tui.formatting.forces import Force
from hexfront_tui.formatting.overrun import overrun_lines
from hexfront_tui.formatting.styled_text import muted, sentence
from hexfront_tui.formatting.text_layout import first_that_fits
from hexfront_tui.screens.game.forces_pane import ForcesPane
from hexfront_tui.screens.game.messages import Choose, Finish, Give, giving_for
from hexfront_tui.widgets.prompts import Choice, Menu


class OverrunPane(ForcesPane):
    def __init__(self, state: GameState, viewer: Viewer) -> None:
        super().__init__(state, viewer, id="overrun")
        self.border_title = "Overrun"

    @property
    def game(self) -> Overrun:
        if not self.state.position.overrun:
            raise Refused("Overrun is not being played.")
        return self.state.position.overrun

    def forces(self) -> dict[int, Force]:
        game = self.state.position.overrun
        if not game or self.viewer.watching or game.step not in ("defenders", "play"):
            return {}
        seats = [game.defenders, *[game.watchers] * (game.step == "play")]
        return {seat: game.mechs(seat) for seat in seats}

    def lines(self, width: int, height: int) -> list[Content]:
        position = self.state.position
        if not position.overrun:
            hint = " Press o to settle this battle with it." * (position.phase == "purchase")
            return [
                first_that_fits(
                    width, muted(f"Not being played.{hint}"), muted("Not being played.")
                )
            ]
        if height == 1:
            return [muted("Press O to see how it went.")]
        return overrun_lines(self.state.setup, position.overrun, width, height, self.selection)

    def action_bid(self, digit: str) -> None:
        label = sentence(self.state.setup, f"{who(self.game.bidder)} bids")
        self.post_message(Finish("bid", label, "Type the tons, and Enter.", digit))

    def action_underbid(self) -> None:
        self.post_message(Give(orders.Bid(self.game.highest_bid)))

    def action_drop_out(self) -> None:
        self.post_message(Give(orders.Pass()))

    def action_shrine(self) -> None:
        self._pick_shrine("Which shrine was removed?", giving_for(self, orders.Shrine))

    def action_earlier_shrine(self) -> None:
        def ask_turn(hex: str) -> None:
            self.post_message(
                Finish(
                    f"shrine {hex}", f"{hex} went on turn", "Its points since then are taken back."
                )
            )

        self._pick_shrine("Which shrine went on an earlier turn?", ask_turn)

    def _pick_shrine(self, question: str, then: Callable[[str], object]) -> None:
        if not self.game.standing:
            raise Refused("No shrine is standing.")
        choices = [
            Choice(str(SHRINES.index(hex) + 1), hex, partial(then, hex))
            for hex in self.game.standing
        ]
        self.post_message(Choose(Menu(question, choices)))
