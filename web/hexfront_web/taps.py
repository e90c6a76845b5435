"""What a page sends when its player taps, and carrying that out."""

import asyncio
from random import Random
from typing import TypeVar

from pydantic import BaseModel, Field

from hexfront_engine import limits
from hexfront_engine.errors import Busy
from hexfront_engine.games.computer_turn import planned_auto
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.games.order_processor import AnyOrder, Reply
from hexfront_engine.games.staleness import ClientVersion
from hexfront_engine.rules import orders
from hexfront_engine.rules.orders.parser import parse
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.views.guidance.mistakes import before_next
from hexfront_engine.wall_clock import now
from hexfront_web.additions import Addition
from hexfront_web.rendering import context_for, for_a_phone, render

Written = TypeVar("Written")


class Tap(BaseModel):
    id: str = Field(min_length=1, max_length=64)
    """A tap that comes again with the same id counts once."""
    seen: ClientVersion
    order: str = ""
    """In the grammar of the order line."""
    sure: bool = False
    """The player has been asked about a costly mistake."""
    add: list[Addition] = Field([], max_length=limits.UNITS)
    roll_all: bool = False
    change: str = ""
    """The name of a change to make to the player's collection, with its `fields`."""
    fields: dict[str, str] = {}


class Answer(BaseModel):
    done: bool = False
    says: str = ""
    """The reason for a refusal, or news that the page will not show by itself."""
    warns: bool = False
    asks: str = ""
    """A sheet with a question. Nothing was done."""


async def written(write: asyncio.Future[Written]) -> Written:
    """Wait for a write. It raises `Busy` if it was cancelled because one ahead of it failed."""
    await asyncio.wait([write])
    if write.cancelled():
        raise Busy("The game was busy, so nothing was done. Try again.")
    return write.result()


async def give(live: LiveGame, viewer: Viewer, tap: Tap) -> Answer:
    """Give a tap's order, and return once it is on the disk. A refusal is raised."""
    assert viewer.seat is not None
    view = live.view_for(viewer)
    if tap.roll_all:
        return await _roll_all(live, viewer, tap)
    order: AnyOrder = [addition.order_for(viewer.seat) for addition in tap.add]
    if not order:
        order = parse(tap.order, view.state.setup.names)
    # Otherwise it is stale, or a retry of one that was done, and the game will say which.
    is_current = tap.seen.turn_key == view.seen.turn_key
    if order == orders.Next() and is_current and not (tap.sure or view.options.next.why_not):
        if mistake := before_next(view.history, now()):
            return Answer(asks=render("sheets/mistake.html", **context_for(view), mistake=mistake))
    elif isinstance(order, orders.Auto) and is_current and not view.options.auto.why_not:
        order = await asyncio.to_thread(planned_auto, view.state, Random())
    return _answer(live, await written(live.give(order, tap.seen, viewer, tap.id)))


async def _roll_all(live: LiveGame, viewer: Viewer, tap: Tap) -> Answer:
    first, *others = live.view_for(viewer).options.roll_all.require()[0].orders
    reply = await written(live.give(first, tap.seen, viewer, tap.id))
    for order in others if reply.logged else ():  # It is not, if this tap has come before.
        reply = await written(live.give(order, live.view_for(viewer).seen, viewer))
    return _answer(live, reply)


def _answer(live: LiveGame, reply: Reply) -> Answer:
    told = reply.warnings or ([] if reply.logged else reply.says[:1])
    says = for_a_phone(live.view.state, " ".join(told))
    return Answer(done=True, says=says, warns=bool(reply.warnings))
