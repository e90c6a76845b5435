"""What a page asks for only when it is wanted: sheets, previews, searches and history.

Each function returns HTML or refuses. They read one view, so they are safe in a thread.
"""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import get_args

from hexfront_engine.collection.source import CollectionSource
from hexfront_engine.errors import Refused
from hexfront_engine.games.computer_turn import suggestion
from hexfront_engine.games.order_processor import OrderProcessor
from hexfront_engine.rules import orders
from hexfront_engine.rules.events import Kind
from hexfront_engine.rules.orders import parser
from hexfront_engine.views.guidance import bidding, map_hints
from hexfront_engine.views.history import evenings, records
from hexfront_engine.views.history.history import Point
from hexfront_engine.views.history.turning_points import turning_points
from hexfront_engine.views.options.unit_search import find_units
from hexfront_web.rendering import context_for, render
from hexfront_web.request_context import RequestContext

# Sheets.


def aim(request: RequestContext) -> str:
    state, move = request.view.state, orders.Move(request.text("start"), request.text("end"))
    request.view.options.reach(move.start)
    outcome = map_hints.move_preview(state, move)
    return request.render(
        "sheets/aim.html", move=move, most=state.movable(move.start), says=outcome.text
    )


def shrine(request: RequestContext) -> str:
    request.view.options.shrine.require()
    if request.text("hex") not in request.view.options.shrine.choices:
        raise Refused("No shrine stands there now.")
    return request.render("sheets/shrine.html", hex=request.text("hex"))


def roll(request: RequestContext) -> str:
    request.view.options.roll.require()
    return request.render("sheets/roll.html")


def result(request: RequestContext) -> str:
    request.view.options.result.require()
    return request.render("sheets/result.html")


def losses(request: RequestContext) -> str:
    request.view.options.result.require()
    winner = request.number("winner") if request.text("winner") else None
    if winner not in (None, *request.view.options.result.choices):
        raise Refused("That player is not in this battle.")
    sides = request.view.state.battle.winner_first(winner)
    return request.render("sheets/losses.html", winner=winner, sides=sides)


def idea(request: RequestContext) -> str:
    request.view.options.move.require()
    return request.render("sheets/idea.html", idea=suggestion(request.view.state, request.seat))


def units(request: RequestContext) -> str:
    forces = request.view.options.forces
    found = find_units(request.text("words")[:100], forces)
    return request.render("lists/units.html", found=found[: request.rows], forces=forces)


def _plain_sheet(name: str) -> Callable[[RequestContext], str]:
    return lambda request: request.render(f"sheets/{name}.html")


def _seat_sheet(name: str) -> Callable[[RequestContext], str]:
    return lambda request: request.render(f"sheets/{name}.html", seat=request.seat)


def preview(request: RequestContext, collections: CollectionSource) -> str:
    """What the order that is being typed would do."""
    state = request.view.state
    order = parser.parse(request.text("order"), state.setup.names)
    says, warnings, _ = OrderProcessor(request.view.history, collections).preview(order, None)
    says, forces = [f"If given: {sentence}" for sentence in says[:1]], []
    if isinstance(order, orders.Move):
        says = [map_hints.move_preview(state, order).text]
    elif isinstance(order, orders.Bid):
        says, forces = [], bidding.forces_for(order.tons)
    return request.render("lists/preview.html", says=says, warnings=warnings, forces=forces)


# History. Orders are told apart by their digests, since their numbers would count hidden ones.


def log(request: RequestContext) -> str:
    history, words, kind = request.view.history, request.text("words")[:100], request.text("kind")
    seat = request.number("seat") if request.text("seat") else None
    points: Iterable[Point] = history.backwards()
    if words or kind or request.text("hex") or seat is not None:
        points = reversed(history.search(words, seat, request.text("hex"), kind))
    shown = list(islice(points, request.rows + 1))
    return request.render("lists/log.html", points=shown, rows=request.rows, kinds=get_args(Kind))


def notes(request: RequestContext) -> str:
    points = list(islice(request.view.history.notes(), request.rows + 1))
    return request.render("lists/notes.html", points=points, rows=request.rows)


def past(request: RequestContext) -> str:
    history, later = request.view.history, None
    points = history.backwards()
    for point in points:
        if str(point.entry.digest) == request.text("order"):
            context = context_for(request.view, history.at(point.number))
            return render(
                "sheets/past.html", **context, point=point, later=later, earlier=next(points, None)
            )
        later = point
    raise Refused("That order has been taken back.")


def record(request: RequestContext) -> str:
    history = request.view.history
    if history.setup.kind == "overrun":
        raise Refused("Overrun played alone has no war record.")
    return request.render(
        "lists/record.html",
        recap=evenings.last_recap(history),
        turning_points=turning_points(history),
        records=records.records(history),
        war_records=records.war_records(history),
    )


QUICK: dict[str, Callable[[RequestContext], str]] = {
    "aim": aim,
    "losses": losses,
    "result": result,
    "roll": roll,
    "shrine": shrine,
    "sides": lambda request: request.render("fight/any.html"),
    "standings": lambda request: request.render("lists/standings.html"),
    "units": units,
    **{name: _plain_sheet(name) for name in ("lay-out", "menu", "rule")},
    **{name: _seat_sheet(name) for name in ("away", "concede", "order", "overrun", "resign")},
    **{name: _seat_sheet(name) for name in ("collection", "paste")},
}
SLOW: dict[str, Callable[[RequestContext], str]] = {
    "idea": idea,
    "log": log,
    "notes": notes,
    "past": past,
    "record": record,
}
"""For a thread."""
