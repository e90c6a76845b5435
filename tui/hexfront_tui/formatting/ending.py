"""The banner that says who won or leads."""

from textual.content import Content

from hexfront_engine.rules.game_state import GameState
from hexfront_engine.views.summaries import standings
from hexfront_tui.formatting.text_layout import centred, first_that_fits, wrapped


def verdict_lines(state: GameState, width: int) -> list[Content]:
    """Lay out the verdict without colours, since the banner has the winner's colour."""
    verdict = state.say(standings.verdict(state))
    if state.position.winner is None:
        headline = Content(verdict)
    else:
        starred = (Content(f"{stars}  {verdict}  {stars}") for stars in ("★ ★ ★", "★"))
        headline = first_that_fits(width, *starred, Content(verdict))
    return [centred(line, width) for line in wrapped(headline.stylize("bold"), width)]


def banner_lines(state: GameState, length: str, dates: str, width: int) -> list[Content]:
    line = first_that_fits(width, Content(f"{length} · {dates}"), Content(length))
    return [*verdict_lines(state, width), centred(line, width)]
