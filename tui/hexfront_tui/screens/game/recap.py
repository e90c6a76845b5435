"""Where play stood, for a group that is setting the table up again."""

from itertools import islice

from textual.content import Content

from hexfront_engine.games.game_view import GameView
from hexfront_engine.views.history.evenings import last_recap
from hexfront_tui.formatting.log import event_text
from hexfront_tui.formatting.styled_text import key_label, muted, sentence

_NOTES = 2


def recap_of(view: GameView) -> list[Content]:
    """Sum up the last evening, with the latest notes and then the weightiest changes."""
    setup, texts = view.state.setup, []
    for _, note in islice(view.history.notes(), _NOTES):
        texts.append(event_text(setup, note, note.says[0]))
    if recap := last_recap(view.history):
        changes = (sentence(setup, change) for change in recap.changes)
        texts = [sentence(setup, recap.headline, "bold $primary"), *texts, *changes]
        if setup.kind == "campaign":
            texts.append(Content.assemble(key_label("W"), muted(" lists what to lay out.")))
        if view.viewer.is_table:  # Until then, last time's phones find no server.
            texts.append(Content.assemble(key_label("P"), muted(" lets phones in.")))
    return texts
