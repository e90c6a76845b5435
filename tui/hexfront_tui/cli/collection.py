"""The players' miniatures."""

import json
import sys
from pathlib import Path

import click

from hexfront_engine.collection import importers
from hexfront_engine.collection.editing import import_lists, totals
from hexfront_engine.collection.importers.tables import write_csv
from hexfront_engine.rules.setup import player_name
from hexfront_engine.storage.collections import Collections
from hexfront_tui import terminal
from hexfront_tui.cli import common, complain, saves_option
from hexfront_tui.cli.columns import columns


@click.group()
@saves_option
def collection() -> None:
    """Keep the miniatures that each player owns."""


def _collections() -> Collections:
    return Collections(common.chosen_saves())


@collection.command("import")
@click.argument("player")
@click.argument(
    "files",
    nargs=-1,
    required=True,
    metavar="FILE...",
    type=click.Path(path_type=Path, readable=False),
)
@saves_option
def import_files(player: str, files: tuple[Path, ...]) -> None:
    """Add figures and 'Mechs from files or folders.

    It reads CSV, TSV, XLSX, ODS, pasted lines, MegaMek .mtf and Skunk Werks .ssw.
    """
    player = player_name(player)
    terminal.settle_in()
    reading = importers.read_all(files, _show_progress)
    for refusal in reading.refusals:
        complain(refusal)
    if reading.lists:
        click.echo(import_lists(_collections(), player, reading.lists))
    sys.exit(int(bool(reading.refusals)))


def _show_progress(done: int, files: int) -> None:
    if files >= 100 and (done % 50 == 0 or done == files) and sys.stderr.isatty():
        click.echo(f"\rRead {done:,} of {files:,} files", nl=done == files, err=True)


@collection.command()
@click.argument("player")
@common.json_option
@saves_option
def show(player: str, as_json: bool) -> None:
    """Print a player's collection."""
    entries = list(_collections().of(player_name(player)))
    if as_json:
        click.echo(json.dumps([entry.model_dump() for entry in entries]))
        return
    rows: list[tuple[object, ...]] = [("Id", "Name", "Points", "Tons", "Copies", "Faction", "Type")]
    rows += [
        (e.id, e.name, e.points or "", e.tons or "", e.copies, e.faction, e.type) for e in entries
    ]
    click.echo("\n".join([*columns(rows if entries else []), f"{player} owns {totals(entries)}."]))


@collection.command()
@click.argument("player")
@common.output_option
@common.force_option
@saves_option
def export(player: str, output: Path, force: bool) -> None:
    """Write a player's collection as CSV."""
    common.write_output(output, write_csv(_collections().of(player_name(player))), force)


@collection.command()
@click.argument("player")
@click.argument("owner")
@saves_option
def share(player: str, owner: str) -> None:
    """Have PLAYER use OWNER's collection.

    Name the same player twice to give them their own back.
    """
    collections = _collections()
    collections.share(player_name(player), owner)
    click.echo(f"{player} uses {collections.owner(player)}'s collection.")
