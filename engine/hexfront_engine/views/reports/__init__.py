"""Reports: a page, a forum post, or the map."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hexfront_engine.errors import Malformed, Refused
from hexfront_engine.rules.campaign.outcomes import arithmetic
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import POINTS_TO_WIN, SHRINES
from hexfront_engine.seats.visibility import Viewer
from hexfront_engine.text import count
from hexfront_engine.views import hints, standings
from hexfront_engine.views.colours import COLOURS
from hexfront_engine.views.history import MEASURES, History
from hexfront_engine.views.reports import figures

_TEMPLATES = {".html": "report.html", ".htm": "report.html", ".md": "report.md", ".svg": "map.svg"}


def render(
    title: str, history: History, suffix: str, map_as_text: Callable[[GameState, int], str]
) -> bytes:
    """`map_as_text` draws the map for Markdown, at a width."""
    template = _TEMPLATES.get(suffix.lower())
    if template is None:
        raise Malformed("A report's name must end in .html, .md or .svg.")
    # A report is passed around, so it gets a watcher's view whoever writes it.
    history = History(history.journal, Viewer(watching=True))
    if template == "map.svg" and history.setup.kind == "overrun":
        raise Refused("Overrun played alone has no map. Write .html or .md instead.")
    context = {
        "title": title,
        "map_as_text": map_as_text,
        "history": history,
        "setup": history.setup,
        "now": history.now,
        "colours": [COLOURS[colour] for colour in history.setup.colours],
        "rounds": _rounds(history),
    }
    return _environment(template == "report.md").get_template(template).render(context).encode()


class Note(NamedTuple):
    text: str
    by: int | None


@dataclass
class Round:
    number: int
    state: GameState | None = None
    """The map as the round left it."""
    battles: list[GameState] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    """Corrections and amendments, who came and went, and changes of rule."""
    notes: list[Note] = field(default_factory=list)


def _rounds(history: History) -> Iterator[Round]:
    maps = history.rounds if history.setup.kind == "campaign" else {}
    rounds = {number: Round(number, state) for number, state in maps.items()}

    # A correction can set the round back, past battles that were fought in later ones.
    def of(number: int) -> Round:
        return rounds.setdefault(number, Round(number))

    battles = [fight.state for fight in history.fights]
    if history.now.position.battle:
        battles.append(history.now)
    for state in battles:
        of(state.position.round).battles.append(state)
    for _, entry in history.points[1:]:
        # In play itself, such a sentence only ever follows a move or a battle.
        if entry.says[0].kind in ("turn", "correction"):
            of(entry.round).changes.append(history.now.say(entry.says[0].text))
    for _, entry in reversed(list(history.notes())):
        of(entry.round).notes.append(Note(history.note_text(entry), entry.by))
    yield from (rounds[number] for number in sorted(rounds))


def _as_markdown(value: object) -> str:
    """Every value passes through here, so no template can forget to escape one."""
    if hasattr(value, "__html__"):  # Marked safe: a map, or what a macro has escaped already.
        return str(value)
    text = re.sub(
        r"[\\`*_{}\[\]<>#|~&$@!]|(?<=\w):(?=\S)|:(?=\w+:)|(?<=www)\.", r"\\\g<0>", str(value)
    )
    return re.sub(r"^[-+=]|^(\d+)(?=[.)])", lambda m: f"{m[1]}\\" if m[1] else f"\\{m[0]}", text)


@cache
def _environment(markdown: bool) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=not markdown,
        finalize=_as_markdown if markdown else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals |= {
        "arithmetic": arithmetic,
        "count": count,
        "figures": figures,
        "headline": hints.headline,
        "how_settled": hints.how_settled,
        "places": standings.places,
        "MEASURES": MEASURES,
        "POINTS_TO_WIN": POINTS_TO_WIN,
        "SHRINES": SHRINES,
    }
    return environment
