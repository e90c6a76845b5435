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
    """Each is its own step, and a refusal stops the rest."""

    orders: Sequence[Order]


@dataclass
class AskForRest(Message):
    """Have the player type the rest of an order."""

    start: str
    """The words so far, with players marked by `player_placeholder`."""
    label: str
    """Likewise marked."""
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
