"""The footer, which lists the keys that can be used now."""

from textual.binding import Binding
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from hexfront_tui.bindings import PINNED, PINNED_IF_WIDE, key_name, listed_bindings
from hexfront_tui.formatting.styled_text import key_label, presses
from hexfront_tui.formatting.text_layout import flowed, spread

MORE_KEY = ";"
_WIDE = 76


class KeyBar(Widget):
    """Textual's `Footer` cuts off the keys that do not fit. This one has pages of them."""

    auto_links = reactive(False)
    page = reactive(0)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        width = self.size.width
        pins = (PINNED, PINNED_IF_WIDE) if width >= _WIDE else (PINNED,)
        shown = [b for _, b, enabled, _ in listed_bindings(self.screen) if enabled and b.show]
        pinned = Content("  ").join(_label(b) for b in shown if b.group in pins)
        others = [_label(b) for b in shown if b.group not in pins]
        room = width - pinned.cell_length - 2
        if len(pages := flowed(others, room)) > 1:
            more = presses(key_label(MORE_KEY, "More"), MORE_KEY)
            room -= more.cell_length + 2
            pages = [Content("  ").join([page, more]) for page in flowed(others, room)]
        return spread(pages[self.page % len(pages)], pinned, width)


def _label(binding: Binding) -> Content:
    if binding.key_display:
        return key_label(binding.key_display, binding.description)
    return presses(key_label(key_name(binding.key), binding.description), binding.key)
