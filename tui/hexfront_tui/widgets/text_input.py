"""A line of text that never drops part of a paste without a word."""

from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.widgets import Input


@dataclass
class PasteRefused(Message):
    reason: str


class TextInput(Input):
    """Textual's `Input` keeps only a paste's first line, and ignores one that is too long."""

    between_lines: str | None = None
    """What joins the lines of a paste. With None, only one line is taken."""

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        lines = [line.strip() for line in event.text.splitlines() if line.strip()]
        text = event.text.strip("\r\n") if len(event.text.splitlines()) == 1 else None
        if text is None and (len(lines) < 2 or self.between_lines):
            text = (self.between_lines or "").join(lines)
        if text is None:
            self._refuse(f"That paste has {len(lines):,} lines, and this takes one.")
        elif (
            self.max_length
            and len(self.value) - len(self.selected_text) + len(text) > self.max_length
        ):
            self._refuse(f"That paste has {len(text):,} characters, and {self.max_length:,} fit.")
        else:
            self.replace(text.replace("\t", " "), *self.selection)

    def _refuse(self, reason: str) -> None:
        self.post_message(PasteRefused(f"{reason} Nothing was pasted."))
