"""Every workaround for Textual, and every use of its private names. So its version is pinned.

Each gives its reason. The figures were measured at 120 × 40, with and without the patch.
"""

import asyncio
import traceback
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeVar

from rich.console import Console, RenderableType
from rich.control import Control
from textual import events, work
from textual._compositor import ChopsUpdate
from textual.app import App
from textual.filter import ANSIToTruecolor, LineFilter
from textual.message_pump import MessagePump
from textual.reactive import var
from textual.screen import Screen

Result = TypeVar("Result")
_Sent = dict[int, dict[tuple[int, int], str]]
"""By line, and then by first and last column, what the terminal was last sent."""


def required_var(*, bindings: bool = False) -> var[Any]:
    """A reactive that `__init__` gives its first value. Textual's all need a default."""
    return var(None, init=False, bindings=bindings)


class PatchedApp(App[None]):
    def __init__(self, ansi_color: bool) -> None:
        super().__init__(ansi_color=ansi_color)
        self.keys_waiting = asyncio.Queue[events.Event]()
        self._sent: _Sent = {}

    # What a subclass gives.

    def first_screen(self) -> Screen[Any]:
        raise NotImplementedError

    def crash_report(self, details: str) -> None:
        """Called in place of Textual's report, which prints local variables, secrets among them."""
        raise NotImplementedError

    # Starting.

    def start_in_theme(self, name: str) -> None:
        """Assigning `theme` has the style sheets parsed a second time, which takes 4 ms."""
        self.set_reactive(App.theme, name)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> Screen[Any]:
        """Pushing the first screen onto an empty one takes 8 ms longer."""
        screen = self.first_screen()
        # `switch_screen` expects every screen to have one.
        screen._push_result_callback(self, None)
        return screen

    # Keys in order. Textual sends a key to whatever has the focus when it arrives, even if an
    # earlier key is about to move the focus. In a burst, as over SSH, "23" opens a prompt with the
    # 2 and loses the 3.

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.keys_waiting.put_nowait(event)
        else:
            await super().on_event(event)

    def on_ready(self) -> None:
        self._hand_out_keys()

    @work
    async def _hand_out_keys(self) -> None:
        while True:
            await super().on_event(await self.keys_waiting.get())
            # A key bubbles up to its binding, whose message bubbles up to a handler, which may
            # move the focus or open a screen.
            for _ in range(3):
                for node in (self.focused or self.screen).ancestors_with_self:
                    await _caught_up(node)
            self.keys_waiting.task_done()

    # Drawing.

    def get_line_filters(self) -> Sequence[LineFilter]:
        """A theme's colours need no converting, and checking takes a twentieth of a frame."""
        filters = super().get_line_filters()
        return [each for each in filters if not isinstance(each, ANSIToTruecolor)]

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = _ChangesOnly(renderable, self._sent)
        elif renderable is not None:
            self._sent.clear()
        super()._display(screen, renderable)

    # Crashing, for which there is no public hook.

    def panic(self, *renderables: RenderableType) -> None:
        """Textual's way out when its input fails."""
        with self.error_console.capture() as details:
            self.error_console.print(*renderables, no_wrap=False)
        self.crash_report(details.get())
        super().panic()

    def _fatal_error(self) -> None:
        """Textual's way out of an unhandled exception."""
        error = getattr(self._exception, "error", self._exception)  # A worker's error is wrapped.
        self.crash_report("".join(traceback.format_exception(error)))
        super().panic()


async def _caught_up(node: MessagePump) -> None:
    reached = asyncio.Event()
    if node.call_later(reached.set):
        with suppress(TimeoutError):  # A widget that is being removed drops its messages.
            async with asyncio.timeout(0.5):
                await reached.wait()


class _ChangesOnly(ChopsUpdate):
    """Textual sends each line from its widget's left edge, however far right the change is, and
    sends a repainted line even if it looks the same.

    A cursor key then takes up to 5.7 kB, against 2.6 kB, and a key of search 25 kB.
    """

    def __init__(self, update: ChopsUpdate, sent: _Sent) -> None:
        super().__init__(update.chops, update.spans, update.chop_ends)
        self._sent = sent

    def render_segments(self, console: Console) -> str:
        codes = []
        for y, first, last in self.spans:
            for (left, strip), right in zip(self.chops[y].items(), self.chop_ends[y], strict=False):
                start, stop = max(left, first), min(right, last)
                if strip and start < stop:
                    text = strip.crop(start - left, stop - left).render(console)
                    if self._is_news(y, start, stop, text):
                        codes += [Control.move_to(start, y).segment.text, text]
        return "".join(codes)

    def _is_news(self, y: int, start: int, stop: int, text: str) -> bool:
        line = self._sent.get(y, {})
        if line.get((start, stop)) == text:
            return False
        untouched = {(a, b): old for (a, b), old in line.items() if b <= start or a >= stop}
        self._sent[y] = untouched | {(start, stop): text}
        return True
