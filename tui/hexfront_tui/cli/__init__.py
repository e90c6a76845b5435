"""The commands. Only those that open a screen import Textual."""

from pathlib import Path

import click

from hexfront_engine.text import sanitize


def complain(message: object) -> None:
    """Print a message on standard error, with any control characters made harmless."""
    click.echo(sanitize(str(message)), err=True)


def _remember_saves_folder(context: click.Context, _: click.Parameter, folder: Path | None) -> None:
    if folder:
        context.meta["saves"] = folder


saves_option = click.option(
    "--saves",
    type=click.Path(path_type=Path, file_okay=False, readable=False),
    metavar="DIR",
    callback=_remember_saves_folder,
    expose_value=False,
    is_eager=True,
    help="The saves folder. Otherwise $HEXFRONT_SAVES, a checkout's saves/, or your data folder.",
)
