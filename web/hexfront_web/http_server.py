"""Runs uvicorn quietly, on a socket that does not let idle connections pile up."""

import logging
import socket
from contextlib import suppress
from typing import Any

import uvicorn
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hexfront_web import limits

Peer = tuple[str, int]


class Listener(socket.socket):
    """A listening socket that hangs up on the oldest idle connection once there are too many.

    uvicorn keeps a silent connection for ever, so strangers could use up the open files that
    saving needs. Its own `limit_concurrency` would turn away the seats instead.
    """

    def __init__(self, listening: socket.socket) -> None:
        super().__init__(fileno=listening.detach())
        self._connections: dict[Peer, socket.socket] = {}
        self.being_answered: set[Peer] = set()
        """Connections to keep open. Any other is idle, even one that is sending its request."""

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        still_open = {peer: each for peer, each in self._connections.items() if each.fileno() >= 0}
        idle = [peer for peer in still_open if peer not in self.being_answered]
        if len(idle) >= limits.IDLE_CONNECTIONS:
            with suppress(OSError):
                still_open.pop(idle[0]).shutdown(socket.SHUT_RDWR)
        self._connections = still_open | {address[:2]: connection}
        return connection, address


def http_server(app: ASGIApp, listener: Listener) -> uvicorn.Server:
    """Make a server that stops at Ctrl+C or SIGTERM, and then passes the signal on."""

    async def tracked_app(scope: Scope, receive: Receive, send: Send) -> None:
        async def tracked_send(message: Message) -> None:
            listener.being_answered.add(scope["client"])
            await send(message)

        try:
            await app(scope, receive, tracked_send)
        finally:
            listener.being_answered.discard(scope["client"])

    # uvicorn's log lines could hold a key, and would be drawn over the screen.
    for name in ("uvicorn.error", "uvicorn.access"):
        logging.getLogger(name).disabled = True
    config = uvicorn.Config(
        tracked_app,
        http="h11",
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=limits.STREAM_SECONDS,
        timeout_graceful_shutdown=1,
    )
    return uvicorn.Server(config)
