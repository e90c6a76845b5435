"""What every screen has: a status bar in which to tell and to ask, and the common actions."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from textual import events, getters, on, work
from textual.binding import Binding
from textual.content import Content
from textual.screen import ModalScreen, Screen

from hexfront_engine.errors import HexfrontError
from hexfront_engine.text import sanitize
from hexfront_tui.base_app import BaseApp
from hexfront_tui.bindings import PINNED, PINNED_IF_WIDE, ExplainsActions
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.widgets.key_bar import MORE_KEY
from hexfront_tui.widgets.menu_line import MenuLine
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


SHOW_HELP = Binding("?", "app.help", "Help", tooltip="Show the keys, and the rule for this phase", group=PINNED)  # fmt: skip
GO_BACK = Binding("escape,q", "go_back", "Back", tooltip="Go back", group=PINNED)
ESCAPE_BACK = Binding("escape", "go_back", "Back", priority=True, tooltip="Go back", group=PINNED)
"""Replaces `GO_BACK` on a screen with a text box, where q must be typed."""
LEAVE = Binding("q", "quit", "Quit", tooltip="Quit. Each order is saved as it is given", group=PINNED_IF_WIDE)  # fmt: skip
SWITCH_THEME = Binding("D", "app.toggle_dark", tooltip="Switch between dark and light")


class BaseScreen(ExplainsActions, Screen[Result]):
    """A subclass composes `self.status_bar` last.

    A `HexfrontError` that an action or an answer raises is shown as a refusal.
    """

    AUTO_FOCUS = ""
    BINDINGS = [Binding(MORE_KEY, "more_keys", priority=True)]

    if TYPE_CHECKING:
        app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        self.status_bar = StatusBar(self.guidance)
        self.refused_action: tuple[ExplainsActions, str] | None = None
        """The latest key's action, if `why_not` refused it."""

    # What a screen may override. After a change to what these give, call `refresh_bindings`,
    # or let a reactive with `bindings=True` do so.

    def guidance(self) -> Content:
        """Return the line that tells the player what to do next."""
        return Content()

    def rule(self) -> tuple[str, str] | None:
        """Return a title and a text for help to show above the keys."""
        return None

    def quit_warning(self) -> str | None:
        """Return a warning of what would be lost by leaving now, if anything would."""
        return "A change has not been saved yet." if self.app.writes else None

    # Keys.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return False if self.status_bar.is_asking else super().check_action(action, parameters)

    def action_more_keys(self) -> None:
        self.status_bar.keys.page += 1

    def on_key(self, event: events.Key) -> None:
        letter = event.character or ""
        if letter.isalpha() and not letter.isascii():
            self.refuse(f"'{letter}' is not a key here. Switch the keyboard to Latin letters.")

    @on(PasteRefused)
    def explain_paste(self, message: PasteRefused) -> None:
        self.refuse(message.reason)

    # Telling.

    def say(self, text: Content | str) -> None:
        """Show a message in the status bar until the next key."""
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

    @on(MenuLine.KeyPressed)
    def choose_from_menu(self, message: MenuLine.KeyPressed) -> None:
        if not (menu := self.status_bar.menu):
            return
        choice = next(
            (c for c in menu.choices if c.key in (message.key, message.key.lower())), None
        )
        if choice or message.key == "escape" or len(menu.choices) == 1:
            self.status_bar.menu = None
        self.status_bar.message = None
        if choice:
            with self.refusals_shown():
                choice.then()

    def ask(self, question: Question) -> None:
        """Open a prompt after the current message, since one question's answer may ask the next."""
        self.call_later(setattr, self.status_bar, "question", question)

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

    # Slow work.

    @work(exclusive=True, group="in_background")
    async def in_background(
        self, job: Callable[[], Written], then: Callable[[Written], object]
    ) -> None:
        """Run a job in a thread, so that keys are answered meanwhile."""
        with self.refusals_shown():
            result = await asyncio.to_thread(job)
            # As a message, which a screen that has been dismissed no longer takes.
            self.call_later(self._unless_refused, partial(then, result))

    def _unless_refused(self, then: Callable[[], object]) -> None:
        with self.refusals_shown():
            then()

    # Writing.

    def write(self, write: Callable[[], Written], then: Callable[[Written], object]) -> None:
        """Change the saves folder or a collection, once no other terminal has the lock."""
        self.when_written(self.app.writes.submit(write), then)

    def when_written(
        self, written: asyncio.Future[Written], then: Callable[[Written], object]
    ) -> None:
        """Call `then` once a write is done. An immediate refusal raises, so a prompt stays open."""

        def later() -> None:
            if not written.cancelled():
                self._unless_refused(lambda: then(written.result()))

        if written.done():
            then(written.result())
        else:
            written.add_done_callback(lambda _: self.call_later(later))

    # Leaving.

    def action_go_back(self) -> None:
        if self.is_active:
            self.dismiss()

    def before_leaving(self, leave: Callable[[], object]) -> None:
        if warning := self.quit_warning():
            self.offer(leave_all_the_same(warning, leave))
        else:
            leave()

    def action_quit(self) -> None:
        self.before_leaving(self.app.exit)


class Dialog(BaseScreen[Result], ModalScreen[Result]):
    """A screen that covers another for a moment, and hands it a result."""
