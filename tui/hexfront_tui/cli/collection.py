"""The players' miniatures."""

import json
import math
import sys
from pathlib import Path
from time import monotonic

import click

from hexfront_engine import system
from hexfront_engine.collection import editing, importers
from hexfront_engine.collection.export import write_csv
from hexfront_engine.collection.import_report import EXAMPLES, import_report
from hexfront_engine.collection.importers import headings
from hexfront_engine.collection.importers.listing import Choices
from hexfront_engine.errors import Malformed
from hexfront_engine.rules.player_names import player_name
from hexfront_engine.storage.collections import Collections
from hexfront_engine.text import sanitize
from hexfront_tui.cli import common, complain, saves_option
from hexfront_tui.cli.columns import columns
from hexfront_tui.cli.encoding import encoding_option


@click.group()
@saves_option
def collection() -> None:
    """Keep the miniatures that each player owns."""


def _collections() -> Collections:
    collections = Collections(common.chosen_saves())
    click.get_current_context().call_on_close(lambda: common.tell_if_overwritten(collections))
    return collections


def _chosen_columns(_: click.Context, __: click.Parameter, typed: list[str]) -> dict[str, str]:
    try:
        return headings.chosen_columns(typed)
    except Malformed as fault:
        raise click.BadParameter(sanitize(str(fault))) from fault


@collection.command("import")
@click.argument("player")
@click.argument(
    "files",
    nargs=-1,
    required=True,
    metavar="FILE...",
    type=click.Path(path_type=Path, readable=False),
)
@click.option(
    "--column",
    "chosen",
    multiple=True,
    metavar="FIELD=HEADING",
    callback=_chosen_columns,
    help="Take a field from this column, by its heading or number, or with FIELD= from none. "
    f"The fields are {', '.join(headings.FIELDS)}.",
)
@encoding_option
@click.option("--dry-run", is_flag=True, help="Only say what the import would do.")
@click.option("--full", is_flag=True, help="List every line, where many would be summed up.")
@saves_option
def import_files(
    player: str,
    files: tuple[Path, ...],
    chosen: dict[str, str],
    encoding: str | None,
    dry_run: bool,
    full: bool,
) -> None:
    """Add figures and 'Mechs from files or folders, and say what was left out.

    It reads CSV, TSV, XLSX, ODS, Markdown tables, lists with one miniature to a line,
    MegaMek's .mtf and Units.txt, and Skunk Werks' .ssw.
    """
    player = player_name(player)
    paths = system.with_wildcards_expanded(files)
    with _ProgressLine() as progress:
        listings = importers.read_paths(paths, Choices(chosen, encoding), progress)
    refusals = [listing.refusal for listing in listings if listing.refusal]
    if len(refusals) < len(listings):
        merging = editing.preview_import if dry_run else editing.import_listings
        merge = merging(_collections(), player, listings)
        for section in import_report(listings, merge, None if full else EXAMPLES):
            click.echo("\n  ".join([section.title, *section.lines]))
        click.echo(editing.summary(merge, done=not dry_run))
    for refusal in refusals:
        complain(refusal)
    sys.exit(int(bool(refusals)))


class _ProgressLine:
    """On a terminal, a percentage that shows once reading takes a while."""

    _PAUSE = 0.3

    def __enter__(self) -> "_ProgressLine":
        self._due = monotonic() + self._PAUSE if sys.stderr.isatty() else math.inf
        self._shown = ""
        return self

    def __call__(self, share: float) -> None:
        if monotonic() > self._due:
            self._due = monotonic() + self._PAUSE
            self._shown = f"Reading: {share:.0%}. ctrl+c cancels."
            click.echo(f"\r{self._shown}", nl=False, err=True)

    def __exit__(self, *_: object) -> None:
        if self._shown:
            click.echo(f"\r{' ' * len(self._shown)}\r", nl=False, err=True)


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
    click.echo(
        "\n".join([*columns(rows if entries else []), f"{player} owns {editing.totals(entries)}."])
    )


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
@saves_option
def undo(player: str) -> None:
    """Take back the latest change to a collection, or a whole import."""
    click.echo(_collections().undo(player_name(player)))


@collection.command()
@click.argument("player")
@saves_option
def redo(player: str) -> None:
    """Bring back what was undone in a collection."""
    click.echo(_collections().redo(player_name(player)))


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
