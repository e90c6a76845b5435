"""The bases of the game screen's widgets. They watch one reactive view, and post messages."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Self

from textual.reactive import Reactive, var
from textual.widget import Widget

from hexfront_engine.games.game_view import GameView
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders import Order
from hexfront_engine.views.options import Options
from hexfront_tui.formatting.styled_text import sentence
from hexfront_tui.screens.game.messages import Give
from hexfront_tui.textual_patches import required_var
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Choice, Choose, Menu, player_choices


class GameWidget(Widget):
    view: var[GameView] = required_var()

    def bound_to(self, source: Reactive[GameView], view: GameView) -> Self:
        """Follow the `view` of whatever is being composed. `view` is for the first frame."""
        self.set_reactive(GameWidget.view, view)
        return self.data_bind(view=source)

    @property
    def state(self) -> GameState:
        return self.view.state

    @property
    def options(self) -> Options:
        return self.view.options

    def give(self, order: Order | Sequence[Order]) -> None:
        self.post_message(Give(order))

    def offer(self, question: str, choices: Sequence[Choice]) -> None:
        """Players in the question are marked by `player_placeholder`."""
        self.post_message(Choose(Menu(sentence(self.state.setup, question), choices)))

    def players(self, seats: Iterable[int], order_for: Callable[[int], Order]) -> list[Choice]:
        """Choices that each give an order for one player."""
        return player_choices(self.state.setup, seats, lambda seat: self.give(order_for(seat)))

    def ask_whether(self, question: str, label: str, order: Order) -> None:
        self.offer(question, [Choice("y", label, partial(self.give, order))])


class GameLines(LineView, GameWidget):
    """Lines of text that follow the game."""

    def watch_view(self, before: GameView, view: GameView) -> None:
        self.update()
