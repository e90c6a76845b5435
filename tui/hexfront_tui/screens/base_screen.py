"""What every screen has: a keymap, and a status bar in which to tell and to ask."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual import events, getters, on
from textual.binding import Binding
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.text import sanitize
from hexfront_tui.base_app import BaseApp, OpenHelp, SwitchTheme
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.keymap import MORE_KEY, Action, stages_in_words
from hexfront_tui.textual_patches import PatchedScreen
from hexfront_tui.widgets.prompts import (
    AnswerCancelled,
    AnswerChanged,
    Answered,
    Ask,
    Choose,
    Menu,
    Question,
    leave_all_the_same,
)
from hexfront_tui.widgets.status_bar import StatusBar
from hexfront_tui.widgets.text_input import PasteRefused

Result = TypeVar("Result")
Written = TypeVar("Written")


class BaseScreen(PatchedScreen[Result]):
    """A subclass lists its `KEYMAP`, and composes `self.status_bar` last.

    A `HexfrontError` that an action or an answer raises is shown as a refusal.
    """

    KEYMAP: ClassVar[Sequence[Action]] = ()
    KEYS_FIRST: ClassVar[bool] = False
    """The keymap goes before the keys of an input that has the focus."""
    AUTO_FOCUS = ""

    if TYPE_CHECKING:
        app = getters.app(BaseApp)

    def __init_subclass__(cls, **options: Any) -> None:
        # A key's meaning depends on the stage, and one that cannot be used says why, so every
        # key is bound to the one action that sorts this out.
        keys = dict.fromkeys([MORE_KEY, *(key for action in cls.KEYMAP for key in action.keys)])
        cls.BINDINGS = [Binding(key, f"press({key!r})", priority=cls.KEYS_FIRST) for key in keys]
        super().__init_subclass__(**options)

    def __init__(self) -> None:
        super().__init__()
        self.status_bar = StatusBar(self.guidance, self.possible)

    # What a screen may override. After a change to what these give, call `refresh_bindings`,
    # or let a reactive with `bindings=True` do so.

    @property
    def stage(self) -> str:
        return ""

    def guidance(self) -> Content:
        """What to do next."""
        return Content()

    def rule(self) -> tuple[str, str] | None:
        """A title and a text for help to show above the keys."""
        return None

    def quit_warning(self) -> str | None:
        """What would be lost by leaving now."""
        return "A change has not been saved yet." if self.app.writes else None

    def target_of(self, action: Action) -> Widget:
        return self.query_one(action.target) if action.target else self

    # Keys.

    def meanings(self) -> list[Action]:
        return [a for a in self.KEYMAP if not a.stages or self.stage in a.stages]

    def why_not(self, action: Action) -> str | None:
        if action.host_only and self.app.invited:
            return "An invitation is to this seat only, so that is left to the host."
        try:
            return action.why_not(self.target_of(action))
        except Refused as no_target:
            return str(no_target)

    def possible(self) -> list[Action]:
        return [action for action in self.meanings() if not self.why_not(action)]

    def perform(self, action: Action, key: str) -> None:
        if why_not := self.why_not(action):
            raise Refused(why_not)
        action.run(self.target_of(action), key)

    def action_press(self, key: str) -> None:
        if self.status_bar.question:  # The prompt has no use for this key, or has lost the focus.
            self.status_bar.focus_prompt()
            return
        if key == MORE_KEY and not self.status_bar.menu:
            self.status_bar.page += 1
            return
        self.status_bar.message, self.status_bar.page = None, 0
        with self.refusals_shown():
            if menu := self.status_bar.menu:
                self._choose_from(menu, key)
            elif action := next((a for a in self.meanings() if key in a.keys), None):
                self.perform(action, key)
            elif elsewhere := [a for a in self.KEYMAP if key in a.keys]:
                stages = stages_in_words(*elsewhere)
                raise Refused(f"That key does nothing just now. It is for {stages}.")

    def on_key(self, event: events.Key) -> None:
        """For keys that have no binding: a menu's, and letters of another keyboard layout."""
        character = event.character if event.is_printable else None
        if character and character.isalpha() and not character.isascii() and not self.focused:
            self.refuse(f"'{character}' is not a key here. Switch the keyboard to Latin letters.")
        elif self.status_bar.menu:
            event.stop()
            event.prevent_default()
            self.action_press(character or event.key)

    @on(PasteRefused)
    def explain_paste(self, message: PasteRefused) -> None:
        self.refuse(message.reason)

    # Telling.

    def say(self, text: Content | str) -> None:
        """Until the next key."""
        self.status_bar.message = Content(sanitize(text)) if isinstance(text, str) else text

    def refuse(self, reason: object) -> None:
        self.say(Content.styled(f"✗ {sanitize(str(reason))}", "bold $error"))

    @contextmanager
    def refusals_shown(self) -> Iterator[None]:
        try:
            yield
        except HexfrontError as refusal:
            self.refuse(refusal)

    # Asking.

    def offer(self, menu: Menu) -> None:
        self.status_bar.menu = menu

    @on(Choose)
    def offer_for_widget(self, message: Choose) -> None:
        self.offer(message.menu)

    def _choose_from(self, menu: Menu, key: str) -> None:
        choice = next((c for c in menu.choices if c.key in (key, key.lower())), None)
        if choice or key == "escape" or len(menu.choices) == 1:
            self.status_bar.menu = None
        if choice:
            choice.then()

    def ask(self, question: Question) -> None:
        self.call_later(self.status_bar.open_prompt, question)

    @on(Ask)
    def ask_for_widget(self, message: Ask) -> None:
        self.ask(message.question)

    @on(AnswerChanged)
    def show_preview(self) -> None:
        if question := self.status_bar.question:
            try:
                preview = question.preview(self.status_bar.typed) if question.preview else None
            except HexfrontError as refusal:  # Only half typed, most likely, so not in red.
                preview = muted(sanitize(str(refusal)))
            self.status_bar.message = preview

    @on(Answered)
    def take_answer(self, message: Answered) -> None:
        if question := self.status_bar.question:
            self.status_bar.message = None
            with self.refusals_shown():
                question.answer(message.text)
                self.status_bar.question = None

    @on(AnswerCancelled)
    def cancel_question(self) -> None:
        question = self.status_bar.question
        self.status_bar.question, self.status_bar.message = None, None
        if question and question.cancel:
            question.cancel()

    # Writing.

    def write(self, write: Callable[[], Written], then: Callable[[Written], object]) -> None:
        """Change the saves folder or a collection, once no other terminal has the lock."""
        self.when_written(self.app.writes.submit(write), then)

    def when_written(
        self, written: asyncio.Future[Written], then: Callable[[Written], object]
    ) -> None:
        """If it is refused at once, this raises, so that a prompt keeps what was typed."""

        def later() -> None:
            if not written.cancelled():
                with self.refusals_shown():
                    then(written.result())

        if written.done():
            then(written.result())
        else:
            written.add_done_callback(lambda _: self.call_later(later))

    # What most keymaps have.

    def show_help(self) -> None:
        verdicts = [(action, self.why_not(action)) for action in self.meanings()]
        self.post_message(OpenHelp(self.rule(), verdicts))

    def switch_theme(self) -> None:
        self.post_message(SwitchTheme())

    def go_back(self) -> None:
        if self.is_active:
            self.dismiss()

    def before_leaving(self, leave: Callable[[], object]) -> None:
        if warning := self.quit_warning():
            self.offer(leave_all_the_same(warning, leave))
        else:
            leave()

    def quit(self) -> None:
        self.before_leaving(self.app.exit)


class Dialog(BaseScreen[Result], ModalScreen[Result]):
    """A screen that covers another for a moment, and hands it a result."""


HELP = Action(
    "?", "Help", BaseScreen.show_help, "Show the keys, and the rule for this phase", pinned="always"
)
QUIT = Action(
    "q", "Quit", BaseScreen.quit, "Quit. Each order is saved as it is given", pinned="with room"
)
THEME = Action("D", "", BaseScreen.switch_theme, "Switch between dark and light")
BACK = Action(("escape", "q"), "Back", BaseScreen.go_back, "Go back", pinned="always")
ESCAPE = Action(("escape",), "Back", BaseScreen.go_back, "Go back", pinned="always")
"""For a screen on which q is typed."""
