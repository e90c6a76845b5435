"""The Battle pane, and the ways of settling a battle."""

from functools import partial

from textual.content import Content

from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import outcomes
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.position import Battle
from hexfront_engine.seats.visibility import Viewer
from hexfront_engine.text import who
from hexfront_tui.formatting.battle import battle_lines, battle_title
from hexfront_tui.formatting.forces import Force
from hexfront_tui.formatting.styled_text import sentence
from hexfront_tui.screens.game.forces_pane import ForcesPane
from hexfront_tui.screens.game.messages import Choose, Finish, giving, giving_for
from hexfront_tui.widgets.prompts import Choice, Menu, player_choices


class BattlePane(ForcesPane):
    def __init__(self, state: GameState, viewer: Viewer) -> None:
        super().__init__(state, viewer, id="battle")

    def show(self, state: GameState) -> None:
        super().show(state)
        self.retitle(battle_title(state))

    def forces(self) -> dict[int, Force]:
        position = self.state.position
        if not position.battle or position.phase in ("resolve", "overrun") or self.viewer.watching:
            return {}
        own_only = self.viewer.seat is not None and position.phase != "engage"
        return {
            s.seat: s.units
            for s in position.battle.sides
            if not own_only or s.seat == self.viewer.seat
        }

    def lines(self, width: int, height: int) -> list[Content]:
        return battle_lines(self.state, width, height, self.selection)

    def action_walkover(self) -> None:
        sides = self.state.battle.seats
        choices = player_choices(self.state.setup, sides, giving_for(self, orders.Result))
        self.post_message(Choose(Menu("Who wins, with no loss?", choices)))

    def action_result(self) -> None:
        ask_losses = partial(self._ask_losses, self.state.battle)
        choices = player_choices(self.state.setup, self.state.battle.seats, ask_losses)
        self.post_message(
            Choose(Menu("Who won?", [*choices, Choice("-", "Nobody", partial(ask_losses, None))]))
        )

    def _ask_losses(self, battle: Battle, winner: int | None) -> None:
        first, second = sorted(battle.sides, key=lambda side: side.seat != winner)
        label = f"Points lost by {who(first.seat)}, then {who(second.seat)}:"
        self.post_message(
            Finish(
                f"result {'none' if winner is None else who(winner)}",
                sentence(self.state.setup, label),
                hint="Such as 23 40. Left out, a winner lost nothing and a beaten side everything.",
                text=f"{first.loss} {second.loss}" if first.loss or second.loss else "",
                replace=True,
            )
        )

    @property
    def has_secrets(self) -> bool:
        return any(side.hidden for side in self.state.battle.sides)

    @property
    def retreating(self) -> list[int]:
        """The sides whose tokens fall back, and whose way this viewer may pick."""
        beaten = (
            side.seat for side in self.state.battle.sides if side.outcome and side.outcome.retreat
        )
        return [seat for seat in beaten if self.viewer.seat in (None, seat)]

    def action_retreat(self) -> None:
        ways = [
            (seat, hex) for seat in self.retreating for hex in outcomes.retreats(self.state, seat)
        ]
        choices = [
            Choice(
                str(number),
                sentence(self.state.setup, f"{who(seat)} to {hex}"),
                giving(self, orders.Retreat(seat, hex)),
            )
            for number, (seat, hex) in enumerate(ways, 1)
        ]
        self.post_message(Choose(Menu("Fall back to where?", choices)))

    def action_overrun(self) -> None:
        coin = Choice("enter", "Flip a coin", giving(self, orders.StartOverrun()))
        named = player_choices(
            self.state.setup,
            self.state.battle.seats,
            giving_for(self, orders.StartOverrun),
        )
        self.post_message(
            Choose(Menu("Who opens the bidding? Anything bought is discarded.", [coin, *named]))
        )
