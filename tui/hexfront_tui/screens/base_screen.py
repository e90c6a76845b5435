"""What every screen has: keys from the action table, a footer, menus and a prompt."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from textual import events, work
from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from hexfront_engine import limits
from hexfront_engine.errors import Busy, HexfrontError
from hexfront_engine.text import defused
from hexfront_tui.keymap import Action, stages_in_words
from hexfront_tui.widgets.prompts import Menu, Question, yes_or_no
from hexfront_tui.widgets.status_bar import StatusBar

if TYPE_CHECKING:
    from textual.widgets import Input

    from hexfront_tui.app import Hexfront

Result = TypeVar("Result")


class BaseScreen(Screen[Result]):
    """A subclass names its `KEYMAP`, and composes `self.status_bar` last."""

    KEYMAP: ClassVar[tuple[Action, ...]] = ()
    KEYS_FIRST: ClassVar[bool] = False
    """The table's keys go before those of an input that has the focus."""
    AUTO_FOCUS = ""

    # As Textual declares it, every change of focus repaints the whole screen.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init_subclass__(cls, **options: Any) -> None:
        keys = dict.fromkeys(key for action in cls.KEYMAP for key in action.keys)
        cls.BINDINGS = [Binding(key, f"press({key!r})", priority=cls.KEYS_FIRST) for key in keys]
        super().__init_subclass__(**options)

    def __init__(self) -> None:
        super().__init__()
        self.status_bar = StatusBar(self.guidance, self.possible)
        self.waiting: list[Callable[[], object]] = []
        """Writes that wait for another terminal to release the lock."""

    @property
    def hexfront(self) -> "Hexfront":
        return cast("Hexfront", self.app)

    # What a screen may override.

    @property
    def stage(self) -> str:
        return ""

    def guidance(self) -> Content:
        """What to do next."""
        return Content()

    def rule(self) -> tuple[str, str] | None:
        """A title and a text for help to show above the keys."""
        return None

    def why_not(self, action: Action) -> str | None:
        if action.host_only and self.hexfront.invited:
            return "An invitation is to this seat only, so that is left to the host."
        return None

    def target(self, name: str) -> DOMNode:
        """Whose action it is, from what stands before the colon in the table."""
        return self.query_one(f"#{name}")

    def redraw(self) -> None:
        self.status_bar.redraw()

    # Keys.

    def meanings(self) -> list[Action]:
        return [
            action for action in self.KEYMAP if not action.stages or self.stage in action.stages
        ]

    def possible(self) -> list[Action]:
        return [action for action in self.meanings() if not self.why_not(action)]

    async def action_press(self, key: str) -> None:
        if self.status_bar.question:  # The prompt has no use for this key, or has lost the focus.
            self.status_bar.focus_prompt()
            return
        self.status_bar.message = None
        with self.refusals_shown():
            if menu := self.status_bar.menu:
                choice = next((c for c in menu.choices if c.key in (key, key.lower())), None)
                if choice or key == "escape" or len(menu.choices) == 1:
                    self.status_bar.menu = None
                if choice:
                    choice.then()
            elif action := next((a for a in self.meanings() if key in a.keys), None):
                if why_not := self.why_not(action):
                    raise HexfrontError(why_not)
                target, _, do = action.do.rpartition(":")
                await self.app.run_action(
                    do.format(key=key), self.target(target) if target else self
                )
            elif action := next((a for a in self.KEYMAP if key in a.keys), None):
                stages = stages_in_words(action)
                raise HexfrontError(f"That key does nothing just now. It is for {stages}.")
        self.redraw()

    async def on_key(self, event: events.Key) -> None:
        if self.status_bar.menu:
            event.stop()
            event.prevent_default()
            await self.action_press(
                event.character if event.is_printable and event.character else event.key
            )

    def action_help(self) -> None:
        from hexfront_tui.screens.help import HelpScreen

        self.app.push_screen(
            HelpScreen(self.rule(), [(a, self.why_not(a)) for a in self.meanings()])
        )

    # Writing.

    def patiently(self, write: Callable[[], object]) -> None:
        """Write now or, if another terminal holds the lock, as soon as it lets go."""
        if not self.waiting:
            with suppress(Busy):
                write()
                return
            self._keep_trying()
        self.waiting.append(write)
        self.redraw()

    @work
    async def _keep_trying(self) -> None:
        deadline = time.monotonic() + limits.LOCK_SECONDS
        while self.waiting:
            await asyncio.sleep(0.01)
            try:
                self.waiting[0]()
            except HexfrontError as refusal:
                if isinstance(refusal, Busy) and time.monotonic() < deadline:
                    continue
                # What was typed after it counted on it.
                self.waiting.clear()
                self.refuse(refusal)
            else:
                del self.waiting[0]
        self.redraw()

    def write_file(self, path: Path, raw: bytes) -> None:
        from hexfront_engine.storage.player_files import AlreadyThere, write_new

        def write(replace: bool) -> None:
            write_new(path, raw, replace=replace)
            self.say(f"Wrote {path.absolute()}")

        try:
            write(replace=False)
        except AlreadyThere as refusal:
            self.offer(yes_or_no(f"{refusal} Replace it?", "Replace", lambda: write(replace=True)))

    # Telling and asking.

    def say(self, text: Content | str) -> None:
        """Until the next key."""
        self.status_bar.message = Content(defused(text)) if isinstance(text, str) else text
        self.status_bar.redraw()

    def refuse(self, reason: object) -> None:
        self.say(Content.styled(f"✗ {defused(str(reason))}", "bold $error"))

    @contextmanager
    def refusals_shown(self) -> Iterator[None]:
        try:
            yield
        except HexfrontError as refusal:
            self.refuse(refusal)

    def offer(self, menu: Menu) -> None:
        self.status_bar.menu = menu
        self.status_bar.redraw()

    def ask(self, question: Question) -> None:
        self.call_later(self.status_bar.open_prompt, question)

    def on_input_changed(self) -> None:
        self.show_preview()

    def show_preview(self) -> None:
        if question := self.status_bar.question:
            try:
                self.status_bar.message = (
                    question.preview(self.status_bar.typed) if question.preview else None
                )
            except HexfrontError as refusal:  # Only half typed, most likely, so not in red.
                self.status_bar.message = Content.styled(defused(str(refusal)), "$muted")
            self.status_bar.redraw()

    def on_input_submitted(self, event: "Input.Submitted") -> None:
        if question := self.status_bar.question:
            self.status_bar.message = None
            with self.refusals_shown():
                question.answer(event.value)
                self._close_prompt()

    def on_prompt_line_cancelled(self) -> None:
        question, self.status_bar.message = self.status_bar.question, None
        self._close_prompt()
        if question and question.cancel:
            question.cancel()

    def _close_prompt(self) -> None:
        self.set_focus(None)
        self.status_bar.close_prompt()
        self.redraw()
