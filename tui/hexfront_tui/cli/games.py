"""Listing games."""

import click

from hexfront_engine.errors import HexfrontError
from hexfront_engine.games import manage, versions
from hexfront_engine.seats.viewer import TABLE
from hexfront_engine.storage.collections import Collections
from hexfront_engine.text import count, listed, sanitize
from hexfront_tui.cli import common, complain, saves_option
from hexfront_tui.cli.columns import columns


@click.command("list")
@saves_option
def list_games() -> None:
    """List the games, and name the folder they are in."""
    saves = common.chosen_saves()
    names = [*saves.names(), *saves.vanished()]
    click.echo(f"{count(len(names), 'game')} in {saves.folder}")
    rows = []
    for game in (manage.summary(saves, name) for name in names):
        if game.notice:
            complain(game.notice.told_to(TABLE))
        players = ", ".join(game.state.setup.names) if game.state else ""
        played = f"{game.played:%Y-%m-%d %H:%M}" if game.played else ""
        status = f"{game.status}; try 'hexfront recover'" if game.recoverable else game.status
        rows.append((game.name, players, status, played))
    for line in columns(rows):
        click.echo(line)
    if deleted := versions.deleted_names(saves):
        click.echo(sanitize(f"Deleted, and kept for 'hexfront recover': {listed(deleted)}"))
    collections = Collections(saves)
    try:
        collections.players()
    except HexfrontError as trouble:
        complain(trouble)
    common.tell_if_overwritten(collections)
