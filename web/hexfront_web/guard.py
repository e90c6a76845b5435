"""What every request passes through: the checks of Host and Origin, and the limits."""

import asyncio
import time
from collections.abc import Callable, Sequence
from traceback import format_exc

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hexfront_web import limits
from hexfront_web.addresses import Site

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    # With no-referrer, a browser may send a null Origin.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """ASGI middleware. `on_crash` is handed a traceback, which holds no address and so no key."""

    def __init__(
        self, app: ASGIApp, sites: Sequence[Site], on_crash: Callable[[str], object]
    ) -> None:
        self._app, self._on_crash = app, on_crash
        self._hosts = {site.host for site in sites}
        self._origins = {site.origin for site in sites}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            await (self._refusal(Headers(scope=scope)) or self._app)(
                scope, receive, send_with_headers
            )
        except ClientDisconnect:
            pass
        except Exception:  # Starlette has answered with a plain 500, and the game goes on.
            self._on_crash(format_exc())

    def _refusal(self, headers: Headers) -> PlainTextResponse | None:
        if headers.get("host", "").lower() not in self._hosts:
            return PlainTextResponse("Nothing is served under this name. Use the link.", 400)
        if "origin" in headers and headers["origin"].lower() not in self._origins:
            return PlainTextResponse("A page from another site cannot ask for this.", 403)
        return None


class Rate:
    """A token bucket."""

    def __init__(self, a_second: int, what: str) -> None:
        self._a_second, self._what = a_second, what
        self._left = self._most = float(a_second * limits.BURST_SECONDS)
        self._counted_at = time.monotonic()

    def count_one(self) -> None:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._counted_at) * self._a_second)
        self._counted_at = now
        if self._left < 1:
            raise HTTPException(
                429, f"That is more than {self._a_second} {self._what} a second. Wait a moment."
            )
        self._left -= 1


async def body_of(request: Request, most: int) -> bytes:
    too_long = HTTPException(413, f"That is more than the {most:,} bytes that can be sent at once.")
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and int(stated) > most:
        raise too_long
    body = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_long
    except TimeoutError:
        raise HTTPException(408, "That took too long to arrive.") from None
    return bytes(body)
