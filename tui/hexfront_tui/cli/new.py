"""Making a game."""

from pathlib import Path

import click

from hexfront_engine import limits
from hexfront_engine.games import manage
from hexfront_engine.rules import house_rules
from hexfront_engine.rules.board import files
from hexfront_engine.rules.new_game import new_campaign, new_event, new_overrun
from hexfront_engine.rules.orders.parser import find_player, level
from hexfront_engine.rules.player_names import player_names
from hexfront_engine.rules.position import Level
from hexfront_engine.storage.player_files import read_board
from hexfront_engine.views.guidance import hints
from hexfront_tui.cli import common, saves_option


@click.command()
@click.argument("name")
@click.option("--players", required=True, metavar="ANN,BO", help="Their names, in turn order.")
@click.option(
    "--first", metavar="PLAYER", help="Who starts, or opens the bidding. Otherwise drawn."
)
@click.option("--together", is_flag=True, help="Have everyone move at once, and fight at once.")
@click.option("--overrun", is_flag=True, help="Make a game of Overrun alone.")
@click.option("--event", is_flag=True, help="Make an Overrun tournament, for 3 to 32 players.")
@click.option("--tokens", type=int, default=0, metavar="N", help="What each player starts with.")
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help="The same seed gives the same board, first player and pairings.",
)
@click.option(
    "--board",
    metavar="FILE",
    type=click.Path(path_type=Path, readable=False),
    help="Play on this board file.",
)
@click.option("--catan", is_flag=True, help="Deal the chips of one Catan box, for 2 or 3 players.")
@click.option("--rows", metavar="ROWS", help="The rows of a board file, with / between them.")
@click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="KEY=VALUE",
    help=" ".join(f"{key}: {house_rules.allowed(key)}." for key in house_rules.KEYS),
)
@click.option(
    "--computer",
    "computers",
    multiple=True,
    metavar="PLAYER=LEVEL",
    help="Have the computer play for someone, as guard, easy or hard.",
)
@saves_option
def new(
    name: str,
    players: str,
    first: str | None,
    together: bool,
    overrun: bool,
    event: bool,
    tokens: int,
    seed: int | None,
    board: Path | None,
    catan: bool,
    rows: str | None,
    rules: tuple[str, ...],
    computers: tuple[str, ...],
) -> None:
    """Make a game, without opening it."""
    if together + overrun + event > 1:
        raise click.UsageError("Use only one of --together, --overrun and --event.")
    if event and (board or catan or rows or tokens or computers or first):
        raise click.UsageError("An event has no board, no first player and no computer player.")
    if overrun and (board or catan or rows or rules or tokens or computers):
        raise click.UsageError("Overrun alone has no board, no house rules and no computer player.")
    if len([source for source in (board, catan, rows) if source]) > 1:
        raise click.UsageError("Use only one of --board, --catan and --rows.")
    sizes = (limits.MIN_ENTRANTS, limits.MAX_ENTRANTS) if event else ()
    names = player_names(players.split(","), *sizes)
    chosen = {key: value for key, _, value in (rule.partition("=") for rule in rules)}
    seat = None if first is None else find_player(first, names)
    seed = manage.fresh_seed() if seed is None else seed
    if overrun:
        setup = new_overrun(names, seed, first=seat)
    elif event:
        setup = new_event(names, seed, chosen)
    else:
        laid = read_board(board) if board else None
        if rows:
            laid = files.parse(rows.replace("/", "\n"))
        setup = new_campaign(
            names,
            seed,
            first=seat,
            board=laid,
            catan=catan,
            together=together,
            tokens=tokens,
            rules=chosen,
            computers=_levels(computers, names),
        )
    saves = common.chosen_saves()
    state = common.open_game(name := manage.create(saves, name, setup)).state
    click.echo(f"Made '{name}' in {saves.folder}. {state.say(hints.what_now(state))}")


def _levels(computers: tuple[str, ...], names: list[str]) -> dict[int, Level]:
    levels = {}
    for option in computers:
        player, _, word = option.rpartition("=")
        if not player:
            raise click.UsageError("Write it as --computer PLAYER=LEVEL, such as Bo=easy.")
        seat = find_player(player, names)
        if chosen := level(word):
            levels[seat] = chosen
    return levels
