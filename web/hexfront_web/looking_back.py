"""The details that read a game's history.

Orders are told apart by their digests, since their numbers would count hidden ones.
"""

from collections.abc import Iterable
from itertools import islice
from typing import get_args

from hexfront_engine.errors import Refused
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import Kind
from hexfront_engine.storage.entry import Entry
from hexfront_engine.views.guidance import map_hints
from hexfront_engine.views.history import evenings, records
from hexfront_engine.views.history.history import MEASURES, History
from hexfront_engine.views.history.turning_points import turning_points
from hexfront_engine.views.summaries import fights, matches
from hexfront_web.rendering import context_for, render
from hexfront_web.request_context import RequestContext


def log(request: RequestContext) -> str:
    history, words, kind = request.view.history, request.text("words")[:100], request.text("kind")
    seat = request.number("seat") if request.text("seat") else None
    rows: Iterable[tuple[Entry, int]] = ((entry, entry.digest) for _, entry in history.backwards())
    if words or kind or request.text("hex") or seat is not None:
        # A filter may cut an entry's sentences, so the digest is that of the whole one.
        whole, found = dict(history.points), history.search(words, seat, request.text("hex"), kind)
        rows = ((entry, whole[number].digest) for number, entry in reversed(found))
    shown = list(islice(rows, request.rows + 1))
    return request.render("lists/log.html", found=shown, rows=request.rows, kinds=get_args(Kind))


def notes(request: RequestContext) -> str:
    points = list(islice(request.view.history.notes(), request.rows + 1))
    return request.render("lists/notes.html", points=points, rows=request.rows)


def past(request: RequestContext) -> str:
    history, later = request.view.history, None
    points = history.backwards()
    for point in points:
        if str(point.entry.digest) == request.text("order"):
            state = history.at(point.number)
            context = context_for(request.view, state) | {"arrows": map_hints.arrows(state)}
            return render(
                "sheets/past.html", **context, point=point, later=later, earlier=next(points, None)
            )
        later = point
    raise Refused("That order has been taken back.")


def _ended(history: History) -> list[GameState]:
    return [past.state for past in history.past_fights] + history.past_matches


def battles(request: RequestContext) -> str:
    """List the battles, raids or matches that are over, the latest first."""
    history = request.view.history
    found = [
        (past.state, past.battle.title, fights.in_a_line(past.state))
        for past in history.past_fights
    ]
    if history.setup.kind == "event":
        found = [
            (match.state, f"Match {match.number}", f"{match.sides} {match.ending}")
            for match in matches.matches(history)[: len(history.past_matches)]
        ]
    return request.render("lists/battles.html", found=found[::-1], rows=request.rows)


def battle(request: RequestContext) -> str:
    for state in _ended(request.view.history):
        if state.fight.id == request.number("id"):
            return render("sheets/fight.html", **context_for(request.view, state))
    raise Refused("That battle has been taken back.")


def record(request: RequestContext) -> str:
    history = request.view.history
    if history.setup.kind != "campaign":
        return ""
    return request.render(
        "lists/record.html",
        recap=evenings.last_recap(history),
        turning_points=turning_points(history),
        records=records.records(history),
        war_columns=records.WAR_COLUMNS,
        war_records=records.war_records(history),
        measures=MEASURES,
    )
