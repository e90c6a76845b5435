"""uvicorn, as a guest in a loop and a terminal that belong to someone else."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from hexfront_web import limits


class _Connection(H11Protocol):
    """uvicorn keeps a connection that never asks for anything, so strangers could use up the files.

    Its own `limit_concurrency` would turn away the seats instead.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self.made_at = self.loop.time()
        super().connection_made(transport)
        idle = [each for each in self.connections if isinstance(each, _Connection) and each.is_idle]
        if len(idle) > limits.IDLE_CONNECTIONS:
            min(idle, key=lambda each: each.made_at).transport.abort()

    @property
    def is_idle(self) -> bool:
        """Or still sending its request, however slowly."""
        is_waited_for = self.cycle is None or self.cycle.response_complete or self.cycle.more_body
        return is_waited_for and not self.transport.is_closing()


class HttpServer(uvicorn.Server):
    def __init__(self, app: ASGIApp) -> None:
        # Its lines could hold a key, and would be drawn over the screen.
        for name in ("uvicorn.error", "uvicorn.access"):
            logging.getLogger(name).disabled = True
        config = uvicorn.Config(
            app,
            http=_Connection,
            ws="none",
            lifespan="off",
            interface="asgi3",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=limits.STREAM_SECONDS,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are for whoever owns the loop."""
        yield
