"""The `report` command."""

from pathlib import Path

import click

from hexfront_engine.storage.output_file import is_stream
from hexfront_tui.cli import common
from hexfront_tui.drawing.text_map import map_as_text


@click.command()
@common.names_a_game
@common.output_option
@click.option("--last-evening", is_flag=True, help="Only that, as .md short enough for a chat.")
@common.force_option
def report(name: str, output: Path | None, last_evening: bool, force: bool) -> None:
    """Write the story as .html or .md, or the map as .svg."""
    from hexfront_engine.views.reports import render  # noqa: PLC0415

    suffix = output.suffix if output else ""
    if not suffix and (output is None or is_stream(output)):
        if not last_evening:
            raise click.UsageError(
                "A report's kind comes from its file's name: .html, .md or .svg. "
                "Only --last-evening, which is always Markdown, can do without one."
            )
        suffix = ".md"
    game = common.open_game(name)
    written = render(game.name, game.history, suffix, map_as_text, last_evening=last_evening)
    common.write_output(output, written, force)
