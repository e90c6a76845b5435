"""The bottom of every screen: what to do or what happened, and then the keys or a prompt."""

from collections.abc import Callable, Sequence
from functools import cache

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget

from hexfront_tui.formatting.styled_text import key_label, muted, presses
from hexfront_tui.formatting.text_layout import flowed, spread, wrapped
from hexfront_tui.keymap import KEY_NAMES, MORE_KEY, Action
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompt_line import PromptLine
from hexfront_tui.widgets.prompts import Menu, Question

_MOST_LINES = 12
_ROOMY = 76


class StatusBar(Widget):
    """Like Textual's `Footer`, it follows `refresh_bindings`, but mounts no widget for each key."""

    message: var[Content | None] = var(None, init=False, always_update=True, bindings=True)
    """Shown in place of the guidance until the next key."""
    menu: var[Menu | None] = var(None, init=False, bindings=True)
    question: var[Question | None] = var(None, init=False, bindings=True)

    page = var(0, init=False, bindings=True)
    """Of the keys, when they do not all fit."""

    def __init__(
        self, guidance: Callable[[], Content], actions: Callable[[], Sequence[Action]]
    ) -> None:
        super().__init__()
        self._guidance, self._actions = guidance, actions
        self._guide = LineView(self._guide_lines, id="guide")
        self._keys = LineView(self._key_lines, id="keys")
        self._prompt: PromptLine | None = None

    def compose(self) -> ComposeResult:
        yield self._guide
        yield self._keys

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._update, immediate=True)

    def _update(self, _: object) -> None:
        self._guide.update()
        self._keys.update()

    def reserve(self, lines: int) -> None:
        """Keep this many lines for the guide, so that the panes seldom have to make way."""
        self._guide.styles.min_height = lines

    async def open_prompt(self, question: Question) -> None:
        if not self._prompt:  # Mounted on first use, so as not to delay the start.
            self._prompt = PromptLine()
            await self.mount(self._prompt)
        self.question, self.message = question, None
        self._prompt.open(question)
        self.focus_prompt()

    def watch_question(self, question: Question | None) -> None:
        self._keys.display = question is None
        if self._prompt:
            self._prompt.display = question is not None
        if question is None:
            self.screen.set_focus(None)

    def focus_prompt(self) -> None:
        if self._prompt:
            self.screen.set_focus(self._prompt.input, scroll_visible=False)

    @property
    def typed(self) -> str:
        return self._prompt.input.value if self._prompt else ""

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
            keys = [_button(choice.key, choice.label) for choice in self.menu.choices]
            return flowed([*keys, _button("escape", "Cancel")], width)
        pins = ("always", "with room") if width >= _ROOMY else ("always",)
        actions = [action for action in self._actions() if action.label]
        pinned = Content("  ").join(_for(action) for action in actions if action.pinned in pins)
        others = [_for(action) for action in actions if action.pinned not in pins]
        room = width - pinned.cell_length - 2
        if len(pages := flowed(others, room)) > 1:
            more = _button(MORE_KEY, "More")
            pages = [
                Content("  ").join([page, more])
                for page in flowed(others, room - more.cell_length - 2)
            ]
        return [spread(pages[self.page % len(pages)], pinned, width)]


@cache
def _for(action: Action) -> Content:
    if action.takes_key:
        return key_label(action.shown, action.label)
    return _button(action.keys[0], action.label)


def _button(key: str, label: Content | str) -> Content:
    return presses(Content.assemble(key_label(KEY_NAMES.get(key, key)), " ", label), key)
