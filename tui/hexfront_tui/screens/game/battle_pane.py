"""The Battle pane, and the ways of settling a battle."""

from functools import partial

from textual.content import Content

from hexfront_engine.collection.source import CollectionSource
from hexfront_engine.games.game_view import GameView
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight_state import Battle
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.text import player_placeholder
from hexfront_engine.views.guidance import captions
from hexfront_engine.views.options import UnitPlace
from hexfront_tui.formatting.battle import battle_lines, battle_title
from hexfront_tui.formatting.styled_text import sentence
from hexfront_tui.screens.game.forces_pane import ForcesPane
from hexfront_tui.screens.game.messages import AskForRest, GiveInTurn, Reveal
from hexfront_tui.widgets.prompts import Choice, player_choices


class BattlePane(ForcesPane):
    def __init__(self, view: GameView, collections: CollectionSource) -> None:
        super().__init__(collections, id="battle", title=battle_title(view.state))

    def watch_view(self, before: GameView, view: GameView) -> None:
        super().watch_view(before, view)
        self.set_title(battle_title(view.state))

    def is_in_play(self, state: GameState) -> bool:
        return not state.overrun_in_play

    def lines_for(
        self, state: GameState, width: int, height: int, selection: UnitPlace | None = None
    ) -> list[Content]:
        return battle_lines(state, width, height, selection)

    def walkover(self) -> None:
        winners = self.options.result.choices
        self.offer("Who wins, with no loss?", self.players(winners, orders.Result))

    def result(self) -> None:
        ask_losses = partial(self._ask_losses, self.state.battle)
        winners = player_choices(self.state.setup, self.options.result.choices, ask_losses)
        self.offer("Who won?", [*winners, Choice("-", "Nobody", partial(ask_losses, None))])

    def _ask_losses(self, battle: Battle, winner: int | None) -> None:
        first, second = battle.winner_first(winner)
        self.post_message(
            AskForRest(
                f"result {'none' if winner is None else player_placeholder(winner)}",
                f"Points lost by {player_placeholder(first.seat)}, then {player_placeholder(second.seat)}:",
                hint=f"Such as 23 40. {captions.LOSSES_LEFT_OUT}",
                text=f"{first.loss} {second.loss}" if first.loss or second.loss else "",
                replace=True,
            )
        )

    def roll(self) -> None:
        bought = any(side.units for side in self.state.battle.sides) or (
            self.view.viewer.is_table and self.view.history.hidden
        )
        if bought and not self.options.roll_is_offer:
            self.ask_whether(f"Roll for it? {captions.DISCARDED}", "Roll", orders.Roll())
        else:
            self.give(orders.Roll())

    def roll_all(self) -> None:
        self.post_message(GiveInTurn(self.options.roll_all.choices[0].orders))

    def enter_draw(self) -> None:
        def ask_tokens(seat: int) -> None:
            label = f"{player_placeholder(seat)}'s tokens left:"
            self.post_message(
                AskForRest(f"roll {player_placeholder(seat)}", label, captions.THE_BAG)
            )

        winners = player_choices(self.state.setup, self.options.roll_by_hand.choices, ask_tokens)
        self.offer("Who won the draw?", winners)

    def retreat(self) -> None:
        choices = [
            Choice(
                str(number),
                sentence(self.state.setup, f"{player_placeholder(way.seat)} to {way.hex}"),
                partial(self.give, way),
            )
            for number, way in enumerate(self.options.retreat.choices, 1)
        ]
        self.offer("Fall back to where?", choices)

    def start_overrun(self) -> None:
        coin = Choice("enter", "Flip a coin", partial(self.give, orders.StartOverrun()))
        openers = self.players(self.options.start_overrun.choices, orders.StartOverrun)
        self.offer(captions.WHO_OPENS, [coin, *openers])

    def reveal(self) -> None:
        self.post_message(Reveal())
