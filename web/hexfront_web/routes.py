"""The addresses. Under /j/ is a link, and under /p/ everything that needs a key."""

import asyncio
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import (
    HTMLResponse,
    JSONResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import Receive, Scope, Send

from hexfront_engine.errors import AlreadyDone, HexfrontError, Refused
from hexfront_engine.seats import permissions
from hexfront_web import fragments, limits, taps
from hexfront_web.collection_work import CollectionWork
from hexfront_web.guard import body_of
from hexfront_web.keys import NO_SUCH_LINK, WATCH, new_secret
from hexfront_web.rendering import context_for, for_a_phone, render
from hexfront_web.request_context import RequestContext
from hexfront_web.room import Phone, Room
from hexfront_web.streams import Stream
from hexfront_web.taps import Answer, Tap

Body = TypeVar("Body", bound=BaseModel)

_STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
"""Used instead of `mimetypes`, which on Windows may call a script plain text."""
_NO_SUCH_KEY = (
    "This address lets nobody in. Either the laptop is serving another game, or this phone has "
    "lost its seat and needs a new code from the table."
)


_AT_THE_DOOR = "Hexfront is here. Scan a code at the table to take a seat."


class _Sitting(BaseModel):
    visit: str = Field(min_length=len(new_secret()), max_length=64)


class _Asking(BaseModel):
    fields: dict[str, str] = {}


class Routes:
    def __init__(self, room: Room, collections: CollectionWork, prefix: str) -> None:
        """A reverse proxy may pass `prefix` on, or strip it."""
        self._room, self._live, self._collections = room, room.live, collections
        routes: list[BaseRoute] = [
            Route("/", _door),
            Route("/j/{link}", self._invite),
            Route("/j/{link}", self._sit, methods=["POST"]),
            Route("/p/{key}", self._page),
            Route("/p/{key}/events", self._events),
            Route("/p/{key}/tap", self._tap, methods=["POST"]),
            Route("/p/{key}/show/{name}", self._show, methods=["POST"]),
            Route("/static/{name}", _static),
        ]
        if prefix:
            routes.append(Mount(prefix, routes=list(routes)))
        self.app = Starlette(
            routes=routes,
            middleware=[Middleware(GZipMiddleware, compresslevel=6)],  # It skips event streams.
            exception_handlers={HTTPException: _refusal},
        )
        self.app.router.redirect_slashes = False

    # With a link.

    async def _invite(self, request: Request) -> Response:
        link = request.path_params["link"]
        given = self._room.grant_for(link)
        if given is None:
            raise HTTPException(404, NO_SUCH_LINK)
        if given.holder == WATCH:
            return RedirectResponse(await self._address_for(link, "watch"), 303)
        context = context_for(self._room.page_for(given.viewer).view)
        return HTMLResponse(render("sit.html", **context, visit=new_secret()))

    async def _sit(self, request: Request) -> Response:
        sitting = await _read(request, _Sitting, limits.SIT_BODY_BYTES)
        link = request.path_params["link"]
        given = self._room.grant_for(link)
        visit = "watch" if given and given.holder == WATCH else sitting.visit
        return PlainTextResponse(await self._address_for(link, visit))

    async def _address_for(self, link: str, visit: str) -> str:
        try:
            return f"../p/{await self._room.sit(link, visit)}"
        except Refused as refusal:
            raise HTTPException(404, str(refusal)) from None
        except HexfrontError:  # Its message names the laptop's files.
            raise HTTPException(500, "The laptop could not write that down. Try again.") from None

    # With a key.

    def _phone(self, request: Request) -> Phone:
        if phone := self._room.phone_with(request.path_params["key"]):
            return phone
        raise HTTPException(404, _NO_SUCH_KEY)

    async def _page(self, request: Request) -> Response:
        phone = self._phone(request)
        phone.reads.count_one()
        return HTMLResponse(self._room.page_for(phone.viewer).whole())

    async def _events(self, request: Request) -> Response:
        phone = self._phone(request)
        phone.reads.count_one()
        tab = request.query_params.get("tab") or new_secret()
        stream = self._room.enter(request.path_params["key"], tab)
        return _Events(self._room, stream, request.query_params.get("has", ""))

    async def _tap(self, request: Request) -> Response:
        self._phone(request).orders.count_one()
        tap = await _read(request, Tap, limits.BODY_BYTES)
        phone = self._phone(request)  # Again, since the body may have been slow to come.
        answer = await phone.once(tap.id, partial(self._carry_out, phone, tap))
        return JSONResponse(answer.model_dump())

    async def _carry_out(self, phone: Phone, tap: Tap) -> Answer:
        try:
            permissions.require_player(phone.viewer)
            if change := self._collections.changes.get(tap.change):
                context = RequestContext(self._room.page_for(phone.viewer).view, tap.fields)
                return Answer(done=True, says=await self._collections.in_thread(change, context))
            return await taps.give(self._live, phone.viewer, tap)
        except AlreadyDone:  # The other side pressed the same button first.
            return Answer(done=True)
        except HexfrontError as refusal:
            return Answer(says=for_a_phone(self._live.view.state, refusal))

    async def _show(self, request: Request) -> Response:
        self._phone(request).reads.count_one()
        fields = (await _read(request, _Asking, limits.BODY_BYTES)).fields
        name = request.path_params["name"]
        phone = self._phone(request)
        context = RequestContext(self._room.page_for(phone.viewer).view, fields)
        try:
            if name in fragments.QUICK:
                return HTMLResponse(fragments.QUICK[name](context))
            if name in fragments.SLOW:
                async with phone.slow_work:
                    return HTMLResponse(await asyncio.to_thread(fragments.SLOW[name], context))
            if detail := self._collections.details.get(name):
                return HTMLResponse(await self._collections.in_thread(detail, context))
        except HexfrontError as refusal:
            raise HTTPException(409, for_a_phone(context.view.state, refusal)) from None
        raise HTTPException(400, "The page asked for something unknown. Reload it.")


class _Events(StreamingResponse):
    def __init__(self, room: Room, stream: Stream, has: str) -> None:
        events = stream.events(partial(room.page_for, stream.given.viewer), has)
        # nginx would hold events back until it had a buffer's worth.
        super().__init__(events, 200, {"X-Accel-Buffering": "no"}, "text/event-stream")
        self._leave = partial(room.leave, stream)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._leave()


async def _read(request: Request, kind: type[Body], most: int) -> Body:
    body = await body_of(request, most)
    try:
        return kind.model_validate_json(body)
    except ValidationError:
        raise HTTPException(400, "That is not what the page sends. Reload it.") from None
    except HexfrontError as refusal:
        raise HTTPException(400, str(refusal)) from None


async def _refusal(request: Request, refusal: Exception) -> Response:
    """Answer a refusal with a page for a person, or with plain text for the script."""
    assert isinstance(refusal, HTTPException)
    said = refusal.detail
    if "endpoint" not in request.scope:
        said = _AT_THE_DOOR
    if "text/html" not in request.headers.get("accept", ""):
        return PlainTextResponse(said, refusal.status_code)
    return HTMLResponse(
        render("refused.html", said=said, root=_root_from(request)), refusal.status_code
    )


async def _door(request: Request) -> Response:
    """Answer the bare address, from which a browser that remembers its key returns to its seat."""
    raise HTTPException(404, _AT_THE_DOOR)


def _root_from(request: Request) -> str:
    return "./" if request.scope.get("endpoint") is _door else "../"


async def _static(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _static_files():
        raise HTTPException(404)
    return Response(_static_files()[name], media_type=_MEDIA_TYPES[Path(name).suffix])


@cache
def _static_files() -> dict[str, str]:
    """Read the static files by name. The colours and the map's style come from the reports."""
    paths = (path for path in _STATIC.iterdir() if path.suffix in _MEDIA_TYPES)
    files = {path.name: path.read_text("utf-8") for path in paths}
    return files | {"theme.css": render("theme.css") + render("map.css")}
