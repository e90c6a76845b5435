"""Reports: a page, a forum post, a chat message, or the map."""

from collections.abc import Callable, Mapping
from math import ceil

from hexfront_engine.errors import Malformed, Refused
from hexfront_engine.rules.fight.outcomes import arithmetic as arithmetic
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import POINTS_TO_WIN as POINTS_TO_WIN
from hexfront_engine.rules.overrun.tally import SHRINES as SHRINES
from hexfront_engine.rules.setup import Setup
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.views.guidance import captions as captions
from hexfront_engine.views.guidance import hints
from hexfront_engine.views.history import evenings, records
from hexfront_engine.views.history.chronicle import Chapter, chronicle
from hexfront_engine.views.history.chronicle import Clash as Clash
from hexfront_engine.views.history.evenings import Evening
from hexfront_engine.views.history.history import MEASURES, History
from hexfront_engine.views.history.turning_points import turning_points
from hexfront_engine.views.reports.chat import chat_message
from hexfront_engine.views.reports.environment import environment
from hexfront_engine.views.summaries import fights, march, matches, standings, tables

MOST_HEXES = 12_000
"""The most hexes over all of a report's maps. More would make it slow to write and to open."""
_COLUMNS = 72

_TEMPLATES = {".html": "report.html", ".htm": "report.html", ".md": "report.md", ".svg": "map.svg"}
_SUMMARIES = {
    "battle_summary": fights.battle_summary,
    "march_headline": march.headline,
    "march_in_words": march.all_moves,
    "overrun_status": fights.overrun_status,
    "recap": evenings.recap,
}
"""What a template asks of each battle, march or evening that it comes to."""


def template_for(setup: Setup, suffix: str, last_evening: bool) -> str:
    """Return the template for a file's ending, or refuse the ending."""
    template = _TEMPLATES.get(suffix.lower())
    if last_evening and template != "report.md":
        raise Malformed("The last evening's report is for a chat, so its name must end in .md.")
    if template is None:
        raise Malformed("A report's name must end in .html, .md or .svg.")
    if template == "map.svg" and setup.kind != "campaign":
        raise Refused("Only a campaign has a map. Write .html or .md instead.")
    return template


def render(
    title: str,
    history: History,
    suffix: str,
    map_as_text: Callable[[GameState, int, Mapping[str, str]], str],
    *,
    last_evening: bool = False,
) -> bytes:
    """`map_as_text` draws the map for Markdown, at a width, with signs after hexes' names."""
    template = template_for(history.setup, suffix, last_evening)
    # A report is passed around, so it gets a watcher's view whoever writes it.
    history = History(history.journal, Viewer(watching=True))
    if last_evening:
        return chat_message(title, history).encode()
    now = history.now
    context = _SUMMARIES | {
        "title": title,
        "history": history,
        "setup": history.setup,
        "now": now,
        "verdict": now.say(hints.headline(now)),
    }
    if template != "map.svg":
        story = chronicle(history)
        context |= _findings(history) | {
            "story": story,
            "mapped_rounds": _mapped_rounds(history, story),
            "map_as_text": lambda chapter: map_as_text(chapter.after, _COLUMNS, _signs(chapter)),
        }
    page = environment(markdown=template == "report.md").get_template(template)
    return page.render(context).encode()


def _findings(history: History) -> dict[str, object]:
    now = history.now
    if history.setup.kind == "overrun":
        return {}
    found: dict[str, object] = {
        "length": records.length(history),
        "columns": standings.columns(now),
        "rows": standings.rows(now),
    }
    if history.setup.kind == "event":
        stories = matches.matches(history)
        return found | {
            "matches": stories,
            "cross_table": matches.cross_table(now),
            "bid_bands": matches.bid_bands(stories),
            "by_name": tables.by_name(now) if now.position.pairs or now.position.fights else [],
        }
    return found | {
        "measures": MEASURES,
        "turning_points": turning_points(history),
        "records": records.records(history),
        "war_columns": records.WAR_COLUMNS,
        "war_records": records.war_records(history),
    }


def _signs(chapter: Chapter) -> dict[str, str]:
    signs = dict.fromkeys(chapter.battle_hexes, "×")
    for hex in chapter.changed_hexes:
        signs[hex] = signs.get(hex, "") + "+"
    return signs


def _mapped_rounds(history: History, story: list[tuple[Evening, list[Chapter]]]) -> set[int]:
    """Every round or, in a vast campaign, evenly spaced ones that end with the last."""
    rounds = sorted({chapter.round for _, chapters in story for chapter in chapters}, reverse=True)
    step = ceil(len(rounds) * len(history.now.board.hexes) / MOST_HEXES)
    return set(rounds[:: max(1, step)])
