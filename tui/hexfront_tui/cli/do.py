"""Giving orders from a shell or a script."""

import io
import json
import sys
from collections.abc import Iterator

import click

from hexfront_engine import limits
from hexfront_engine.errors import HexfrontError, Malformed
from hexfront_engine.rules.orders.grammar import FORMS
from hexfront_engine.views.position_json import position_json
from hexfront_tui import terminal
from hexfront_tui.cli import common, complain

_LONGEST = 16 * limits.ORDER_LINE


@click.command()
@common.names_a_game
@click.argument("orders", nargs=-1, required=True, metavar="ORDER...")
@common.as_option
@common.reveal_option
@click.option("--keep-going", is_flag=True, help="Go on after a refused order.")
@common.json_option
def do(
    name: str,
    orders: tuple[str, ...],
    player: str | None,
    reveal: bool,
    keep_going: bool,
    as_json: bool,
) -> None:
    """Give orders: one an argument, or one a line of standard input for -.

    \b
    hexfront do war "move C1 C2 3" next
    """
    game = common.open_game(name, player, reveal=reveal)
    terminal.settle_in()
    seen, refused = None, False
    for line in _lines(orders):
        try:
            reply = game.give(line, seen)
        except HexfrontError as refusal:
            refused = True
            complain(refusal)
            if isinstance(refusal, Malformed) and line in FORMS and len(orders) > 1:
                complain("Put each whole order in quotes.")
            if as_json:
                click.echo(json.dumps({"ok": False, "error": str(refusal)}))
            if not keep_going:
                break
        else:
            says, warnings = ([game.state.say(text) for text in texts] for texts in reply[:2])
            for warning in warnings:
                complain(f"Warning: {warning}")
            answer = {"ok": True, "says": says, "warnings": warnings}
            click.echo(
                json.dumps(answer | {"position": position_json(game.state).model_dump()})
                if as_json
                else "\n".join(says)
            )
        # A script's next undo means the position that it was last told of.
        seen = game.seen
    sys.exit(int(refused))


def _lines(arguments: tuple[str, ...]) -> Iterator[str]:
    piped = _standard_input()
    for argument in arguments:
        for line in piped if argument == "-" else [argument]:
            if line.strip() and not line.lstrip().startswith("#"):
                yield line


def _standard_input() -> Iterator[str]:
    # Bytes that are not UTF-8 come through as characters that the parser refuses.
    stream = io.TextIOWrapper(
        sys.stdin.buffer if sys.stdin else io.BytesIO(), "utf-8-sig", "surrogateescape"
    )
    while line := stream.readline(_LONGEST):
        yield line
        while len(line) == _LONGEST and not line.endswith("\n"):  # The rest is no order of its own.
            line = stream.readline(_LONGEST)
