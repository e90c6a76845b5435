"""The line in which a `Menu` is answered."""

from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from hexfront_tui.bindings import key_name
from hexfront_tui.formatting.styled_text import key_label, presses
from hexfront_tui.formatting.text_layout import flowed
from hexfront_tui.widgets.prompts import Menu


class MenuLine(Widget, can_focus=True):
    auto_links = reactive(False)
    menu: reactive[Menu | None] = reactive(None, layout=True)

    @dataclass
    class KeyPressed(Message):
        key: str
        """The character, or Textual's name for a key that has none."""

    def render(self) -> Content:
        choices = [(choice.key, choice.label) for choice in self.menu.choices] if self.menu else []
        labels = [
            presses(Content.assemble(key_label(key_name(key)), " ", label), key)
            for key, label in [*choices, ("escape", "Cancel")]
        ]
        return Content("\n").join(flowed(labels, self.app.size.width - self.gutter.width))

    def on_key(self, event: events.Key) -> None:
        event.stop()
        character = key_name(event.key)  # A click sends a key's name without its character.
        self.post_message(self.KeyPressed(character if len(character) == 1 else event.key))
