"""The options and helpers that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.games.notice import Notice
from hexfront_engine.seats.viewer import TABLE, Viewer
from hexfront_engine.storage import output_file
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.saves_folder import COLLECTIONS, Saves
from hexfront_tui.cli import complain, saves_option

if TYPE_CHECKING:
    from hexfront_engine.games.game import Game

Command = TypeVar("Command", bound=Callable[..., Any])


def chosen_saves() -> Saves:
    return Saves(click.get_current_context().meta.get("saves"))


def _game_names(context: click.Context, _: click.Parameter, start: str) -> list[str]:
    saves = Saves(context.meta.get("saves"))
    try:
        names = saves.names()
    except HexfrontError:  # The command itself will say why.
        return []
    if context.info_name in ("recover", "versions"):
        names += [*saves.gone(), COLLECTIONS]
    return [name for name in names if name.casefold().startswith(start.casefold())]


def names_a_game(command: Command) -> Command:
    return click.argument("name", shell_complete=_game_names)(saves_option(command))


as_option = click.option("--as", "player", metavar="PLAYER", help="Take this player's seat.")
watch_option = click.option("--watch", is_flag=True, help="Only watch.")
reveal_option = click.option(
    "--reveal", is_flag=True, help="As the table, see what the seats have bought."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
force_option = click.option("--force", is_flag=True, help="Replace FILE if it is there.")
output_option = click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE",
    type=click.Path(readable=False, allow_dash=True),
    callback=lambda _context, _option, typed: None if typed in (None, "-") else Path(typed),
    help="Where to write. With -, to standard output.",
)
"""Gives the command a path, or None for standard output."""


def open_game(
    name: str,
    player: str | None = None,
    watch: bool = False,
    reveal: bool = False,
    *,
    invited: bool = False,
    game_id: str | None = None,
    on_screen: bool = False,
) -> "Game":
    """Open a game. Notices of displaced play go to standard error, unless it is `on_screen`."""
    # The commands for collections start sooner without this import.
    from hexfront_engine.games.game import Game  # noqa: PLC0415

    if [player is not None, watch, reveal].count(True) > 1:
        raise click.UsageError("Use only one of --as, --watch and --reveal.")
    game = Game(chosen_saves(), name, Viewer(watching=watch, reveal=reveal))
    # This is checked before the seat, since even the refusal of a name tells who plays.
    if game_id is not None and game.history.journal.id != game_id:
        raise Refused(
            f"This invitation is for another game that was called '{name}'. "
            "Ask the host for a new one."
        )
    if player is not None:
        # After a rename, the start of a name in an old invitation could fit somebody else.
        game.sit_as(player, whole_name=invited)
    if not on_screen:
        game.on_notice = lambda notice: _tell(notice, game.viewer)
        if game.notice:
            _tell(game.notice, game.viewer)
    return game


def tell_if_overwritten(collections: Collections) -> None:
    if version := collections.overwritten:
        _tell(Notice(COLLECTIONS, "overwritten", version.number), TABLE)


def _tell(notice: Notice, viewer: Viewer) -> None:
    if said := notice.told_to(viewer):
        complain(said)


def write_output(path: Path | None, raw: bytes, force: bool) -> None:
    """Write what a command made to wherever `output_option` says."""
    if path is None:
        click.echo(raw, nl=False)
        return
    try:
        output_file.write_output(path, raw, replace=force, wait=True)
    except output_file.AlreadyThere as refusal:
        raise Refused(f"{refusal} Add --force to replace it.") from None
    # A stream may be standard output itself, and the news must not end up in the data.
    click.echo(f"Wrote {path}", err=output_file.is_stream(path))
