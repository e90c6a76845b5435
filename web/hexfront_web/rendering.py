"""The Jinja environment, and what every template may ask of a viewer's position."""

import re
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import cast

from jinja2 import Environment
from jinja2.ext import Extension
from markupsafe import Markup

from hexfront_engine import limits
from hexfront_engine.collection.export import as_cell
from hexfront_engine.games.game_view import GameView
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight import outcomes
from hexfront_engine.rules.fight_state import BATTLE_PHASES
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders.grammar import spell
from hexfront_engine.rules.overrun import clock, tally
from hexfront_engine.rules.position import LEVELS
from hexfront_engine.seats import readiness
from hexfront_engine.text import sanitize, split_at_players
from hexfront_engine.views.guidance import (
    bidding,
    captions,
    hints,
    just_played,
    map_hints,
    offer_terms,
    roll_hints,
)
from hexfront_engine.views.guidance.rule_help import rule_for
from hexfront_engine.views.history.history import MEASURES
from hexfront_engine.views.reports.environment import environment as reports_environment
from hexfront_engine.views.summaries import board_setup, standings
from hexfront_web.additions import packed
from hexfront_web.limits import LIST_ROWS

_TEMPLATES = Path(__file__).with_name("templates")
_BADGE = Markup('<i class="badge {}" aria-hidden="true">{}</i>')


class _Compact(Extension):
    """Templates are indented for whoever reads them, and a phone is sent none of that."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"\n *", " ", re.sub(r"(>|[%#]\})\n+ *|\n+ *(?=<|\{%)", r"\1", source))


@cache
def environment() -> Environment:
    """With the reports' map, charts and colours."""
    made = reports_environment(_TEMPLATES)
    made.auto_reload = False
    made.add_extension(_Compact)
    made.filters |= {"number": "{:,}".format, "cell": as_cell, "packed": packed, "head": islice}
    made.globals |= {
        "BATTLE_PHASES": BATTLE_PHASES,
        "LEVELS": LEVELS,
        "LIST_ROWS": LIST_ROWS,
        "MEASURES": MEASURES,
        "bidding": bidding,
        "captions": captions,
        "clock": clock,
        "readiness": readiness,
        "hints": hints,
        "just_played": just_played,
        "board_setup": board_setup,
        "limits": limits,
        "map_hints": map_hints,
        "offer_terms": offer_terms,
        "orders": orders,
        "outcomes": outcomes,
        "roll_hints": roll_hints,
        "rule_for": rule_for,
        "standings": standings,
        "tally": tally,
    }
    return made


def load_templates() -> None:
    """So that the first phone does not wait for them to compile."""
    for path in _TEMPLATES.rglob("*.html"):
        environment().get_template(path.relative_to(_TEMPLATES).as_posix())


def render(template: str, /, **context: object) -> str:
    return environment().get_template(template).render(context)


def context_for(view: GameView, state: GameState | None = None) -> dict[str, object]:
    """Templates get nothing but this viewer's view. With a past `state`, nothing can be done."""
    shown = state or view.state
    return {
        "view": view,
        "me": view.viewer.seat,
        "options": None if state or view.viewer.watching else view.options,
        "state": shown,
        "position": shown.position,
        "setup": shown.setup,
        "say": partial(say, view.state),
        "name": partial(_name, view.state),
        "badge": partial(_badge, view.state),
        "typed": lambda order: view.state.as_typed(spell(order)),
    }


def say(state: GameState, sentence: str) -> Markup:
    """One of the engine's sentences, with each player named in their colour."""
    parts = split_at_players(sentence)
    return Markup().join(_name(state, part) if isinstance(part, int) else part for part in parts)


def plainly(state: GameState, sentence: object) -> str:
    return sanitize(state.say(str(sentence)))


def _name(state: GameState, seat: int) -> Markup:
    setup = state.setup
    return Markup('<b class="{}">{}</b>').format(setup.colours[seat], setup.names[seat])


def _badge(state: GameState, seat: int) -> Markup:
    return _BADGE.format(
        state.setup.colours[seat], cast(list[str], environment().globals["EMBLEMS"])[seat]
    )
