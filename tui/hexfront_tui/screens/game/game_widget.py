"""The bases of the game screen's widgets. They watch one reactive view, and post messages."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import ClassVar, Self

from textual import actions
from textual.binding import Binding
from textual.reactive import Reactive, var
from textual.widget import Widget

from hexfront_engine.games.game_view import GameView
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders import Order
from hexfront_engine.views.options import Option, Options
from hexfront_tui.bindings import ExplainsActions, declared_bindings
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
        """Have the screen show a menu. Name players in the question with `player_placeholder`."""
        self.post_message(Choose(Menu(sentence(self.state.setup, question), choices)))

    def players(self, seats: Iterable[int], order_for: Callable[[int], Order]) -> list[Choice]:
        """Make a choice for each of these players, which gives an order for that player."""
        return player_choices(self.state.setup, seats, lambda seat: self.give(order_for(seat)))

    def ask_whether(self, question: str, label: str, order: Order) -> None:
        self.offer(question, [Choice("y", label, partial(self.give, order))])


class GameActions(ExplainsActions, GameWidget):
    """A widget whose keys follow the game.

    An action that has the name of one of the engine's options is refused when that is.
    """

    STAGES: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """The stages in which each action's keys are bound. An unlisted action is bound in all."""
    NEEDS: ClassVar[Mapping[str, str]] = {}
    """The option that an action needs, where their names differ."""

    @property
    def stage(self) -> str:
        return self.state.stage

    def why_not(self, action: str) -> str | None:
        option = getattr(self.options, self.NEEDS.get(action, action), None)
        return option.why_not if isinstance(option, Option) else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in self.STAGES and self.stage not in self.STAGES[action]:
            return False
        return super().check_action(action, parameters)

    def bindings_for(self, key: str) -> list[Binding]:
        return [binding for binding in declared_bindings(type(self)) if binding.key == key]

    def has_use_for(self, key: str) -> bool:
        parsed = (actions.parse(binding.action) for binding in self.bindings_for(key))
        return any(self.check_action(name, given) is not False for _, name, given in parsed)


class Pane(GameActions, can_focus=True):
    DEFAULT_CLASSES = "framed"


class GameLines(LineView, GameWidget):
    """Lines of text that follow the game."""

    def watch_view(self, before: GameView, view: GameView) -> None:
        self.update()
