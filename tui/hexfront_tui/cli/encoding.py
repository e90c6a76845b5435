"""The option that names the encoding of a player's text."""

import click

from hexfront_engine.errors import Malformed
from hexfront_engine.text import sanitize
from hexfront_engine.text_files import named_encoding


def _known(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    try:
        return None if name is None else named_encoding(name)
    except Malformed as fault:
        raise click.BadParameter(sanitize(str(fault))) from fault


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_known,
    help="The text's encoding, such as cp1250, where it is not told right by itself.",
)
