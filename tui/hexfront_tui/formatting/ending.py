"""Who won or leads, the standings, the turning points and the records."""

from textual.content import Content

from hexfront_engine.rules.campaign import ending
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.setup import Setup
from hexfront_engine.text import player_placeholder
from hexfront_engine.views.guidance import captions, hints
from hexfront_engine.views.history import records
from hexfront_engine.views.history.evenings import evenings
from hexfront_engine.views.history.history import History
from hexfront_engine.views.history.records import Feat
from hexfront_engine.views.history.turning_points import TurningPoint
from hexfront_engine.views.summaries import standings
from hexfront_tui.formatting.styled_text import badge, muted, name_of, sentence
from hexfront_tui.formatting.text_layout import centred, first_that_fits, fit, spread, wrapped

_PLACE = 6
"""Columns, for a place's number and its player's badge."""
_TITLE, _FIGURE = 18, 12
"""Columns, for a record."""


def verdict_lines(state: GameState, width: int) -> list[Content]:
    """In plain text, since the banner has the winner's colour."""
    verdict = state.say(_verdict(state))
    if state.position.winner is None:
        headline = Content(verdict)
    else:
        starred = (Content(f"{stars}  {verdict}  {stars}") for stars in ("★ ★ ★", "★"))
        headline = first_that_fits(width, *starred, Content(verdict))
    return [centred(line, width) for line in wrapped(headline.stylize("bold"), width)]


def banner_lines(history: History, width: int) -> list[Content]:
    length, played = records.length(history), evenings(history)
    dates = " to ".join(dict.fromkeys((played[0].date, played[-1].date)))
    line = first_that_fits(width, Content(f"{length} · {dates}"), Content(length))
    return [*verdict_lines(history.now, width), centred(line, width)]


def _verdict(state: GameState) -> str:
    if state.phase == "over":
        return hints.what_now(state).removesuffix(".")
    leader = ending.leader(state)
    return (
        f"{captions.round_label(state)}: "
        f"{'nobody' if leader is None else player_placeholder(leader)} leads"
    )


def standing_lines(state: GameState, width: int) -> list[Content]:
    setup, lines = state.setup, []
    for row in standings.rows(state):
        label = Content.assemble(
            f"{row.place} ", badge(setup, row.seat), " ", name_of(setup, row.seat)
        )
        lines.append(spread(label, Content(row.brief), width))
        lines += [
            line.pad_left(_PLACE) for line in wrapped(muted(state.say(row.why)), width - _PLACE)
        ]
    return lines


def turning_point_lines(setup: Setup, points: list[TurningPoint], width: int) -> list[Content]:
    margin = max((len(f"Round {point.round}  ") for point in points), default=0)
    lines = []
    for round, text in points:
        first, *rest = wrapped(sentence(setup, text), width - margin)
        lines.append(fit(muted(f"Round {round}"), margin) + first)
        lines += [line.pad_left(margin) for line in rest]
    return lines or [muted("None yet.")]


def records_lines(setup: Setup, held: list[Feat], width: int) -> list[Content]:
    """A holder who does not fit beside the feat goes underneath."""
    feats = [fit(muted(each.title), _TITLE) + Content.styled(each.figure, "bold") for each in held]
    holders = [sentence(setup, each.holder) for each in held]
    margin = max([_TITLE + _FIGURE, *(feat.cell_length + 1 for feat in feats)])
    lines = []
    for feat, holder in zip(feats, holders, strict=True):
        if margin + holder.cell_length <= width:
            lines.append(fit(feat, margin) + holder)
        else:
            lines += [feat, *(line.pad_left(2) for line in wrapped(holder, width - 2))]
    return lines or [muted("None yet.")]
