"""What a page asks for only when it is wanted: sheets, previews, searches and history.

Each function returns HTML or refuses. They read one view, so they are safe in a thread. An open
sheet is asked for again after every order, so a refusal here is also what closes one.
"""

from collections.abc import Callable

from hexfront_engine.collection.source import CollectionSource
from hexfront_engine.errors import Refused
from hexfront_engine.games.computer_turn import suggestion
from hexfront_engine.games.order_processor import OrderProcessor
from hexfront_engine.rules import orders
from hexfront_engine.rules.orders import parser
from hexfront_engine.rules.overrun import clock
from hexfront_engine.rules.play import try_out
from hexfront_engine.views.guidance import bidding, map_hints, offer_terms, roll_hints
from hexfront_engine.views.guidance.rule_help import rule_for
from hexfront_engine.views.options.unit_search import find_units
from hexfront_engine.views.summaries import board_setup, standings
from hexfront_engine.views.summaries.fights import battle_summary
from hexfront_engine.views.summaries.unit_lines import unit_line
from hexfront_web import looking_back
from hexfront_web.rendering import context_for, render
from hexfront_web.request_context import RequestContext


def _sheet_for(name: str, option: str = "") -> Callable[[RequestContext], str]:
    """Make the function for a sheet that needs only a seat and, if one is named, an option."""

    def sheet(request: RequestContext) -> str:
        seat = request.seat
        if option:
            getattr(request.view.options, option).require()
        return request.render(f"sheets/{name}.html", seat=seat)

    return sheet


def aim(request: RequestContext) -> str:
    state, move = request.view.state, orders.Move(request.text("start"), request.text("end"))
    request.view.options.reach(move.start)
    preview = map_hints.move_preview(state, move)
    return request.render(
        "sheets/aim.html", move=move, most=state.movable(move.start), preview=preview
    )


def shrine(request: RequestContext) -> str:
    hex = request.text("hex")
    if hex not in request.view.options.shrine.require():
        raise Refused("No shrine stands there now.")
    name = "earlier-shrine" if request.text("earlier") else "shrine"
    return request.render(f"sheets/{name}.html", hex=hex, approaches=clock.approaches(hex))


def roll(request: RequestContext) -> str:
    request.view.options.roll.require()
    battle = request.view.state.battle
    prospects = [roll_hints.prospect(battle, side) for side in battle.sides]
    return request.render("sheets/roll.html", prospects=prospects)


def losses(request: RequestContext) -> str:
    sides, state = request.view.options.result.require(), request.view.state
    winner = request.number("winner") if request.text("winner") else None
    if winner not in (None, *sides):
        raise Refused("That player is not in this battle.")
    return request.render(
        "sheets/losses.html", winner=winner, losses=offer_terms.losses_so_far(state, winner)
    )


def concede(request: RequestContext) -> str:
    request.view.options.concede.require()
    cost = offer_terms.cost_of_conceding(request.view.state, request.seat)
    return request.render("sheets/give-up.html", verb="Concede", cost=cost)


def resign(request: RequestContext) -> str:
    request.view.options.resign.require()
    cost = offer_terms.cost_of_resigning(request.view.state, request.seat)
    return request.render("sheets/give-up.html", verb="Resign", cost=cost)


def idea(request: RequestContext) -> str:
    request.view.options.move.require()
    return request.render("sheets/idea.html", idea=suggestion(request.view.state, request.seat))


def lay_out(request: RequestContext) -> str:
    state = request.view.state
    if state.setup.kind != "campaign":
        raise Refused("Only a campaign has a board.")
    return request.render(
        "sheets/lay-out.html",
        battles=board_setup.open_battles(state),
        tiles=board_setup.tiles(state),
        lacking=board_setup.chips_lacking(state.board),
    )


def table(request: RequestContext) -> str:
    """Show another table's fight, without controls."""
    state = request.view.state
    if not (fight := state.position.fight(request.number("id"))):
        raise Refused("That fight is over.")
    return render("sheets/fight.html", **context_for(request.view, state.at(fight)))


def units(request: RequestContext) -> str:
    forces = request.view.options.forces
    found = find_units(request.text("words")[:100], forces)[: request.rows]
    lines = [(seat, unit_line(forces[seat][place - 1], place)) for seat, place in found]
    return request.render("lists/units.html", found=lines)


def preview(request: RequestContext, collections: CollectionSource) -> str:
    """Show what the order that is being typed would do."""
    state = request.view.state
    order = parser.parse(request.text("order"), state.setup.names)
    says, warnings, _ = OrderProcessor(request.view.history, collections).preview(order, None)
    says, forces = [f"If given: {sentence}" for sentence in says[:1]], []
    if isinstance(order, orders.Move):
        says = [map_hints.move_preview(state, order).text]
    elif isinstance(order, orders.Bid):
        says, forces = [], bidding.forces_for(order.tons)
    elif isinstance(order, orders.Result) and state.open_battle:
        says = [side.result for side in battle_summary(try_out(state, order)[0]).sides]
    return request.render("lists/preview.html", says=says, warnings=warnings, forces=forces)


def ranking(request: RequestContext) -> str:
    state = request.view.state
    if state.setup.kind == "overrun":
        raise Refused("Overrun played alone has no standings.")
    return request.render(
        "lists/standings.html",
        verdict=standings.verdict(state),
        columns=standings.columns(state),
        rows=standings.rows(state),
    )


QUICK: dict[str, Callable[[RequestContext], str]] = {
    "aim": aim,
    "away": _sheet_for("away", "computer"),
    "collection": _sheet_for("collection"),
    "concede": concede,
    "draw": _sheet_for("draw", "roll_by_hand"),
    "lay-out": lay_out,
    "losses": losses,
    "menu": lambda request: request.render("sheets/menu.html"),
    "order": _sheet_for("order"),
    "overrun": _sheet_for("overrun", "start_overrun"),
    "paste": _sheet_for("paste"),
    "raid": _sheet_for("raid", "raid"),
    "resign": resign,
    "result": _sheet_for("result", "result"),
    "roll": roll,
    "rule": lambda request: request.render("sheets/rule.html", rule=rule_for(request.view.state)),
    "shrine": shrine,
    "sides": lambda request: request.render("fight/any.html"),
    "standings": ranking,
    "table": table,
    "tables": lambda request: request.render("sheets/tables.html"),
    "units": units,
}
SLOW: dict[str, Callable[[RequestContext], str]] = {
    "battle": looking_back.battle,
    "battles": looking_back.battles,
    "idea": idea,
    "log": looking_back.log,
    "notes": looking_back.notes,
    "past": looking_back.past,
    "record": looking_back.record,
}
"""The details that are slow enough to be run in a thread."""
