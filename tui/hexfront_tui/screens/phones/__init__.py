"""Letting phones in: the list of seats, their codes, and the server behind them."""

from dataclasses import dataclass
from typing import Any

from textual.message import Message

from hexfront_tui.screens.live_screen import LiveScreen


@dataclass
class OpenPhones(Message):
    """Serve a screen's game until that screen closes, and list the seats."""

    screen: LiveScreen[Any]
