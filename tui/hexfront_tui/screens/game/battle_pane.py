"""The Battle pane, and the ways of settling a battle."""

from functools import partial

from textual.binding import Binding
from textual.content import Content
from textual.reactive import var

from hexfront_engine.collection.source import CollectionSource
from hexfront_engine.games.game_view import GameView
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight_state import BATTLE_PHASES, Battle
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.text import player_placeholder
from hexfront_engine.views.guidance import captions
from hexfront_engine.views.options import UnitPlace
from hexfront_tui.bindings import DIGITS, each_key
from hexfront_tui.formatting.battle import battle_lines, battle_title
from hexfront_tui.formatting.styled_text import sentence
from hexfront_tui.screens.game.forces_pane import (
    BUYING_KEYS,
    CONCEDE,
    DESTROY,
    FIGHTING_KEYS,
    ForcesPane,
)
from hexfront_tui.screens.game.messages import AskForRest, GiveInTurn
from hexfront_tui.widgets.prompts import Choice, player_choices


class BattlePane(ForcesPane):
    BINDINGS = [
        Binding("d", "roll", "Roll", tooltip="Settle the battle by a draw from a bag"),
        Binding("a", "roll_all", "Roll all", tooltip="Roll every waiting battle that is not worth a table, onto the map"),
        *each_key(DIGITS, "add_by_cost", "Buy by cost", key_display="0-9", tooltip="Buy a unit: type its cost, and a name if you like"),
        *BUYING_KEYS,
        Binding("p", "cover", "Cover and pass", tooltip="Hide the selected force until purchase ends, and pass the laptop"),
        DESTROY,
        Binding("x", "neuter", "Neutered", tooltip="Mark the selected unit neutered"),
        *FIGHTING_KEYS,
        Binding("f", "retreat", "Fall back", tooltip="Pick where the beaten side falls back to"),
        Binding("r", "result", "Result", tooltip="Settle the battle from its totals"),
        Binding("w", "walkover", "Walkover", tooltip="Settle the battle with no loss to the winner"),
        Binding("o", "start_overrun", "Overrun", tooltip="Settle the battle with a game of Overrun"),
        Binding("l", "repeat_last_force", "Last force", tooltip="Repeat this player's last force, as far as it fits"),
        Binding("i", "infiltrate", "Infiltrate", tooltip="Switch Infiltrate for the selected unit"),
        Binding("=", "toggle_sums", "Sums", tooltip="Show or hide the sum behind each side's result"),
        CONCEDE,
        Binding("X", "close", "Close", tooltip="Played together: put the battle back to wait, or call the raid off"),
        Binding("e", "roll_by_hand", tooltip="Enter a draw that was made by hand"),
    ]  # fmt: skip
    STAGES = {
        **ForcesPane.STAGES,
        **dict.fromkeys(("roll", "cover", "start_overrun", "repeat_last_force", "roll_by_hand", "close"), ("purchase",)),
        **dict.fromkeys(("retreat", "toggle_sums"), ("resolve",)),
        "roll_all": ("choose", "purchase"),
        "neuter": ("engage",),
        "result": BATTLE_PHASES,
        "walkover": BATTLE_PHASES[:-1],
        "infiltrate": BATTLE_PHASES[:3],
    }  # fmt: skip
    NEEDS = {**ForcesPane.NEEDS, "walkover": "result"}

    shows_sums = var(False, init=False)

    def __init__(self, view: GameView, collections: CollectionSource) -> None:
        super().__init__(collections, id="battle", title=battle_title(view.state))

    def watch_view(self, before: GameView, view: GameView) -> None:
        super().watch_view(before, view)
        self.border_title = Content(battle_title(view.state))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        # Played together, the Tables pane rolls for the whole round.
        left_out = "close" if self.state.setup.in_turns else "roll_all"
        return action != left_out and super().check_action(action, parameters)

    def action_toggle_sums(self) -> None:
        self.shows_sums = not self.shows_sums
        self.update()

    def action_close(self) -> None:
        question = "Call the raid off?" if self.state.battle.is_raid else "Put it back to wait?"
        self.ask_whether(f"{question} {captions.DISCARDED}", "Close", orders.Close())

    def is_in_play(self, state: GameState) -> bool:
        return not state.overrun_in_play

    def lines_for(
        self, state: GameState, width: int, height: int, selection: UnitPlace | None = None
    ) -> list[Content]:
        return battle_lines(state, width, height, selection, sums=self.shows_sums)

    def action_walkover(self) -> None:
        winners = self.options.result.choices
        self.offer("Who wins, with no loss?", self.players(winners, orders.Result))

    def action_result(self) -> None:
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

    def action_roll(self) -> None:
        bought = any(side.units for side in self.state.battle.sides) or (
            self.view.viewer.is_table and self.view.history.hidden
        )
        if bought and not self.options.roll_is_offer:
            self.ask_whether(f"Roll for it? {captions.DISCARDED}", "Roll", orders.Roll())
        else:
            self.give(orders.Roll())

    def action_roll_all(self) -> None:
        self.post_message(GiveInTurn(self.options.roll_all.choices[0].orders))

    def action_roll_by_hand(self) -> None:
        def ask_tokens(seat: int) -> None:
            label = f"{player_placeholder(seat)}'s tokens left:"
            self.post_message(
                AskForRest(f"roll {player_placeholder(seat)}", label, captions.THE_BAG)
            )

        winners = player_choices(self.state.setup, self.options.roll_by_hand.choices, ask_tokens)
        self.offer("Who won the draw?", winners)

    def action_retreat(self) -> None:
        choices = [
            Choice(
                str(number),
                sentence(self.state.setup, f"{player_placeholder(way.seat)} to {way.hex}"),
                partial(self.give, way),
            )
            for number, way in enumerate(self.options.retreat.choices, 1)
        ]
        self.offer("Fall back to where?", choices)

    def action_start_overrun(self) -> None:
        coin = Choice("enter", "Flip a coin", partial(self.give, orders.StartOverrun()))
        openers = self.players(self.options.start_overrun.choices, orders.StartOverrun)
        self.offer(captions.WHO_OPENS, [coin, *openers])
