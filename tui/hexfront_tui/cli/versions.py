"""Listing the kept versions of a game or of the collections, and bringing one back."""

import json

import click

from hexfront_engine.games import versions
from hexfront_engine.storage.recover_command import recover_command
from hexfront_engine.text import count, sanitize
from hexfront_tui.cli import common
from hexfront_tui.cli.columns import columns


@click.command("versions")
@common.names_a_game
@common.json_option
def list_versions(name: str, as_json: bool) -> None:
    """List the other versions that are kept of a game.

    For the players' collections, NAME is 'collections'.
    """
    saves = common.chosen_saves()
    name = versions.find(saves, name)
    rows = versions.listing(saves, name)
    if as_json:
        click.echo(json.dumps([_as_json(row) for row in rows]))
        return
    click.echo(f"{count(len(rows), 'other version')} of '{name}'")
    cells = [(str(r.number), f"{r.when:%Y-%m-%d %H:%M:%S}", r.reason, r.stood) for r in rows]
    for line in columns(cells):
        click.echo(sanitize(line))
    if rows:
        click.echo(f"To bring one back, keeping the present one: {recover_command(name, 'N')}")


def _as_json(row: versions.Listed) -> dict[str, object]:
    return {
        "number": row.number,
        "when": row.when.astimezone().isoformat(timespec="seconds"),
        "why": row.why,
        "reason": row.reason,
        "stood": row.stood,
        "readable": row.is_good,
    }


@click.command()
@common.names_a_game
@click.argument("number", type=int, required=False, metavar="[N]")
def recover(name: str, number: int | None) -> None:
    """Bring back version N or, for a damaged save, the newest good one.

    The file that it replaces is kept. For the players' collections, NAME is 'collections'.
    """
    click.echo(sanitize(versions.recover(common.chosen_saves(), name, number)))
