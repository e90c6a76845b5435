"""A game that is open in a client: it queues orders, follows the file and tells its listeners."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hexfront_engine.errors import Busy, Damaged, DiskTrouble, HexfrontError, Refused, TooNew
from hexfront_engine.games.game import Game
from hexfront_engine.games.game_view import GameView, SaveStatus
from hexfront_engine.games.order_processor import AnyOrder, Reply
from hexfront_engine.games.staleness import Seen
from hexfront_engine.games.write_queue import WriteQueue
from hexfront_engine.seats.visibility import Viewer

Listener = Callable[[GameView], object]

POLL_SECONDS = 0.1


class LiveGame:
    """It needs an asyncio loop, in which someone runs `follow`, and nothing of any client."""

    def __init__(self, game: Game) -> None:
        game.saves.patience = 0
        self.game = game
        self.view = GameView(game.name, game.history)
        """For the viewer who opened the game."""
        self._listeners: list[Listener] = []
        self._writes = WriteQueue(self._publish)
        self._failed = False
        self._trouble: str | None = None

    def view_for(self, viewer: Viewer) -> GameView:
        """For another viewer who plays through this one."""
        return replace(self.view, history=self.game.history_for(viewer), own_order=None)

    def add_listener(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def remove_listener(self, listener: Listener) -> None:
        self._listeners.remove(listener)

    def give(
        self, order: AnyOrder, seen: Seen, viewer: Viewer | None = None
    ) -> asyncio.Future[Reply]:
        """Done once the order is on the disk, and the listeners have been told."""
        return self._writes.submit(partial(self._give, order, seen, viewer))

    def reveal(self) -> None:
        """Show the table what the seats have bought, until this purchase ends."""
        if why_not := self.view.options.reveal.why_not:
            raise Refused(why_not)
        self.game.sit(self.game.viewer._replace(reveal=True))
        self._publish()

    async def follow(self) -> None:
        """Take in what other terminals write, until cancelled."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self.game.has_moved_on():
                self._catch_up()

    def _catch_up(self) -> None:
        try:
            self.game.catch_up()
        except HexfrontError as trouble:
            self._failed, self._trouble = True, str(trouble)
        else:
            self._failed, self._trouble = False, None
        self._publish()

    def _give(self, order: AnyOrder, seen: Seen, viewer: Viewer | None) -> Reply:
        try:
            reply = self.game.give(order, seen, viewer)
        except Busy:
            raise
        except HexfrontError as refusal:
            self._failed = isinstance(refusal, DiskTrouble | Damaged | TooNew)
            self._publish()  # Catching up may have brought news.
            raise
        self._failed, self._trouble = False, None
        self._publish(order if viewer is None else None)
        return reply

    def _publish(self, own_order: AnyOrder | None = None) -> None:
        game = self.game
        # The next battle has secrets of its own.
        if game.viewer.reveal and game.state.position.phase != "purchase":
            game.sit(game.viewer._replace(reveal=False))
        self.view = GameView(game.name, game.history, self._status(), self._trouble, own_order)
        for listener in list(self._listeners):
            listener(self.view)

    def _status(self) -> SaveStatus:
        if self._failed:
            return "failed"
        return "waiting" if self._writes else "saved"
