"""One viewer's page at one moment, in the parts that are swapped in as the game goes on."""

import hashlib
from functools import cached_property
from itertools import islice

from markupsafe import Markup

from hexfront_engine.games.game_view import GameView
from hexfront_engine.seats import readiness
from hexfront_engine.storage.entry import Entry
from hexfront_engine.views.guidance import hints, just_played, map_hints, roll_hints
from hexfront_engine.views.summaries import march, standings
from hexfront_web.rendering import CANNOT_SAVE, context_for, render

PARTS = ("facts", "head", "map", "players", "fight", "dock", "tabs")
"""Each is the id of an element, and the name of the template that fills it."""
_LATEST = 4


class PhonePage:
    def __init__(self, view: GameView) -> None:
        self.view = view

    @cached_property
    def parts(self) -> dict[str, str]:
        context = context_for(self.view) | self._facts() | self._news() | self._map()
        return {part: render(f"page/{part}.html", **context) for part in PARTS}

    @cached_property
    def version(self) -> str:
        """A hash of what is shown and nothing else, so that it gives away no hidden order."""
        return hashlib.sha256("".join(self.parts.values()).encode()).hexdigest()[:16]

    def whole(self) -> str:
        parts = {name: Markup(part) for name, part in self.parts.items()}
        context = context_for(self.view) | self._facts()
        return render("game.html", **context, parts=parts, version=self.version)

    def _facts(self) -> dict[str, object]:
        view = self.view
        title = f"{view.name} · {view.state.say(hints.headline(view.state))}"
        return {
            "title": f"● {view.options.call} · {view.name}" if view.options.call else title,
            "needs": self._tab_needed(),
            "trouble": view.trouble and CANNOT_SAVE,
        }

    def _tab_needed(self) -> str:
        state, seat = self.view.state, self.view.viewer.seat
        if state.phase == "over" and state.setup.kind != "overrun":
            return "standings"
        if state.open_fight or state.setup.kind != "campaign":
            return "fight"
        if state.phase == "move" or (
            seat is not None and just_played.has_just_marched(self.view.history)
        ):
            return "players"
        return "players" if just_played.has_just_moved(self.view.history) else "fight"

    def _news(self) -> dict[str, object]:
        state, seat, history = self.view.state, self.view.viewer.seat, self.view.history
        if state.setup.kind == "overrun":
            return {"waiting": []}
        waiting = roll_hints.waiting(state)
        if state.setup.kind == "event":  # Only a television has room for the standings here.
            rows = standings.rows(state) if seat is None else []
            return {"waiting": [], "standings": rows, "columns": standings.columns(state)}
        news = [just_played.just_rolled(history), just_played.latest_move(history)]
        if state.position.phase == "fight" and state.setup.together:
            news += march.for_seat(state, seat)
        return {
            "waiting": waiting,
            "news": list(filter(None, news)),
            "latest": [
                entry for _, entry in islice(history.backwards(), _LATEST) if not _is_a_plan(entry)
            ],
            "planning": readiness.waiting_for(state) if state.setup.together else [],
        }

    def _map(self) -> dict[str, object]:
        state, seat = self.view.state, self.view.viewer.seat
        if state.setup.kind != "campaign":
            return {}
        arrows, movable = map_hints.arrows(state), self.view.options.move.choices
        own_battles = [hex for hex in state.waiting_battles() if seat in state.stacks(hex)]
        own_stacks = [hex for hex in state.position.tokens if state.position.owners[hex] == seat]
        return {
            "arrows": arrows,
            "threats": map_hints.threats(state, state.position.active if seat is None else seat),
            "in_view": [state.battle.hex]
            if state.open_battle and state.battle.hex
            else movable or own_battles or own_stacks or [move.end for move in arrows],
        }


def _is_a_plan(entry: Entry) -> bool:
    """Tell whether an entry is a planned move, which the map shows better than the news would."""
    return entry.secret is not None and not entry.fight
