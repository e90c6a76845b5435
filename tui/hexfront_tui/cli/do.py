"""Giving orders from a shell or a script."""

import io
import json
import re
import sys
from collections.abc import Iterator, Sequence
from typing import cast

import click

from hexfront_engine import limits
from hexfront_engine.errors import HexfrontError, Malformed
from hexfront_engine.games.game import Game
from hexfront_engine.rules.orders import As, Order
from hexfront_engine.rules.orders.grammar import FORMS
from hexfront_engine.rules.orders.parser import parse
from hexfront_engine.text_files import encoding_label, encoding_of
from hexfront_engine.views.summaries.position_json import position_json
from hexfront_tui import terminal
from hexfront_tui.cli import common, complain
from hexfront_tui.cli.encoding import encoding_option

_LONGEST = 16 * limits.ORDER_LINE
_FIRST_LOOK = 1_000_000
"""The most bytes of standard input that are examined to detect its encoding."""
_COMMENT = re.compile(r"\s#")
_MOST_MARKS = 4
"""A player's name may have a # too, so the comment need not start at the first."""


@click.command()
@common.names_a_game
@click.argument("orders", nargs=-1, required=True, metavar="ORDER...")
@common.as_option
@common.reveal_option
@click.option("--keep-going", is_flag=True, help="Go on after a refused order.")
@encoding_option
@common.json_option
def do(
    name: str,
    orders: tuple[str, ...],
    player: str | None,
    reveal: bool,
    keep_going: bool,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Give orders: one an argument, or one a line of standard input for -.

    \b
    hexfront do war "move C1 C2 3" next
    """
    game = common.open_game(name, player, reveal=reveal)
    terminal.settle_in()
    seen, refused = None, False
    for line in _lines(orders, encoding, game):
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


def _lines(arguments: tuple[str, ...], encoding: str | None, game: Game) -> Iterator[str]:
    piped = (_without_comment(line, game.state.setup.names) for line in _standard_input(encoding))
    for argument in arguments:
        for line in piped if argument == "-" else [argument]:
            if line.strip() and not line.lstrip().startswith("#"):
                yield line


def _standard_input(encoding: str | None) -> Iterator[str]:
    """Yield each line as it comes, since a script may wait for the answer before its next."""
    if not sys.stdin:
        return
    unbuffered = cast(io.RawIOBase, getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))
    piped = io.BufferedReader(unbuffered, _FIRST_LOOK)
    encoding = encoding or encoding_of(piped.peek())
    # Bytes that do not fit come through as characters that the parser refuses.
    stream = io.TextIOWrapper(
        piped, "utf-8" if encoding == "ascii" else encoding, "surrogateescape"
    )
    try:
        while line := stream.readline(_LONGEST):
            yield line.removeprefix("\ufeff")
            while len(line) == _LONGEST and not line.endswith("\n"):  # The rest is no order.
                line = stream.readline(_LONGEST)
    except UnicodeError as error:
        raise Malformed(f"The orders are not text in {encoding_label(encoding)}.") from error


def _without_comment(line: str, players: Sequence[str]) -> str:
    """Strip a comment that follows an order. In a name or a note, # is ordinary text."""
    starts = [mark.start() for mark in _COMMENT.finditer(line[: limits.ORDER_LINE])]
    if not starts or _parsed(line, players):
        return line
    for start in starts[:_MOST_MARKS]:
        if order := _parsed(line[:start], players):
            inner = order.order if isinstance(order, As) else order
            takes_text = {"name", "text"}.intersection(FORMS[inner.verb].parts)
            return line if takes_text else line[:start]
    return line


def _parsed(line: str, players: Sequence[str]) -> Order | None:
    try:
        return parse(line, players)
    except HexfrontError:
        return None
