"""The bottom of every screen: a guide line, and under it the keys, a menu or a prompt."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget

from hexfront_tui.widgets.caption import Caption
from hexfront_tui.widgets.key_bar import KeyBar
from hexfront_tui.widgets.menu_line import MenuLine
from hexfront_tui.widgets.prompt_line import PromptLine
from hexfront_tui.widgets.prompts import Menu, Question


class StatusBar(Widget):
    """The guide line and the footer, which are redrawn on the screen's `refresh_bindings`.

    A menu or a prompt borrows the focus until it is answered.
    """

    message: var[Content | None] = var(None, init=False, always_update=True, bindings=True)
    """Shown in place of the guidance until the next action."""
    menu: var[Menu | None] = var(None, init=False, bindings=True)
    question: var[Question | None] = var(None, init=False, bindings=True)

    def __init__(self, guidance: Callable[[], Content]) -> None:
        super().__init__()
        self._guidance = guidance
        self._guide, self.keys = Caption(id="guide"), KeyBar()
        self._menu_line, self._prompt = MenuLine(), PromptLine()
        self._lender: Widget | None = None
        """The widget that gets the focus back."""

    def compose(self) -> ComposeResult:
        yield self._guide
        yield self.keys
        yield self._menu_line
        yield self._prompt

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._show_guide)
        self.watch(self.screen, "focused", self._focus_moved, init=False)
        self.call_later(self._show_guide)

    @property
    def is_asking(self) -> bool:
        return bool(self.menu or self.question)

    @property
    def typed(self) -> str:
        return self._prompt.input.value

    def _show_guide(self, _: object = None) -> None:
        if self.menu:
            text = Content.assemble(self.menu.question).stylize_before("bold")
        elif self.question:
            text = self.message or Content.assemble(self.question.hint).stylize_before("$muted")
        else:
            text = self.message or self._guidance()
        self._guide.show(text)

    def watch_menu(self, menu: Menu | None) -> None:
        self._menu_line.menu = menu
        self._switch_line()

    def watch_question(self, question: Question | None) -> None:
        if question:
            self.message = None
            self._prompt.open(question)
        self._switch_line()

    def _switch_line(self) -> None:
        self.keys.display = not self.is_asking
        self._menu_line.display = bool(self.menu)
        self._prompt.display = bool(self.question and not self.menu)
        if self.is_asking:
            self._hold_focus()
        elif self.has_focus_within:
            self.screen.set_focus(self._lender, scroll_visible=False)

    def _focus_moved(self) -> None:
        self.call_later(self._hold_focus)

    def _hold_focus(self) -> None:
        """Keep the focus on an open question. A widget that took it gets it after the answer."""
        if self.is_asking:
            if self.screen.focused and not self.has_focus_within:
                self._lender = self.screen.focused
            line = self._menu_line if self.menu else self._prompt.input
            self.screen.set_focus(line, scroll_visible=False)
