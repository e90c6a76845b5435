"""The `hexfront` command. Each subcommand's module is imported only when it is used."""

import sys
from importlib import import_module
from traceback import format_exc
from typing import Any

import click

from hexfront_engine import system
from hexfront_engine.errors import HexfrontError
from hexfront_tui.cli import complain, saves_option
from hexfront_tui.terminal import crash_message

_COMMANDS = {
    "play": "play.play",
    "new": "new.new",
    "do": "do.do",
    "show": "views.show",
    "log": "views.log",
    "list": "games.list_games",
    "report": "report.report",
    "versions": "versions.list_versions",
    "recover": "versions.recover",
    "serve": "serve.serve",
    "phones": "serve.phones",
    "collection": "collection.collection",
    "invite": "invite.invite",
    "completion": "completion.completion",
}
# A save that cannot be written is a HexfrontError, and names its file.
_OUTPUT_IS_FULL = (
    "Cannot write the output: the disk is full, or a quota was reached. "
    "What the command changed before that is saved."
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, _, function = _COMMANDS[cmd_name].partition(".")
        command: click.Command = getattr(import_module(f"hexfront_tui.cli.{module}"), function)
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Turn whatever click does not handle into one plain message, for `--help` too."""
        try:
            return super().main(*args, **kwargs)
        except HexfrontError as error:
            complain(error)
        except Exception as error:
            if system.is_full_disk(error):
                complain(_OUTPUT_IS_FULL)
            elif not system.is_broken_pipe(error):
                complain(crash_message(format_exc()))
        sys.exit(1)


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@saves_option
@click.version_option(package_name="hexfront", message="hexfront %(version)s")
@click.pass_context
def hexfront(context: click.Context) -> None:
    """Keep the books of a hex-map MechWarrior campaign, or of Overrun.

    With no command, open the start screen.
    """
    if not context.invoked_subcommand:
        from hexfront_tui.cli.play import open_screen  # noqa: PLC0415

        open_screen()
