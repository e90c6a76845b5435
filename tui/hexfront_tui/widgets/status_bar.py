"""The bottom of every screen: what to do or what happened, and then the keys or a prompt."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from hexfront_tui.formatting.styled_text import clickable, key_label, muted
from hexfront_tui.formatting.text_layout import flowed, spread, wrapped
from hexfront_tui.keymap import KEY_NAMES, Action
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Menu, Question

if TYPE_CHECKING:
    from hexfront_tui.widgets.prompt_line import PromptLine

_ALWAYS_SHOWN = ("Help", "Back", "Done")
_SHOWN_WITH_ROOM = (*_ALWAYS_SHOWN, "Undo", "Order", "Quit")
_MOST_LINES = 12


class StatusBar(Widget):
    """It lies over the panes, so that a long message never makes the map change size."""

    def __init__(
        self, guidance: Callable[[], Content], actions: Callable[[], Sequence[Action]]
    ) -> None:
        super().__init__()
        self.message: Content | None = None
        self.menu: Menu | None = None
        self.question: Question | None = None
        self._guidance, self._actions = guidance, actions
        self._guide = LineView(self._guide_lines, id="guide")
        self._keys = LineView(self._key_lines, id="keys")
        self._prompt: PromptLine | None = None

    def compose(self) -> ComposeResult:
        yield self._guide
        yield self._keys

    def redraw(self) -> None:
        self._guide.redraw()
        self._keys.redraw()

    async def open_prompt(self, question: Question) -> None:
        if not self._prompt:  # Made on first use, since `Input` is slow to import and to mount.
            from hexfront_tui.widgets.prompt_line import PromptLine

            self._prompt = PromptLine()
            await self.mount(self._prompt)
        self.question, self.message = question, None
        self._keys.display, self._prompt.display = False, True
        self._prompt.open(question)
        self.focus_prompt()
        self.redraw()

    def focus_prompt(self) -> None:
        if self._prompt:
            self.screen.set_focus(self._prompt.input, scroll_visible=False)

    @property
    def typed(self) -> str:
        return self._prompt.input.value if self._prompt else ""

    def close_prompt(self) -> None:
        self.question = None
        if self._prompt:
            self._keys.display, self._prompt.display = True, False

    def _guide_lines(self, width: int) -> list[Content]:
        if self.menu:
            text = Content.assemble(self.menu.question).stylize_before("bold")
        elif self.question:
            text = self.message or Content.assemble(self.question.hint).stylize_before("$muted")
        else:
            text = self.message or self._guidance()
        lines = wrapped(text, width)
        return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], muted("…")]

    def _key_lines(self, width: int) -> list[Content]:
        if self.menu:
            keys = [
                _key(choice.key, KEY_NAMES.get(choice.key, choice.key), choice.label)
                for choice in self.menu.choices
            ]
            return flowed([*keys, _key("escape", "Esc", "Cancel")], width)
        fixed = _SHOWN_WITH_ROOM if width >= 76 else _ALWAYS_SHOWN
        actions = [action for action in self._actions() if action.label]
        keys = [_key(None if a.takes_key else a.keys[0], a.shown, a.label) for a in actions]
        always = Content("  ").join(
            k for k, a in zip(keys, actions, strict=True) if a.label in fixed
        )
        others = [k for k, a in zip(keys, actions, strict=True) if a.label not in fixed]
        return [spread(flowed(others, width - always.cell_length - 2)[0], always, width)]


def _key(key: str | None, shown: str, label: Content | str) -> Content:
    text = Content.assemble(key_label(shown), " ", label)
    return clickable(text, f"screen.press({key!r})") if key else text
