"""What screens may know of the app. `app.py` knows the screens, so they cannot import that."""

from dataclasses import dataclass

from textual.message import Message

from hexfront_engine.games.game import Game
from hexfront_engine.games.write_queue import WriteQueue
from hexfront_engine.storage.saves_folder import Saves
from hexfront_tui.textual_patches import PatchedApp


@dataclass
class OpenGame(Message):
    game: Game
    news: str = ""
    """A message that the game screen shows until the first key."""


class OpenStartScreen(Message):
    pass


class SeatGone(Message):
    """The joining of the player in this seat was taken back."""


class BaseApp(PatchedApp):
    def __init__(self, saves: Saves, *, invited: bool, ansi_color: bool) -> None:
        super().__init__(ansi_color=ansi_color)
        saves.patience = 0
        self.saves = saves
        self.invited = invited
        """The player came in by an invitation, and may reach nothing beyond that seat."""
        self.writes = WriteQueue()
        """The queue for changes to the saves folder and to collections. A live game has its own."""
