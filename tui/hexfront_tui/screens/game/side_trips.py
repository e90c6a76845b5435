"""From the game screen to the others. Each is imported when it is first wanted."""

from pathlib import Path
from typing import TYPE_CHECKING

from hexfront_engine.errors import Refused
from hexfront_tui.drawing.picture import map_as_text
from hexfront_tui.widgets.prompts import Menu, path_question, player_choices

if TYPE_CHECKING:
    from hexfront_tui.screens.game.screen import GameScreen


def history(screen: "GameScreen") -> None:
    from hexfront_tui.screens.history.screen import HistoryScreen

    screen.app.push_screen(HistoryScreen(screen.game))


def charts(screen: "GameScreen") -> None:
    from hexfront_tui.screens.history.charts import ChartsScreen

    screen.app.push_screen(ChartsScreen(screen.game.history))


def standings(screen: "GameScreen") -> None:
    from hexfront_tui.screens.game.standings import StandingsScreen

    async def pass_on(key: str | None) -> None:
        if key:
            await screen.action_press(key)

    if screen.minimap:
        screen.app.push_screen(StandingsScreen(screen), pass_on)


def collection(screen: "GameScreen") -> None:
    from hexfront_tui.screens.collection.screen import CollectionScreen

    game, setup = screen.game, screen.game.state.setup

    def edit(seat: int) -> None:
        screen.app.push_screen(CollectionScreen(setup.names[seat]))

    if game.viewer.watching:
        raise Refused("A watcher has no collection.")
    if game.viewer.seat is None:
        screen.offer(Menu("Whose collection?", player_choices(setup, setup.seats, edit)))
    else:
        edit(game.viewer.seat)


def report(screen: "GameScreen") -> None:
    from hexfront_engine.views.reports import render

    def write(path: Path) -> None:
        screen.write_file(
            path, render(screen.game.name, screen.game.history, path.suffix, map_as_text)
        )

    hint = "Name it .html for a page, or .md for a forum." + " .svg is the map alone." * bool(
        screen.minimap
    )
    screen.ask(path_question("Write a report to", hint, write, f"{screen.game.name}.html"))
