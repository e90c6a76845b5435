"""Everything that a client draws of a game, at one moment and for one viewer."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from hexfront_engine.games.notice import Notice
from hexfront_engine.games.order_processor import AnyOrder
from hexfront_engine.games.staleness import ClientVersion, client_version
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.text import count
from hexfront_engine.views.history.history import History
from hexfront_engine.views.options import Options

SaveStatus = Literal["saved", "waiting", "failed"]


@dataclass(frozen=True, eq=False)
class GameView:
    name: str
    history: History
    save_status: SaveStatus = "saved"
    trouble: str | None = None
    """What is wrong with the save itself, for as long as it is."""
    own_order: AnyOrder | None = None
    """The order that led here, if this viewer gave it through this live game."""
    displaced: Notice | None = None
    """The latest play that was displaced or played over, until the viewer moves on."""
    waiting: int = 0
    """How many orders wait for the lock."""
    unsaved: tuple[AnyOrder, ...] = ()
    """The viewer's orders that could not be saved, oldest first, to give again or to discard."""

    @property
    def quit_warning(self) -> str | None:
        """What leaving now would lose."""
        if orders := self.waiting + len(self.unsaved):
            return f"{count(orders, 'order has', 'orders have')} not been saved."
        return None

    @property
    def state(self) -> GameState:
        """The position, without what is hidden from the viewer."""
        return self.history.now

    @property
    def viewer(self) -> Viewer:
        return self.history.viewer

    @cached_property
    def options(self) -> Options:
        return Options(self.history)

    @cached_property
    def seen(self) -> ClientVersion:
        return client_version(self.history, on_screen=True)
