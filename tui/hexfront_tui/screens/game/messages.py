"""What a pane asks of the screen that it is on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from hexfront_engine.rules.orders import Order
from hexfront_tui.widgets.prompts import Menu

Pick = TypeVar("Pick")


@dataclass
class Give(Message):
    order: Order | Sequence[Order]


@dataclass
class Finish(Message):
    """Have the player type the rest of an order."""

    start: str
    """The words so far, with players marked by `text.who`."""
    label: Content | str
    hint: str
    text: str = ""
    replace: bool = False


@dataclass
class Choose(Message):
    menu: Menu


class Shown(Message):
    """The cursor or the selection moved by mouse, so the footer may have changed."""


def giving(pane: Widget, order: Order) -> partial[bool]:
    """For a menu's choice that gives an order."""
    return partial(pane.post_message, Give(order))


def giving_for(pane: Widget, make: Callable[[Pick], Order]) -> Callable[[Pick], bool]:
    """For a menu whose choices each complete one kind of order, such as with a player."""
    return lambda pick: pane.post_message(Give(make(pick)))
