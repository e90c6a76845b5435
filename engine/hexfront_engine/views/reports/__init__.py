"""Reports: a page, a forum post, a chat message, or the map."""

from collections.abc import Callable, Mapping
from math import ceil

from hexfront_engine.errors import Malformed, Refused
from hexfront_engine.rules.fight.outcomes import arithmetic
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import POINTS_TO_WIN, SHRINES
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.views.guidance import captions, hints
from hexfront_engine.views.history import evenings, records
from hexfront_engine.views.history.chronicle import Chapter, Clash, Remark, chronicle
from hexfront_engine.views.history.evenings import Evening
from hexfront_engine.views.history.history import MEASURES, History
from hexfront_engine.views.history.turning_points import turning_points
from hexfront_engine.views.reports.environment import environment
from hexfront_engine.views.summaries import standings

CHAT_MESSAGE = 2_000
"""Characters, the most that Discord takes."""
MOST_HEXES = 12_000
"""Over the maps of all the rounds. Past that, a report would be slow to write and to open."""
_COLUMNS = 72
_MOST_TOLD = (40, 20, 15, 12, 10, 8, 6, 5, 4, 3, 2, 1, 0)

_TEMPLATES = {".html": "report.html", ".htm": "report.html", ".md": "report.md", ".svg": "map.svg"}
_VIEWS = {
    "arithmetic": arithmetic,
    "headline": hints.headline,
    "how_settled": hints.how_settled,
    "length": records.length,
    "overrun_ending": captions.verdict,
    "places": standings.places,
    "recap": evenings.recap,
    "records": records.records,
    "tokens_lost": records.tokens_lost,
    "turning_points": turning_points,
    "war_records": records.war_records,
    "MEASURES": MEASURES,
    "POINTS_TO_WIN": POINTS_TO_WIN,
    "SHRINES": SHRINES,
}


def render(
    title: str,
    history: History,
    suffix: str,
    map_as_text: Callable[[GameState, int, Mapping[str, str]], str],
    *,
    last_evening: bool = False,
) -> bytes:
    """`map_as_text` draws the map for Markdown, at a width, with signs after hexes' names."""
    template = _TEMPLATES.get(suffix.lower())
    if last_evening and template != "report.md":
        raise Malformed("The last evening's report is for a chat, so its name must end in .md.")
    if template is None:
        raise Malformed("A report's name must end in .html, .md or .svg.")
    # A report is passed around, so it gets a watcher's view whoever writes it.
    history = History(history.journal, Viewer(watching=True))
    if template == "map.svg" and history.setup.kind == "overrun":
        raise Refused("Overrun played alone has no map. Write .html or .md instead.")
    story = [] if template == "map.svg" else chronicle(history)
    context = _VIEWS | {
        "title": title,
        "map_as_text": lambda chapter: map_as_text(chapter.after, _COLUMNS, _signs(chapter)),
        "history": history,
        "setup": history.setup,
        "now": history.now,
        "story": story,
        "mapped_rounds": _mapped_rounds(history, story),
    }
    if last_evening:
        return _for_a_chat(history, *story[-1], context).encode()
    page = environment(markdown=template == "report.md").get_template(template)
    return page.render(context).encode()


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


def _for_a_chat(
    history: History, evening: Evening, chapters: list[Chapter], context: dict[str, object]
) -> str:
    """With as many of the evening's happenings as fit in one message."""
    template = environment(markdown=True).get_template("evening.md")
    happenings = _unnested(chapters)
    for most in _MOST_TOLD:
        told = _weightiest(happenings, most)
        untold = len(happenings) - len(told)
        summary = evenings.recap(history, evening, comings_and_goings=untold > 0)
        text = template.render(context, most=most, told=told, untold=untold, summary=summary)
        if len(text) <= CHAT_MESSAGE:
            break
    return text


def _unnested(chapters: list[Chapter]) -> list[Remark | Clash]:
    happenings: list[Remark | Clash] = []
    for happening in (each for chapter in chapters for each in chapter.happenings):
        happenings.append(happening)
        if isinstance(happening, Clash):
            happenings += happening.remarks
    return happenings


def _weightiest(happenings: list[Remark | Clash], most: int) -> list[Remark | Clash]:
    """The largest battles, and half as many remarks: the latest, with corrections last."""
    sizes = {
        place: each.state.battle.tokens
        for place, each in enumerate(happenings)
        if isinstance(each, Clash)
    }
    battles = sorted(sizes, key=sizes.__getitem__, reverse=True)[:most]
    remarks = [place for place in reversed(range(len(happenings))) if place not in sizes]
    remarks.sort(key=lambda place: happenings[place].kind == "correction")
    return [happenings[place] for place in sorted(battles + remarks[: (most + 1) // 2])]
