"""A fight as history shows it."""

from textual.content import Content

from hexfront_engine.rules.game_state import GameState
from hexfront_engine.views.guidance import hints
from hexfront_tui.formatting.battle import battle_lines
from hexfront_tui.formatting.overrun import overrun_lines
from hexfront_tui.formatting.styled_text import section_heading, sentence
from hexfront_tui.formatting.text_layout import BLANK, wrapped


def fight_lines(state: GameState, width: int) -> list[Content]:
    """Lay out a battle, with its Overrun if it had one, or a game of Overrun alone."""
    width, overrun = min(width, 100), state.overrun
    lines = battle_lines(state, width, height=0) if state.setup.kind == "campaign" else []
    if state.setup.kind == "event" and not overrun:
        lines = wrapped(sentence(state.setup, hints.what_now(state)), width)
    if lines and overrun:
        lines += [BLANK, section_heading("Overrun", width)]
    if overrun:
        lines += overrun_lines(state.setup, overrun, width, height=0, all_bids=True)
    return lines
