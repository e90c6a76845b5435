"""Serving one live game on one address, in the loop that the live game is in."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack, suppress

from hexfront_engine.errors import Busy, Refused
from hexfront_engine.games.game import Game
from hexfront_engine.games.game_view import GameView
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.views.guidance import captions
from hexfront_web import addresses
from hexfront_web.addresses import Site
from hexfront_web.collection_work import CollectionWork
from hexfront_web.guard import Guard
from hexfront_web.http_server import Listener, http_server
from hexfront_web.keys import keys_of
from hexfront_web.rendering import load_templates
from hexfront_web.room import Room
from hexfront_web.routes import Routes

_POLL_SECONDS = 0.25


class Server:
    """The phones' server. It listens once made, or refuses, and answers after `start`."""

    def __init__(
        self,
        game: Game,
        on_crash: Callable[[str], object],
        host: str | None = None,
        port: int | None = None,
        url: str | None = None,
    ) -> None:
        if not game.viewer.is_table:
            raise Refused(captions.ONLY_THE_TABLE_SERVES)
        behind = [Site.of(url)] if url else []
        self.keys = keys = keys_of(game)
        self.host = host or addresses.likeliest_host(keys.kept.host)
        self.is_stranded = host is None and self.host == addresses.LOOPBACK
        """No address was named, and none was found that a phone could reach."""
        with ExitStack() as held:
            try:
                held.enter_context(keys.serving_lock())
            except Busy:
                where = f", at {keys.kept.url}" if keys.kept.url else ""
                raise Refused(
                    f"'{game.name}' is being served already{where}. "
                    "'hexfront phones' gives a link to it."
                ) from None
            # Phones keep their address, so the port gives way only while there are none.
            may_move = port is None and not keys.kept.keys
            wanted = (keys.kept.port or addresses.FIRST_PORT) if port is None else port
            self._socket = held.enter_context(
                Listener(addresses.listen(self.host, wanted, or_later=may_move))
            )
            self.port: int = self._socket.getsockname()[1]
            sites = [*behind, *addresses.sites_of(self.host, self._socket)]
            self.site = sites[0]
            keys.begin_serving(self.host, self.port, self.site.url)
            self._held = held.pop_all()
        self._sites, self._on_crash = sites, on_crash
        self._stopping = asyncio.Event()
        self._running: asyncio.Task[None] | None = None

    def start(self, live: LiveGame) -> Room:
        """Start answering requests. The caller must run the live game's `follow`."""
        room = Room(live, self.keys)
        self._running = asyncio.create_task(self._run(room))
        return room

    @property
    def has_ended(self) -> bool:
        return bool(self._running and self._running.done())

    async def stop(self) -> None:
        """Stop serving. Links end here, but keys do not, so open pages wait for the next server."""
        self._stopping.set()
        with self._held:
            if self._running:
                await self._running

    async def _run(self, room: Room) -> None:
        collections = CollectionWork(room.live.game.saves)
        routes = Routes(room, collections, self.site.path)
        http = http_server(Guard(routes.app, self._sites, self._on_crash), self._socket)

        def game_changed(view: GameView) -> None:
            collections.game_changed(view)
            room.game_changed()

        room.live.add_listener(game_changed)
        answering = asyncio.create_task(http.serve([self._socket]))
        await asyncio.to_thread(load_templates)
        while not (self._stopping.is_set() or http.should_exit or room.live.is_gone):
            room.catch_up()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), _POLL_SECONDS)
        room.live.remove_listener(game_changed)
        room.close()
        http.should_exit = True
        await answering
        collections.close()
        if room.live.is_gone:  # So that a new game of the same name can be served.
            self._held.close()
