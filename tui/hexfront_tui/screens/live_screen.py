"""The base of the screens that follow a game as it is played, and give it orders."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from textual.reactive import var

from hexfront_engine.games.game_view import GameView
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.games.order_processor import AnyOrder, Reply
from hexfront_engine.games.staleness import ClientVersion
from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.views.options import Options
from hexfront_tui.base_app import SeatGone
from hexfront_tui.formatting.log import reply_text
from hexfront_tui.screens.base_screen import BaseScreen
from hexfront_tui.textual_patches import required_var

Result = TypeVar("Result")


class LiveScreen(BaseScreen[Result]):
    view: var[GameView] = required_var(bindings=True)
    """The game as it stands. Watch it, or bind a widget to it."""

    def __init__(self, live: LiveGame) -> None:
        super().__init__()
        self.live = live
        self.set_reactive(LiveScreen.view, live.view)

    @property
    def state(self) -> GameState:
        return self.view.state

    @property
    def options(self) -> Options:
        return self.view.options

    def on_mount(self) -> None:
        self.live.add_listener(self._take_view)
        self.view = self.live.view

    def on_unmount(self) -> None:
        self.live.remove_listener(self._take_view)

    def _take_view(self, view: GameView) -> None:
        if view.viewer.seat in (None, *view.state.setup.seats):
            self.view = view
        else:
            self.post_message(SeatGone())

    def give(
        self,
        order: AnyOrder,
        seen: ClientVersion | None = None,
        then: Callable[[Reply], object] | None = None,
    ) -> None:
        """Give an order. Pass `seen` if it was begun in an earlier position than the one shown."""
        self.when_written(self.live.give(order, seen or self.view.seen), then or self.tell)

    def give_in_turn(self, given: Sequence[orders.Order]) -> None:
        """Give orders as separate steps, each once the one before it is saved."""
        if given:
            self.give(given[0], then=lambda _: self.give_in_turn(given[1:]))

    def quit_warning(self) -> str | None:
        return self.view.quit_warning

    def tell(self, reply: Reply) -> None:
        """Show an order's warnings, or its reply if that does not appear in the log."""
        if reply.warnings or not reply.logged:
            self.say(reply_text(self.state.setup, reply.says, reply.warnings))

    def refuse(self, reason: object) -> None:
        super().refuse(self.state.say(str(reason)))
