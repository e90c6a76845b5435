"""What a page asks for only when it is wanted: sheets, previews, searches and history.

Each function returns HTML or refuses. They read one view, so they are safe in a thread.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import get_args

from hexfront_engine.collection.source import CollectionSource
from hexfront_engine.errors import Refused
from hexfront_engine.games.computer_turn import suggestion
from hexfront_engine.games.game_view import GameView
from hexfront_engine.games.order_processor import OrderProcessor
from hexfront_engine.rules import orders
from hexfront_engine.rules.events import Kind
from hexfront_engine.rules.orders import parser
from hexfront_engine.seats import permissions
from hexfront_engine.views.guidance import bidding, map_hints
from hexfront_engine.views.history import evenings, records
from hexfront_engine.views.history.history import Point
from hexfront_engine.views.history.turning_points import turning_points
from hexfront_engine.views.options.unit_search import find_units
from hexfront_web import limits
from hexfront_web.rendering import context_for, render

_ROWS = 16


@dataclass(frozen=True)
class Asked:
    view: GameView
    fields: Mapping[str, str]

    def text(self, field: str) -> str:
        return self.fields.get(field, "")

    def number(self, field: str) -> int:
        return parser.number(self.text(field))

    @property
    def seat(self) -> int:
        permissions.require_player(self.view.viewer)
        assert self.view.viewer.seat is not None
        return self.view.viewer.seat

    @property
    def rows(self) -> int:
        """How many of a list to show."""
        return min(self.number("rows"), limits.LIST_ROWS) if self.text("rows") else _ROWS

    def render(self, template: str, /, **context: object) -> str:
        return render(template, **context_for(self.view), **context)


# Sheets.


def aim(asked: Asked) -> str:
    state, move = asked.view.state, orders.Move(asked.text("start"), asked.text("end"))
    asked.view.options.reach(move.start)
    outcome = map_hints.move_preview(state, move)
    return asked.render("sheets/aim.html", move=move, most=state.movable(move.start), says=outcome)


def shrine(asked: Asked) -> str:
    asked.view.options.shrine.require()
    if asked.text("hex") not in asked.view.options.shrine.choices:
        raise Refused("No shrine stands there now.")
    return asked.render("sheets/shrine.html", hex=asked.text("hex"))


def roll(asked: Asked) -> str:
    asked.view.options.roll.require()
    return asked.render("sheets/roll.html")


def result(asked: Asked) -> str:
    asked.view.options.result.require()
    return asked.render("sheets/result.html")


def losses(asked: Asked) -> str:
    asked.view.options.result.require()
    winner = asked.number("winner") if asked.text("winner") else None
    if winner not in (None, *asked.view.options.result.choices):
        raise Refused("That player is not in this battle.")
    sides = asked.view.state.battle.winner_first(winner)
    return asked.render("sheets/losses.html", winner=winner, sides=sides)


def idea(asked: Asked) -> str:
    asked.view.options.move.require()
    return asked.render("sheets/idea.html", idea=suggestion(asked.view.state))


def units(asked: Asked) -> str:
    forces = asked.view.options.forces
    found = find_units(asked.text("words")[:100], forces)
    return asked.render("lists/units.html", found=found[: asked.rows], forces=forces)


def _plain_sheet(name: str) -> Callable[[Asked], str]:
    return lambda asked: asked.render(f"sheets/{name}.html")


def _seat_sheet(name: str) -> Callable[[Asked], str]:
    return lambda asked: asked.render(f"sheets/{name}.html", seat=asked.seat)


def preview(asked: Asked, collections: CollectionSource) -> str:
    """What the order that is being typed would do."""
    state = asked.view.state
    order = parser.parse(asked.text("order"), state.setup.names)
    says, warnings, _ = OrderProcessor(asked.view.history, collections).preview(order, None)
    says, forces = [f"If given: {sentence}" for sentence in says[:1]], []
    if isinstance(order, orders.Move):
        says = [map_hints.move_preview(state, order)]
    elif isinstance(order, orders.Bid):
        says, forces = [], bidding.forces_for(order.tons)
    return asked.render("lists/preview.html", says=says, warnings=warnings, forces=forces)


# History. Orders are told apart by their digests, since their numbers would count hidden ones.


def log(asked: Asked) -> str:
    history, words, kind = asked.view.history, asked.text("words")[:100], asked.text("kind")
    seat = asked.number("seat") if asked.text("seat") else None
    points: Iterable[Point] = history.backwards()
    if words or kind or asked.text("hex") or seat is not None:
        points = reversed(history.search(words, seat, asked.text("hex"), kind))
    shown = list(islice(points, asked.rows + 1))
    return asked.render("lists/log.html", points=shown, rows=asked.rows, kinds=get_args(Kind))


def notes(asked: Asked) -> str:
    points = list(islice(asked.view.history.notes(), asked.rows + 1))
    return asked.render("lists/notes.html", points=points, rows=asked.rows)


def past(asked: Asked) -> str:
    history, later = asked.view.history, None
    points = history.backwards()
    for point in points:
        if str(point.entry.digest) == asked.text("order"):
            context = context_for(asked.view, history.at(point.number))
            return render(
                "sheets/past.html", **context, point=point, later=later, earlier=next(points, None)
            )
        later = point
    raise Refused("That order has been taken back.")


def record(asked: Asked) -> str:
    history = asked.view.history
    if history.setup.kind == "overrun":
        raise Refused("Overrun played alone has no war record.")
    return asked.render(
        "lists/record.html",
        recap=evenings.last_recap(history),
        turning_points=turning_points(history),
        records=records.records(history),
        war_records=records.war_records(history),
    )


QUICK: dict[str, Callable[[Asked], str]] = {
    "aim": aim,
    "losses": losses,
    "result": result,
    "roll": roll,
    "shrine": shrine,
    "sides": lambda asked: asked.render("fight/any.html"),
    "standings": lambda asked: asked.render("lists/standings.html"),
    "units": units,
    **{name: _plain_sheet(name) for name in ("lay-out", "menu", "rule")},
    **{name: _seat_sheet(name) for name in ("away", "concede", "order", "overrun", "resign")},
    **{name: _seat_sheet(name) for name in ("collection", "paste")},
}
SLOW: dict[str, Callable[[Asked], str]] = {
    "idea": idea,
    "log": log,
    "notes": notes,
    "past": past,
    "record": record,
}
"""For a thread."""
