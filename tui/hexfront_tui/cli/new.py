"""Making a game."""

from pathlib import Path

import click

from hexfront_engine.games import manage
from hexfront_engine.rules.board import files
from hexfront_engine.rules.new_game import new_campaign, new_overrun
from hexfront_engine.rules.orders.parser import find_player
from hexfront_engine.rules.setup import player_names
from hexfront_engine.storage.player_files import read_board
from hexfront_engine.views import hints
from hexfront_tui.cli import common, saves_option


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
