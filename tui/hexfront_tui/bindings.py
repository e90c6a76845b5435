"""What Hexfront adds to Textual's bindings: a key that cannot be used says why.

A binding's `description` is for the footer, and its `tooltip` for help, the palette and
docs/keys.md. Its `key_display` is given only where it stands for several keys, such as 0-9.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from textual.binding import ActiveBinding, Binding
from textual.dom import DOMNode
from textual.keys import format_key
from textual.screen import Screen

FIRST = Binding.Group("The way on, which leads the footer")
PINNED = Binding.Group("Always at the right of the footer")
PINNED_IF_WIDE = Binding.Group("At the right of a wide footer")

ARROWS = ("up", "down", "left", "right")
LIST_KEYS = ("up", "down", "pageup", "pagedown", "home", "end")
DIGITS = "1234567890"

HOST_ONLY = "An invitation is to this seat only, so that is left to the host."

_KEY_NAMES = {
    "enter": "Enter",
    "escape": "Esc",
    "space": "Space",
    "backspace": "Backspace",
    "delete": "Delete",
    "tab": "Tab",
    "shift+tab": "Shift+Tab",
}


class ExplainsActions:
    """A mixin for a screen or a widget. The app shows the reason when the key is pressed."""

    def why_not(self, action: str) -> str | None:
        """Return why an action, named without `action_`, cannot be done now, or None if it can."""
        return None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return None if self.why_not(action) else True


def each_key(
    keys: Iterable[str],
    action: str,
    description: str = "",
    *,
    key_display: str,
    tooltip: str,
    priority: bool = False,
) -> list[Binding]:
    """Bind several keys that are listed as one. The action is told which was pressed."""
    return [
        Binding(key, f"{action}({key!r})", description, True, key_display, priority, tooltip)
        for key in keys
    ]


def key_name(key: str) -> str:
    """Turn Textual's name for a key, such as `question_mark`, into what a keyboard shows."""
    return _KEY_NAMES.get(key) or format_key(key)


@cache
def declared_bindings(node: type[DOMNode]) -> list[Binding]:
    """List a class's bindings that have a tooltip, in the order written, and then its bases'."""
    written = (each for cls in node.__mro__ for each in vars(cls).get("BINDINGS", ()))
    return [binding for binding in Binding.make_bindings(written) if binding.tooltip]


def listed_bindings(screen: Screen[Any]) -> list[ActiveBinding]:
    """List the active bindings that have a tooltip, one key each, the focused widget's first.

    Textual sorts them by key, which muddles the order where a key has several meanings.
    """
    active = screen.active_bindings
    listed: dict[str, ActiveBinding] = {}
    for node in (screen.focused or screen).ancestors_with_self:
        for binding in declared_bindings(type(node)):
            if (found := active.get(binding.key)) and found.tooltip == binding.tooltip:
                listed.setdefault(binding.tooltip, found)
    return sorted(listed.values(), key=lambda each: each.binding.group != FIRST)
