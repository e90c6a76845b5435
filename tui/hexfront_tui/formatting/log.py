"""What an order said: in the log, or to whoever gave it."""

from collections.abc import Sequence

from textual.content import Content

from hexfront_engine.rules.log_line import LogLine
from hexfront_engine.rules.setup import Setup
from hexfront_engine.storage.entry import Entry
from hexfront_tui.formatting.styled_text import muted, sentence

_STYLES = {"turn": "bold", "note": "italic $warning", "correction": "italic"}


def event_text(setup: Setup, entry: Entry, event: LogLine) -> Content:
    """Style an event's sentence, adding who gave the order if the sentence does not say."""
    text = sentence(setup, event.text, _STYLES.get(event.kind, ""))
    if (giver := entry.unnamed_giver(event)) is None:
        return text
    return Content.assemble(text, muted(f" ({setup.names[giver]})"))


def reply_text(setup: Setup, says: Sequence[str], warnings: Sequence[str]) -> Content:
    """Style an order's warnings or, if it has none, the first thing that it said."""
    if warnings:
        return sentence(setup, f"! {' '.join(warnings)}", "bold $warning")
    return sentence(setup, says[0])
