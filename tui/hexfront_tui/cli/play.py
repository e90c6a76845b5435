"""The commands that open a screen. Only these import Textual."""

import sys

import click

from hexfront_engine.games.game import Game
from hexfront_tui import event_loop, terminal
from hexfront_tui.cli import common, complain

host_option = click.option(
    "--host", metavar="ADDRESS", help="Where to serve phones. Otherwise on a private address."
)
port_option = click.option(
    "--port", type=click.IntRange(0, 65_535), metavar="N", help="Otherwise the game's last port."
)


@click.command()
@common.names_a_game
@common.as_option
@common.watch_option
@click.option("--invited", is_flag=True, help="Allow nothing but this seat, as an invitation does.")
@click.option(
    "--game", "game_id", metavar="ID", help="Open only the game that an invitation names."
)
@host_option
@port_option
def play(
    name: str,
    player: str | None,
    watch: bool,
    invited: bool,
    game_id: str | None,
    host: str | None,
    port: int | None,
) -> None:
    """Open a game."""
    if invited and player is None and not watch:
        raise click.UsageError("--invited needs --as or --watch.")
    game = common.open_game(name, player, watch, invited=invited, game_id=game_id, on_screen=True)
    open_screen(game, invited, host, port)


def open_screen(
    game: Game | None = None,
    invited: bool = False,
    host: str | None = None,
    port: int | None = None,
) -> None:
    terminal.require_terminal()
    terminal.recognise_full_colour()
    from hexfront_tui.app import Hexfront  # noqa: PLC0415

    app = Hexfront(common.chosen_saves(), game, invited=invited)
    app.serve_host, app.serve_port = host, port
    event_loop.run(app.run_async())
    if app.last_words:
        complain(app.last_words)
    sys.exit(1 if app.last_words else app.return_code)
