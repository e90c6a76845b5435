"""The Textual app: its themes, its first screen, and what happens when something breaks."""

import asyncio
import os
import signal
import traceback
from typing import TYPE_CHECKING, Any

from rich.console import Console
from textual._compositor import ChopsUpdate
from textual.binding import Binding
from textual.screen import Screen

from hexfront_engine.games.game import Game
from hexfront_engine.storage.saves_folder import Saves
from hexfront_tui import preferences, terminal
from hexfront_tui.textual_patches import FrugalUpdate
from hexfront_tui.themes import THEMES, theme_name
from hexfront_tui.typeahead import OrderlyApp

if TYPE_CHECKING:
    from rich.console import RenderableType
    from textual.command import Provider


def _palette() -> "type[Provider]":
    from hexfront_tui.palette import ActionProvider

    return ActionProvider


class Hexfront(OrderlyApp):
    TITLE = "Hexfront"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    # Without Textual's own commands, one of which writes a screenshot to the server's disk.
    COMMANDS = {_palette}
    BINDINGS = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, saves: Saves, game: Game | None = None, *, invited: bool = False) -> None:
        terminal_has = Console(force_terminal=True).color_system
        self._sixteen = bool(os.environ.get("NO_COLOR")) or terminal_has == "standard"
        super().__init__(ansi_color=self._sixteen)
        self.saves, self.invited = saves, invited
        saves.patience = 0
        if game:
            game.saves.patience = 0
        self.last_words = ""
        """Printed once the terminal is restored, if the app could not go on."""
        self._first_game = game
        # Invited players may all be on one account, and each has their own eyes.
        seat = game.viewer.seat if game and invited else None
        self._light_key = (
            "light" if not game or seat is None else f"light for {game.state.setup.names[seat]}"
        )
        self.animation_level = "none"
        for theme in THEMES:
            self.register_theme(theme)
        # Assigning the theme would have the style sheets parsed a second time.
        self.set_reactive(
            Hexfront.theme, theme_name(not preferences.recall(self._light_key), self._sixteen)
        )
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> Screen[Any]:
        """Quicker than pushing it onto an empty one."""
        screen = self._screen_for(self._first_game)
        # `switch_screen` expects every screen to have one.
        screen._push_result_callback(self, None)
        return screen

    def go_to(self, game: Game | None) -> None:
        """Open a game or, with None, the start screen."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.switch_screen(self._screen_for(game))

    def _screen_for(self, game: Game | None) -> Screen[Any]:
        # Imported here, so that only the screen that is wanted delays the start.
        if game:
            from hexfront_tui.screens.game.screen import GameScreen

            if not self.invited:  # That seat is the guest's, not the host account's.
                preferences.remember_seat(game.saves.path(game.name), game.viewer)
            return GameScreen(game)
        from hexfront_tui.screens.start.screen import StartScreen

        return StartScreen()

    def on_ready(self) -> None:
        terminal.settle_in()
        if not self.is_headless:
            self.set_interval(0.5, terminal.leave_if_hung_up)
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)

    def action_switch_theme(self) -> None:
        dark = not self.current_theme.dark
        self.theme = theme_name(dark, self._sixteen)
        preferences.remember(self._light_key, None if dark else True)

    def _display(self, screen: Screen[Any], renderable: "RenderableType | None") -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = FrugalUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)

    def panic(self, *renderables: "RenderableType") -> None:
        """Textual's way out when its input fails. Its own report would show the source."""
        with self.error_console.capture() as details:
            self.error_console.print(*renderables, no_wrap=False)
        if "UnicodeDecodeError" in details.get():
            self._give_up(
                "The terminal sent text that is not UTF-8, so Hexfront stopped. The game is saved."
            )
        else:
            self._give_up(terminal.crash_message(details.get()))

    def _fatal_error(self) -> None:
        """Textual's way out of an unhandled exception, for which it has no public hook."""
        error = getattr(self._exception, "error", self._exception)  # A worker's error is wrapped.
        self._give_up(terminal.crash_message("".join(traceback.format_exception(error))))

    def _give_up(self, last_words: str) -> None:
        self.last_words = self.last_words or last_words
        super().panic()
