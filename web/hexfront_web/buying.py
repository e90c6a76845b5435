"""Buying from a collection: the list, Fill, and a unit's sheet."""

from collections.abc import Callable
from contextlib import suppress

from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.collection.purchase import catalogue, shared_box
from hexfront_engine.collection.purchase.catalogue import Catalogue
from hexfront_engine.collection.purchase.fill import fill
from hexfront_engine.collection.search import search
from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.games.game_view import GameView
from hexfront_engine.rules.fight_state import Unit
from hexfront_engine.storage.collections import Collections
from hexfront_engine.views.summaries.unit_lines import unit_line
from hexfront_web import fragments
from hexfront_web.request_context import RequestContext


class Buying:
    """The details for buying. They read collections, so call them in the thread that owns those."""

    def __init__(self, collections: Collections) -> None:
        self._collections = collections
        self._earlier: dict[int, list[list[Unit]]] = {}
        """Each buyer's earlier forces, which take all of history to find."""
        self.details: dict[str, Callable[[RequestContext], str]] = {
            "fill": self._fill,
            "preview": lambda request: fragments.preview(request, self._collections),
            "shop": self._shop,
            "shortages": self._shortages,
            "unit": self._unit,
        }

    def game_changed(self, view: GameView) -> None:
        position = view.state.position
        buying = {seat for f in position.fights if f.phase == "purchase" for seat in f.seats}
        self._earlier = {seat: forces for seat, forces in self._earlier.items() if seat in buying}

    def _catalogue(self, request: RequestContext) -> Catalogue:
        request.view.options.add_unit.require()
        return Catalogue(
            request.view.state, request.seat, self._collections, self._forces_of(request)
        )

    def _forces_of(self, request: RequestContext) -> list[list[Unit]]:
        if request.view.state.overrun:
            return []
        earlier = self._earlier
        if request.seat not in earlier:
            earlier[request.seat] = request.view.history.forces_of(request.seat)
        return earlier[request.seat]

    def _shop(self, request: RequestContext) -> str:
        shop, again = self._catalogue(request), []
        if earlier := self._forces_of(request):
            again = catalogue.same_again(request.view.state, request.seat, earlier[0])
        return request.render(
            "lists/shop.html",
            shop=shop,
            found=search(request.text("words")[:100], _filtered(shop, request)),
            rows=request.rows,
            again=again if earlier else None,
        )

    def _fill(self, request: RequestContext) -> str:
        shop = self._catalogue(request)
        proposals = fill(shop.spare(_filtered(shop, request)), shop.left)
        forces = [(each, map(shop.order_for, each.entries)) for each in proposals]
        return request.render("sheets/fill.html", shop=shop, forces=forces)

    def _unit(self, request: RequestContext) -> str:
        view, seat, place = request.view, request.number("seat"), request.number("place")
        force = view.options.forces.get(seat, ())
        if not 1 <= place <= len(force):
            raise Refused("Nothing can be done with that unit now.")
        unit, another = force[place - 1], []
        if seat in view.options.add_unit.choices:
            with suppress(HexfrontError):  # Damaged collections need not keep a unit in the force.
                another = [catalogue.another(view.state, seat, unit, self._collections)]
        return request.render(
            "sheets/unit.html", unit=unit_line(unit, place), at=(seat, place), another=another
        )

    def _shortages(self, request: RequestContext) -> str:
        warnings = shared_box.shortages(request.view.state, self._collections)
        return request.render("lists/preview.html", says=[], warnings=warnings, forces=[])


def _filtered(shop: Catalogue, request: RequestContext) -> list[Miniature]:
    return shop.filtered(
        request.text("type"), request.text("faction"), bool(request.text("affordable"))
    )
