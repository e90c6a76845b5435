"""How a rule says what happened."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

Kind = Literal["turn", "move", "battle", "overrun", "correction", "note"]


class LogLine(NamedTuple):
    """One sentence of the log, with players marked by `player_placeholder`."""

    kind: Kind
    text: str


LogLines = Iterator[LogLine]
