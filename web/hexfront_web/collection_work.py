"""Whatever reads or changes a collection: buying from it, and adding to it."""

import asyncio
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from hexfront_engine.collection import editing, importers
from hexfront_engine.collection.import_overrides import switched, switches
from hexfront_engine.collection.import_report import import_report
from hexfront_engine.collection.importers import cells
from hexfront_engine.collection.importers.listing import Listing
from hexfront_engine.collection.miniature import FIELDS, Miniature
from hexfront_engine.collection.search import search
from hexfront_engine.errors import Malformed, Refused
from hexfront_engine.games.game_view import GameView
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.saves_folder import Saves
from hexfront_engine.views.guidance import captions
from hexfront_web.buying import Buying
from hexfront_web.request_context import RequestContext

Done = TypeVar("Done")


class CollectionWork:
    """The details and changes that use collections, each to be run through `in_thread`.

    That thread has collections of its own, and may wait for their lock.
    """

    def __init__(self, saves: Saves) -> None:
        self._collections = Collections(Saves(saves.folder), for_a_seat=True)
        self._thread = ThreadPoolExecutor(1)
        self._buying = Buying(self._collections)
        self.details: dict[str, Callable[[RequestContext], str]] = {
            **self._buying.details,
            "account": self._account,
            "entries": self._entries,
            "entry": self._entry,
            "totals": self._totals,
        }
        self.changes: dict[str, Callable[[RequestContext], str]] = {
            "import": self._import,
            "keep": self._keep,
            "redo": lambda request: self._collections.redo(self._unchanged_for(request)),
            "remove": self._remove,
            "undo": lambda request: self._collections.undo(self._unchanged_for(request)),
        }

    async def in_thread(
        self, job: Callable[[RequestContext], Done], request: RequestContext
    ) -> Done:
        return await asyncio.get_running_loop().run_in_executor(self._thread, job, request)

    def game_changed(self, view: GameView) -> None:
        self._buying.game_changed(view)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _owned(self, request: RequestContext) -> list[Miniature]:
        return list(self._collections.of(_player(request)))

    def _totals(self, request: RequestContext) -> str:
        owned = self._owned(request)
        return request.render("lists/totals.html", totals=editing.totals(owned), has=_digest(owned))

    def _entries(self, request: RequestContext) -> str:
        found = search(request.text("words")[:100], self._owned(request))
        return request.render("lists/entries.html", found=found, rows=request.rows)

    def _entry(self, request: RequestContext) -> str:
        return request.render(
            "sheets/entry.html",
            entry=self._old(request),
            fields=FIELDS,
            hint=captions.POINTS_OR_TONS,
        )

    def _old(self, request: RequestContext) -> Miniature | None:
        if not request.text("old"):
            return None
        for entry in self._owned(request):
            if entry.as_json() == request.text("old"):
                return entry
        raise Refused("That entry has been changed meanwhile. Look again.")

    def _keep(self, request: RequestContext) -> str:
        old = self._old(request)
        new = cells.miniature({field: request.text(field) for field in FIELDS})
        self._collections.change(_player(request), lambda was: editing.replaced(was, old, new))
        return f"Saved {new.described}."

    def _remove(self, request: RequestContext) -> str:
        old = self._old(request)
        self._collections.change(_player(request), lambda was: editing.replaced(was, old, None))
        return f"Removed {old.described}." if old else ""

    def _account(self, request: RequestContext) -> str:
        listings = _pasted(request)
        chosen = switched(listings, _chosen(request))
        merge = editing.preview_import(self._collections, _player(request), chosen)
        return request.render(
            "lists/account.html",
            summary=editing.summary(merge, done=False),
            account=import_report(chosen, merge),
            switches=switches(listings, _chosen(request)),
            rows=request.rows,
        )

    def _import(self, request: RequestContext) -> str:
        chosen = switched(_pasted(request), _chosen(request))
        merge = editing.import_listings(self._collections, _player(request), chosen)
        return editing.summary(merge)

    def _unchanged_for(self, request: RequestContext) -> str:
        """Return the player, or refuse if the page's collection is stale, as it is on a retry."""
        if request.text("has") != _digest(self._owned(request)):
            raise Refused("The collection has been changed meanwhile. Look again.")
        return _player(request)


def _player(request: RequestContext) -> str:
    return request.view.state.setup.names[request.seat]


def _pasted(request: RequestContext) -> list[Listing]:
    listings = importers.read_pasted(request.text("list"))
    for listing in listings:
        if listing.refusal:
            raise Malformed(listing.refusal)
    return listings


def _chosen(request: RequestContext) -> dict[str, bool]:
    return {key: value == "on" for key, value in request.fields.items() if key.startswith("switch")}


def _digest(entries: list[Miniature]) -> str:
    return str(zlib.crc32("".join(entry.as_json() for entry in entries).encode()))
