"""The Textual app: its themes, which screen comes next, and what it says when something breaks."""

import os
from collections.abc import Mapping
from typing import Any

from rich.console import Console
from textual import actions, on
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.games.game import Game
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.seats.permissions import SEAT_GONE
from hexfront_engine.storage.saves_folder import Saves
from hexfront_tui import event_loop, preferences, terminal
from hexfront_tui.base_app import (
    BaseApp,
    OpenGame,
    OpenStartScreen,
    SeatGone,
)
from hexfront_tui.bindings import ExplainsActions, listed_bindings
from hexfront_tui.palette import BindingsProvider
from hexfront_tui.screens.base_screen import BaseScreen
from hexfront_tui.screens.game.screen import GameScreen
from hexfront_tui.screens.help import HelpScreen
from hexfront_tui.screens.phones import OpenPhones
from hexfront_tui.themes import THEMES, theme_name
from hexfront_tui.widgets.prompts import leave_all_the_same


class Hexfront(BaseApp):
    TITLE = "Hexfront"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    # Without Textual's own commands, one of which writes a screenshot to the server's disk.
    COMMANDS = {BindingsProvider}
    BINDINGS = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, saves: Saves, game: Game | None = None, *, invited: bool = False) -> None:
        terminal_has = Console(force_terminal=True).color_system
        self._sixteen = bool(os.environ.get("NO_COLOR")) or terminal_has == "standard"
        super().__init__(saves, invited=invited, ansi_color=self._sixteen)
        self.last_words = ""
        """Why the app could not go on. It is printed once the terminal is restored."""
        self.serve_host: str | None = None
        self.serve_port: int | None = None
        self._first_game = game
        self._light_key = "light"
        # Invited players may all be on one account, and each has their own eyes.
        if game and invited and game.viewer.seat is not None:
            self._light_key = f"light for {game.state.setup.names[game.viewer.seat]}"
        self.animation_level = "none"
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = theme_name(not preferences.recall(self._light_key), self._sixteen)
        # The style sheets use the theme's own variables, and are parsed before it is applied.
        self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        game = self._first_game
        self.push_screen(self._game_screen(game) if game else self._start_screen())

    def on_ready(self) -> None:
        terminal.settle_in()
        if not self.is_headless:
            self.set_interval(0.5, terminal.leave_if_hung_up)
            event_loop.on_terminate(self.exit)

    @on(OpenGame)
    def open_game(self, message: OpenGame) -> None:
        self._replace_screens(self._game_screen(message.game, message.news))

    @on(OpenStartScreen)
    def open_start_screen(self) -> None:
        self._replace_screens(self._start_screen())

    @on(SeatGone)
    def leave_the_seat(self) -> None:
        self.last_words = SEAT_GONE
        self.exit()

    async def action_quit(self) -> None:
        """Quit from any screen, asking first if an order is unsaved, unless pressed twice."""
        game, screen = self.screen_stack[1], self.screen
        unsaved = game.view.quit_warning if isinstance(game, GameScreen) else None
        if unsaved and isinstance(screen, BaseScreen) and not screen.status_bar.menu:
            screen.offer(leave_all_the_same(unsaved, self.exit))
        else:
            self.exit()

    @on(OpenPhones)
    def open_phones(self, message: OpenPhones) -> None:
        from hexfront_tui.screens.phones.screen import show_phones  # noqa: PLC0415

        with message.screen.refusals_shown():
            show_phones(message.screen, self.serve_host, self.serve_port)

    async def run_action(
        self,
        action: "str | actions.ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Run an action, and say why if it is refused or `check_action` has disabled it."""
        screen = self.screen
        if not isinstance(screen, BaseScreen) or screen.status_bar.is_asking:
            return await super().run_action(action, default_namespace, namespaces)
        target, name, parameters = actions.parse(action) if isinstance(action, str) else action
        node = {"screen": screen, "app": self}.get(target, default_namespace)
        if name not in ("more_keys", "simulate_key"):
            screen.refused_action = None
            screen.status_bar.message, screen.status_bar.keys.page = None, 0
        try:
            if isinstance(node, ExplainsActions) and node.check_action(name, parameters) is None:
                screen.refused_action = node, name
                raise Refused(node.why_not(name) or "That cannot be done just now.")
            return await super().run_action(action, default_namespace, namespaces)
        except HexfrontError as refusal:
            screen.refuse(refusal)
            return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Only quitting and the footer's clicks interrupt a question."""
        is_asking = isinstance(self.screen, BaseScreen) and self.screen.status_bar.is_asking
        return not is_asking or action in ("quit", "simulate_key")

    def action_help(self) -> None:
        if isinstance(screen := self.screen, BaseScreen):
            self.push_screen(HelpScreen(screen.rule(), listed_bindings(screen)))

    def action_toggle_dark(self) -> None:
        dark = not self.current_theme.dark
        self.theme = theme_name(dark, self._sixteen)
        preferences.remember(self._light_key, None if dark else True)

    def crash_report(self, details: str) -> None:
        if self.last_words:
            return
        if "UnicodeDecodeError" in details:  # Textual hands over only its rendered traceback.
            self.last_words = (
                "The terminal sent text that is not UTF-8, so Hexfront stopped. The game is saved."
            )
        else:
            self.last_words = terminal.crash_message(details)

    def _replace_screens(self, screen: Screen[Any]) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_screen(screen)

    def _game_screen(self, game: Game, news: str = "") -> Screen[Any]:
        if not self.invited:  # That seat is the guest's, not the host account's.
            preferences.remember_seat(game.saves.path(game.name), game.viewer)
        return GameScreen(LiveGame(game), news)

    def _start_screen(self) -> Screen[Any]:
        from hexfront_tui.screens.start.screen import StartScreen  # noqa: PLC0415

        return StartScreen()
