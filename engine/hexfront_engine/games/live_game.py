"""A game that is open in a client: it queues orders, follows the file and tells its listeners."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hexfront_engine.errors import (
    Busy,
    Damaged,
    DiskTrouble,
    HexfrontError,
    Missing,
    Refused,
    TooNew,
)
from hexfront_engine.games.game import Game
from hexfront_engine.games.game_view import GameView, SaveStatus
from hexfront_engine.games.order_processor import AnyOrder, Reply
from hexfront_engine.games.staleness import ClientVersion
from hexfront_engine.games.write_queue import WriteQueue
from hexfront_engine.seats import visibility
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.views.history.history import History

Listener = Callable[[GameView], object]

POLL_SECONDS = 0.1

_CANNOT_SAVE = Busy | DiskTrouble | Damaged | TooNew


class _Unsaved(NamedTuple):
    order: AnyOrder
    seen: ClientVersion


class LiveGame:
    """An open game for any client. It needs an asyncio loop in which `follow` is running."""

    def __init__(self, game: Game) -> None:
        game.saves.patience = 0
        self.game = game
        self.view = GameView(game.name, game.history, displaced=game.notice)
        """The current view for the viewer who opened the game."""
        self._listeners: list[Listener] = []
        self._writes = WriteQueue(self._publish)
        self._unsaved: list[_Unsaved] = []
        self._failed = False
        self._trouble: str | None = None
        self.is_gone = False
        """The save was renamed, deleted or replaced by another game."""
        self._revealed = self._secrets()

    def view_for(self, viewer: Viewer) -> GameView:
        """Return the view for another viewer who plays through this game, such as a phone."""
        return replace(self.view, history=self.game.history_for(viewer), own_order=None, unsaved=())

    def add_listener(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def remove_listener(self, listener: Listener) -> None:
        self._listeners.remove(listener)

    def give(
        self,
        order: AnyOrder,
        seen: ClientVersion,
        viewer: Viewer | None = None,
        order_id: str | None = None,
    ) -> asyncio.Future[Reply]:
        """Queue an order. The future is done once it is saved and the listeners are told."""
        write = partial(self.game.give, order, seen, viewer, order_id)
        if viewer is not None:
            return self._writes.submit(partial(self._write, write), viewer.seat)
        given = self._writes.submit(partial(self._write, write, order))
        if given.done():
            self._hold_if_unsaved(_Unsaved(order, seen), given)
        else:
            given.add_done_callback(partial(self._hold_if_unsaved, _Unsaved(order, seen)))
        return given

    def give_again(self) -> list[asyncio.Future[Reply]]:
        """Retry the unsaved orders, each against the position for which it was meant."""
        orders, self._unsaved = self._unsaved, []
        given = [self.give(order, seen) for order, seen in orders]
        self._publish()
        return given

    def discard_unsaved(self) -> None:
        self._unsaved = []
        self._publish()

    def go_back(self, history: History, point: int) -> asyncio.Future[Reply]:
        """Undo everything after a point of this history. Only the table can."""
        return self._writes.submit(partial(self._write, partial(self.game.go_back, history, point)))

    def reveal(self) -> None:
        """Show the table what the seats have bought or planned, until there are new secrets."""
        self.view.options.reveal.require()
        self._revealed = self._secrets()
        self.game.sit(self.game.viewer._replace(reveal=True))
        self._publish()

    def look_at(self, fight: int | None) -> None:
        """Show another of the fights, where several can be open."""
        self.game.sit(self.game.viewer._replace(looks_at=fight))
        self._publish()

    def _secrets(self) -> set[tuple[int | None, int]]:
        return {(each.fight, each.round) for each in visibility.secrets(self.game.state)}

    async def follow(self) -> None:
        """Take in what other terminals write, until cancelled."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            self.catch_up()

    def catch_up(self) -> None:
        """Take in what another terminal wrote. If none did, it costs one `stat`."""
        if not self.game.has_moved_on():
            return
        before = self.game.history, self.game.notice, self._failed, self._trouble
        try:
            self.game.catch_up()
        except HexfrontError as trouble:
            self._failed, self._trouble = True, str(trouble)
            self.is_gone = isinstance(trouble, Missing)
        else:
            self._failed, self._trouble, self.is_gone = False, None, False
        if before != (self.game.history, self.game.notice, self._failed, self._trouble):
            self._publish()

    def _write(self, write: Callable[[], Reply], own_order: AnyOrder | None = None) -> Reply:
        notice = self.game.notice
        try:
            reply = write()
        except Busy:
            raise
        except HexfrontError as refusal:
            self._failed = isinstance(refusal, _CANNOT_SAVE)
            if isinstance(refusal, Refused):  # The save was read, so it is good again.
                self._trouble = None
            self._publish()  # Catching up may have brought news.
            raise
        self._failed, self._trouble = False, None
        if own_order is not None:
            if self.game.notice is notice:  # The viewer has seen it, and plays on.
                self.game.notice = None
            typed_again = (unsaved for unsaved in self._unsaved if unsaved.order == own_order)
            if unsaved := next(typed_again, None):
                self._unsaved.remove(unsaved)
        self._publish(own_order)
        return reply

    def _hold_if_unsaved(self, order: _Unsaved, given: asyncio.Future[Reply]) -> None:
        """Keep an order for a retry if it failed to save, or was queued behind one that failed."""
        if given.cancelled() or isinstance(given.exception(), _CANNOT_SAVE):
            self._unsaved.append(order)
            self._publish()

    def _publish(self, own_order: AnyOrder | None = None) -> None:
        game = self.game
        # The next battle has secrets of its own.
        if game.viewer.reveal and not set() < self._secrets() <= self._revealed:
            game.sit(game.viewer._replace(reveal=False))
        self.view = GameView(
            game.name,
            game.history,
            self._status(),
            self._trouble,
            own_order,
            game.notice,
            len(self._writes),
            tuple(unsaved.order for unsaved in self._unsaved),
        )
        for listener in list(self._listeners):
            listener(self.view)

    def _status(self) -> SaveStatus:
        if self._failed or self._unsaved:
            return "failed"
        return "waiting" if self._writes else "saved"
