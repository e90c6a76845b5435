"""The last evening as one message for a chat: who leads, and the games at tables."""

from hexfront_engine import limits
from hexfront_engine.views.history import evenings
from hexfront_engine.views.history.chronicle import Aside, Clash, chronicle
from hexfront_engine.views.history.history import History
from hexfront_engine.views.reports.environment import environment
from hexfront_engine.views.summaries import fights, standings

CHAT_MESSAGE = 2_000
"""The most characters that Discord takes in a message."""
_MOST_TOLD = (40, 20, 15, 12, 10, 8, 6, 5, 4, 3, 2, 1, 0)


def chat_message(title: str, history: History) -> str:
    """Tell as much of the evening as fits: its largest games, and its latest remarks."""
    evening, chapters = chronicle(history)[-1]
    happenings = [each for chapter in chapters for each in chapter.happenings]
    clashes = [each for each in happenings if isinstance(each, Clash)]
    rolled = [each.state.battle for each in clashes if each.state.battle.settled_by == "roll"]
    games = [each.state for each in clashes if each.state.battle.settled_by != "roll"]
    remarks = [
        remark
        for each in happenings
        for remark in (each.remarks if isinstance(each, Clash) else [each])
        if isinstance(remark, Aside)
    ]
    by_weight = sorted(remarks, key=lambda remark: remark.kind != "correction")[::-1]
    now, template = history.now, environment(markdown=True).get_template("evening.md")
    rows = [] if history.setup.kind == "overrun" else standings.rows(now)
    for most in _MOST_TOLD:
        told = sorted(games, key=lambda game: -sum(s.budget for s in game.battle.sides))[:most]
        said = by_weight[: (most + 1) // 2]
        untold = len(games) + len(remarks) - len(told) - len(said)
        recap = evenings.recap(history, evening, comings_and_goings=untold > 0)
        text = template.render(
            title=title,
            now=now,
            headline=recap.headline,
            verdict=standings.verdict(now),
            games=[
                (game.battle.hex or "Raid", fights.in_a_line(game))
                for game in games
                if game in told
            ],
            rolls=fights.rolls_in_a_line(rolled) if rolled else "",
            remarks=[remark for remark in remarks if remark in said],
            untold=untold,
            changes=recap.changes[:most],
            rows=rows[: limits.MAX_PLAYERS + most],
            overrun=fights.overrun_status(now.overrun) if not rows and now.overrun else None,
        )
        if len(text) <= CHAT_MESSAGE:
            break
    return text
