"""The Jinja environment, and what every template is given of a viewer's position."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from textwrap import shorten
from typing import cast

from jinja2 import Environment
from markupsafe import Markup

from hexfront_engine.collection.export import as_cell
from hexfront_engine.errors import Damaged, DiskTrouble, HexfrontError, TooNew
from hexfront_engine.games.game_view import GameView
from hexfront_engine.limits import NOTE, ORDER_LINE, UNIT_NAME
from hexfront_engine.rules.fight_state import BATTLE_PHASES
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders.grammar import quoted, spell
from hexfront_engine.text import sanitize, split_at_players, without_option_hints
from hexfront_engine.views.guidance import bidding, captions, hints, map_hints, roll_hints
from hexfront_engine.views.reports.environment import environment as reports_environment
from hexfront_engine.views.summaries import fights, tables
from hexfront_engine.views.summaries.unit_lines import unit_lines
from hexfront_web import limits
from hexfront_web.additions import packed

_TEMPLATES = Path(__file__).with_name("templates")
_BADGE = Markup('<i class="badge {}" aria-hidden="true">{}</i>')
CANNOT_SAVE = "The laptop cannot save just now, so nothing can be done. Tell whoever has it."

_SUMMARIES: tuple[Callable[..., object], ...] = (
    fights.battle_summary,
    fights.overrun_status,
    captions.doing,
    captions.round_label,
    hints.bid_warning,
    bidding.forces_for,
    roll_hints.odds_in_words,
    map_hints.describe_hex,
    tables.table_rows,
    tables.by_name,
    unit_lines,
)
"""What the templates ask the engine of whichever battle, hex or table they come to."""


@cache
def environment() -> Environment:
    """Build the Jinja environment on the reports' own, to share their map, charts and colours."""
    made = reports_environment(_TEMPLATES)
    made.auto_reload = False
    made.filters |= {
        "number": "{:,}".format,
        "cell": as_cell,
        "packed": packed,
        "plain_advice": without_option_hints,
    }
    made.globals |= {summary.__name__: summary for summary in _SUMMARIES} | {
        "BATTLE_PHASES": BATTLE_PHASES,
        "BIDDING": hints.BIDDING,
        "CAPTIONS": {name: text for name, text in vars(captions).items() if name.isupper()},
        "LIST_ROWS": limits.LIST_ROWS,
        "LONGEST": {"note": NOTE, "order": ORDER_LINE, "unit": UNIT_NAME},
    }
    return made


def load_templates() -> None:
    """Compile every template, so that the first phone does not wait for that."""
    for path in _TEMPLATES.rglob("*.html"):
        environment().get_template(path.relative_to(_TEMPLATES).as_posix())


def render(template: str, /, **context: object) -> str:
    return environment().get_template(template).render(context)


def context_for(view: GameView, state: GameState | None = None) -> dict[str, object]:
    """Build a template's context from one viewer's view. Another `state` is shown read-only."""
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
        "quoted": lambda seat: quoted(view.state.setup.names[seat]),
        "typed": lambda order: view.state.as_typed(spell(order)),
    }


def say(state: GameState, sentence: str) -> Markup:
    """Style one of the engine's sentences, with each player named in their colour."""
    parts = split_at_players(sentence)
    return Markup().join(_name(state, part) if isinstance(part, int) else part for part in parts)


def for_a_phone(state: GameState, said: HexfrontError | str) -> str:
    """Make plain text short enough for a toast. Disk errors are replaced, as they name folders."""
    if isinstance(said, DiskTrouble | Damaged | TooNew):
        return CANNOT_SAVE
    return shorten(
        sanitize(without_option_hints(state.say(str(said)))),
        limits.TOAST_CHARACTERS,
        placeholder=" …",
    )


def _name(state: GameState, seat: int) -> Markup:
    setup = state.setup
    return Markup('<b class="{}">{}</b>').format(setup.colours[seat], setup.names[seat])


def _badge(state: GameState, seat: int) -> Markup:
    emblems = cast(list[str], environment().globals["EMBLEMS"])
    return _BADGE.format(state.setup.colours[seat], emblems[seat])
