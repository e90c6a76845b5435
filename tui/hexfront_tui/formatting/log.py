"""One sentence of the log."""

from textual.content import Content

from hexfront_engine.rules.events import Event
from hexfront_engine.rules.setup import Setup
from hexfront_engine.storage.entry import Entry
from hexfront_engine.text import who
from hexfront_tui.formatting.styled_text import muted, sentence

_STYLES = {"turn": "bold", "note": "italic $warning", "correction": "italic"}


def event_text(setup: Setup, entry: Entry, event: Event) -> Content:
    """With the seat that gave the order, where the sentence does not say so itself."""
    text = sentence(setup, event.text, _STYLES.get(event.kind, ""))
    if entry.by is None or event is not entry.says[0] or event.text.startswith(f"{who(entry.by)} "):
        return text
    return Content.assemble(text, muted(f" ({setup.names[entry.by]})"))
