"""Printing the position and the history."""

import json
import shutil
from collections.abc import Iterator

import click

from hexfront_engine import system
from hexfront_engine.rules.new_game import starting_rules
from hexfront_engine.rules.setup import Setup
from hexfront_engine.views.history.history import History
from hexfront_engine.views.summaries.position_json import position_json
from hexfront_tui.cli import common
from hexfront_tui.cli.position_text import position_as_text


@click.command()
@common.names_a_game
@common.as_option
@common.watch_option
@common.reveal_option
@common.json_option
def show(name: str, player: str | None, watch: bool, reveal: bool, as_json: bool) -> None:
    """Print the position."""
    game = common.open_game(name, player, watch, reveal)
    if as_json:
        click.echo(json.dumps(position_json(game.state).model_dump()))
    else:
        click.echo(position_as_text(game.name, game.history, shutil.get_terminal_size().columns))


@click.command()
@common.names_a_game
@common.as_option
@common.watch_option
@common.reveal_option
@click.option("--orders", is_flag=True, help="Print the orders in force, which 'do -' replays.")
def log(name: str, player: str | None, watch: bool, reveal: bool, orders: bool) -> None:
    """Print the history."""
    history = common.open_game(name, player, watch, reveal).history
    lines = history.orders() if orders else _sentences(history)
    comments = [system.command_line(_options(history.setup.as_made))]
    if history.hidden:
        comments.append(
            "Hidden purchases and plans are left out. The table can see them with --reveal."
        )
    click.echo("\n".join([*(f"# {comment}" for comment in comments), *lines]))


def _options(setup: Setup) -> Iterator[str]:
    """Yield the options with which `hexfront new` makes the same game."""
    if setup.kind == "overrun":
        yield "--overrun"
    if setup.has_tables:
        yield "--together" if setup.together else "--event"
    yield from ("--players", ",".join(setup.names))
    if not setup.has_tables:
        yield from ("--first", setup.names[setup.first])
    if setup.tokens:
        yield from ("--tokens", str(setup.tokens))
    if setup.kind != "overrun":
        yield from (
            ("--rows", " / ".join(setup.rows))
            if setup.seed is None
            else ("--seed", str(setup.seed))
        )
    if setup.catan:
        yield "--catan"
    usual = starting_rules(setup.together).spelled()
    for key, value in setup.rules.spelled().items():
        if value != usual[key]:
            yield from ("--rule", f"{key}={value}")
    for seat, level in setup.computers.items():
        yield from ("--computer", f"{setup.names[seat]}={level}")


def _sentences(history: History) -> Iterator[str]:
    day = None
    for _, entry in history.told:
        if day != entry.when.date():
            day = entry.when.date()
            yield f"\n{day:%A %d %B %Y}"
        author = "table" if entry.by is None else history.setup.names[entry.by]
        for event in entry.says:
            sentence = click.style(history.now.say(event.text), bold=event.kind == "turn" or None)
            yield f"{click.style(f'{entry.when:%H:%M} [{author}]', dim=True)} {sentence}"
