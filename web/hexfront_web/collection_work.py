"""Whatever reads or changes a collection: buying from it, and adding to it."""

import asyncio
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from hexfront_engine.collection import editing, importers
from hexfront_engine.collection.account import account
from hexfront_engine.collection.importers import cells
from hexfront_engine.collection.importers.listing import Listing
from hexfront_engine.collection.miniature import FIELDS, Miniature
from hexfront_engine.collection.purchase import catalogue, shared_box
from hexfront_engine.collection.purchase.catalogue import Catalogue
from hexfront_engine.collection.purchase.fill import fill
from hexfront_engine.collection.purchase.roster import Roster
from hexfront_engine.collection.search import search
from hexfront_engine.errors import HexfrontError, Malformed, Refused
from hexfront_engine.games.game_view import GameView
from hexfront_engine.rules.fight_state import Unit
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.saves_folder import Saves
from hexfront_web import details
from hexfront_web.details import Asked

Done = TypeVar("Done")


class CollectionWork:
    """Its methods are for `in_thread`, which has collections of its own and may wait for a lock."""

    def __init__(self, saves: Saves) -> None:
        self._collections = Collections(Saves(saves.folder))
        self._thread = ThreadPoolExecutor(1)
        self._earlier: dict[int, list[list[Unit]]] = {}
        """Each buyer's earlier forces, which take all of history to find."""
        self.details: dict[str, Callable[[Asked], str]] = {
            "account": self._account,
            "entries": self._entries,
            "entry": self._entry,
            "fill": self._fill,
            "preview": lambda asked: details.preview(asked, self._collections),
            "shop": self._shop,
            "shortages": self._shortages,
            "totals": self._totals,
            "unit": self._unit,
        }
        self.changes: dict[str, Callable[[Asked], str]] = {
            "import": self._import,
            "keep": self._keep,
            "redo": lambda asked: self._collections.redo(self._unchanged_for(asked)),
            "remove": self._remove,
            "undo": lambda asked: self._collections.undo(self._unchanged_for(asked)),
        }

    async def in_thread(self, job: Callable[[Asked], Done], asked: Asked) -> Done:
        return await asyncio.get_running_loop().run_in_executor(self._thread, job, asked)

    def game_changed(self, view: GameView) -> None:
        if view.state.phase != "purchase":
            self._earlier = {}

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    # Buying.

    def _catalogue(self, asked: Asked) -> Catalogue:
        asked.view.options.add_unit.require()
        return Catalogue(asked.view.state, asked.seat, self._collections, self._forces_of(asked))

    def _forces_of(self, asked: Asked) -> list[list[Unit]]:
        if asked.view.state.overrun:
            return []
        earlier = self._earlier
        if asked.seat not in earlier:
            earlier[asked.seat] = asked.view.history.forces_of(asked.seat)
        return earlier[asked.seat]

    def _shop(self, asked: Asked) -> str:
        shop, again = self._catalogue(asked), []
        if earlier := self._forces_of(asked):
            again = catalogue.same_again(asked.view.state, asked.seat, earlier[0])
        return asked.render(
            "lists/shop.html",
            shop=shop,
            found=search(asked.text("words")[:100], _filtered(shop, asked)),
            rows=asked.rows,
            roster=Roster(shop.force),
            again=again if earlier else None,
        )

    def _fill(self, asked: Asked) -> str:
        shop = self._catalogue(asked)
        proposals = fill(shop.spare(_filtered(shop, asked)), shop.left)
        forces = [(each, map(shop.order_for, each.entries)) for each in proposals]
        return asked.render("sheets/fill.html", shop=shop, forces=forces)

    def _unit(self, asked: Asked) -> str:
        view, seat, place = asked.view, asked.number("seat"), asked.number("place")
        force = view.options.forces.get(seat, ())
        if not 1 <= place <= len(force):
            raise Refused("Nothing can be done with that unit now.")
        unit, another = force[place - 1], []
        if seat in view.options.add_unit.choices:
            with suppress(HexfrontError):  # Damaged collections need not keep a unit in the force.
                another = [catalogue.another(view.state, seat, unit, self._collections)]
        return asked.render("sheets/unit.html", unit=unit, at=(seat, place), another=another)

    def _shortages(self, asked: Asked) -> str:
        warnings = shared_box.shortages(asked.view.state, self._collections)
        return asked.render("lists/preview.html", says=[], warnings=warnings, forces=[])

    # The player's own collection.

    def _owned(self, asked: Asked) -> list[Miniature]:
        return list(self._collections.of(_player(asked)))

    def _totals(self, asked: Asked) -> str:
        owned = self._owned(asked)
        return asked.render("lists/totals.html", totals=editing.totals(owned), has=_digest(owned))

    def _entries(self, asked: Asked) -> str:
        found = search(asked.text("words")[:100], self._owned(asked))
        return asked.render("lists/entries.html", found=found, rows=asked.rows)

    def _entry(self, asked: Asked) -> str:
        return asked.render("sheets/entry.html", entry=self._old(asked), fields=FIELDS)

    def _old(self, asked: Asked) -> Miniature | None:
        if not asked.text("old"):
            return None
        for entry in self._owned(asked):
            if entry.as_json() == asked.text("old"):
                return entry
        raise Refused("That entry has been changed meanwhile. Look again.")

    def _keep(self, asked: Asked) -> str:
        old = self._old(asked)
        new = cells.miniature({field: asked.text(field) for field in FIELDS})
        self._collections.change(_player(asked), lambda was: editing.replaced(was, old, new))
        return f"Saved {new.described}."

    def _remove(self, asked: Asked) -> str:
        old = self._old(asked)
        self._collections.change(_player(asked), lambda was: editing.replaced(was, old, None))
        return f"Removed {old.described}." if old else ""

    def _account(self, asked: Asked) -> str:
        listings = _pasted(asked)
        merge = editing.preview_import(self._collections, _player(asked), listings)
        summary = editing.summary(merge, done=False)
        return asked.render("lists/account.html", summary=summary, account=account(listings, merge))

    def _import(self, asked: Asked) -> str:
        merge = editing.import_listings(self._collections, _player(asked), _pasted(asked))
        return editing.summary(merge)

    def _unchanged_for(self, asked: Asked) -> str:
        """The player, if their collection is as the page had it. So a retry takes one step."""
        if asked.text("has") != _digest(self._owned(asked)):
            raise Refused("The collection has been changed meanwhile. Look again.")
        return _player(asked)


def _player(asked: Asked) -> str:
    return asked.view.state.setup.names[asked.seat]


def _filtered(shop: Catalogue, asked: Asked) -> list[Miniature]:
    return shop.filtered(asked.text("type"), asked.text("faction"), bool(asked.text("affordable")))


def _pasted(asked: Asked) -> list[Listing]:
    listings = importers.read_pasted(asked.text("list"))
    for listing in listings:
        if listing.refusal:
            raise Malformed(listing.refusal)
    return listings


def _digest(entries: list[Miniature]) -> str:
    return str(zlib.crc32("".join(entry.as_json() for entry in entries).encode()))
