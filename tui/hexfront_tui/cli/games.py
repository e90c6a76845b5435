"""Making, listing and recovering games."""

from pathlib import Path

import click

from hexfront_engine.errors import HexfrontError
from hexfront_engine.games import manage
from hexfront_engine.rules.board import files
from hexfront_engine.rules.new_game import new_campaign, new_overrun
from hexfront_engine.rules.orders.parser import find_player
from hexfront_engine.rules.setup import player_names
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.player_files import read_board
from hexfront_engine.text import count
from hexfront_engine.views import hints
from hexfront_tui.cli import common, complain, saves_option
from hexfront_tui.drawing.text import columns


@click.command()
@click.argument("name")
@click.option("--players", required=True, metavar="ANN,BO", help="Their names, in turn order.")
@click.option(
    "--first", metavar="PLAYER", help="Who starts, or opens the bidding. Otherwise drawn."
)
@click.option("--overrun", is_flag=True, help="Make a game of Overrun alone.")
@click.option(
    "--seed", type=int, metavar="N", help="The same seed deals the same board and first player."
)
@click.option(
    "--board",
    metavar="FILE",
    type=click.Path(path_type=Path, readable=False),
    help="Play on this board file.",
)
@click.option("--rows", metavar="ROWS", help="The rows of a board file, with / between them.")
@click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="KEY=VALUE",
    help="rounding=remainder, beaten=lost or last-stand=on.",
)
@saves_option
def new(
    name: str,
    players: str,
    first: str | None,
    overrun: bool,
    seed: int | None,
    board: Path | None,
    rows: str | None,
    rules: tuple[str, ...],
) -> None:
    """Make a game, without opening it."""
    if overrun and (board or rows or rules):
        raise click.UsageError("Overrun alone has no board and no house rules.")
    if board and rows:
        raise click.UsageError("Use only one of --board and --rows.")
    names = player_names(players.split(","))
    seat = None if first is None else find_player(first, names)
    seed = manage.fresh_seed() if seed is None else seed
    if overrun:
        setup = new_overrun(names, seed, first=seat)
    else:
        laid = read_board(board) if board else None
        if rows:
            laid = files.parse(rows.replace("/", "\n"))
        chosen = {key: value for key, _, value in (rule.partition("=") for rule in rules)}
        setup = new_campaign(names, seed, first=seat, board=laid, rules=chosen)
    saves = common.chosen_saves()
    state = common.open_game(name := manage.create(saves, name, setup)).state
    click.echo(f"Made '{name}' in {saves.folder}. {state.say(hints.what_now(state))}")


@click.command("list")
@saves_option
def list_games() -> None:
    """List the games, and name the folder they are in."""
    saves = common.chosen_saves()
    names = [*saves.names(), *saves.vanished()]
    click.echo(f"{count(len(names), 'game')} in {saves.folder}")
    rows = []
    for game in (manage.summary(saves, name) for name in names):
        players = ", ".join(game.state.setup.names) if game.state else ""
        played = f"{game.played:%Y-%m-%d %H:%M}" if game.played else ""
        status = f"{game.status}; try 'hexfront recover'" if game.recoverable else game.status
        rows.append((game.name, players, status, played))
    for line in columns(rows):
        click.echo(line)
    try:
        Collections(saves).players()
    except HexfrontError as trouble:
        complain(trouble)


@click.command()
@common.names_a_game
def recover(name: str) -> None:
    """Bring back the newest good backup of a damaged save.

    The damaged file is kept. For the players' collections, NAME is 'collections'.
    """
    click.echo(manage.recover(common.chosen_saves(), name))
