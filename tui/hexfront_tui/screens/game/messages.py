"""What the panes ask of the game screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.message import Message

from hexfront_engine.rules.orders import Order


@dataclass
class Give(Message):
    order: Order | Sequence[Order]


@dataclass
class GiveInTurn(Message):
    """Give orders one by one, each its own step for undo. A refusal stops the rest."""

    orders: Sequence[Order]


@dataclass
class AskForRest(Message):
    """Have the player type the rest of an order."""

    start: str
    """The words so far, with players marked by `player_placeholder`."""
    label: str
    """The prompt's label, with players marked in the same way."""
    hint: str
    text: str = ""
    replace: bool = False
    between_lines: str | None = None
    hint_first: bool = False
    """Keep the hint up, and not a preview, until the text has been changed."""


@dataclass
class OpenCatalogue(Message):
    seat: int
    to_fill: bool


@dataclass
class LookAt(Message):
    """Select one of a round's fights, by its id, or none."""

    fight: int | None


class Reveal(Message):
    pass


class ChosenByMouse(Message):
    """The mouse moved the cursor or the selection, which ends a message as a key does."""
