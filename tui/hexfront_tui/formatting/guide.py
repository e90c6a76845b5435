"""The line that says what to do next, or what an order came to."""

from collections.abc import Collection, Sequence

from textual.content import Content

from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.setup import Setup
from hexfront_engine.seats import consent
from hexfront_engine.seats.visibility import Viewer
from hexfront_engine.text import listed, who
from hexfront_engine.views import hints
from hexfront_tui.formatting.styled_text import key_label, muted, sentence
from hexfront_tui.formatting.text_layout import BLANK


def what_to_do(state: GameState, viewer: Viewer, possible: Collection[str]) -> Content:
    """`possible` has the actions that can be done now."""
    position, waiting = state.position, consent.waiting_for(state.position)
    text = hints.what_now(state) + "".join(f" {who(seat)} is ready." for seat in position.ready)
    called = viewer.seat in waiting
    if waiting and not called and (position.ready or position.offer or not viewer.is_table):
        text += f" Waiting for {listed(map(who, waiting))}."
    notice = Content.assemble((" Your turn ", "bold reverse $success"), " ") if called else BLANK
    line = notice + sentence(state.setup, text)
    if "accept" in possible:
        key, does = "y", "accept"
    elif "next" in possible and viewer.seat not in position.ready and not position.offer:
        key, does = "n", hints.what_next_does(state, viewer.seat)
    else:
        return line
    return Content.assemble(line, muted(" Press "), key_label(key), muted(f" to {does}."))


def reply_text(setup: Setup, says: Sequence[str], warnings: Sequence[str]) -> Content:
    """An order's warnings or, with none, the first thing that it said."""
    if warnings:
        return sentence(setup, f"! {' '.join(warnings)}", "bold $warning")
    return sentence(setup, says[0])
