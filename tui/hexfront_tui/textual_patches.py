"""Every workaround for Textual, and every use of its private names. So its version is pinned.

One keeps keys in order, and the other keeps secrets out of a crash report.
"""

import asyncio
import traceback
from contextlib import suppress
from typing import Any

from rich.console import RenderableType
from textual import events, work
from textual.app import App
from textual.message_pump import MessagePump
from textual.reactive import var


def required_var(*, bindings: bool = False) -> var[Any]:
    """Declare a reactive whose first value `__init__` sets. Textual's own all need a default."""
    return var(None, init=False, bindings=bindings)


class PatchedApp(App[None]):
    def __init__(self, ansi_color: bool) -> None:
        super().__init__(ansi_color=ansi_color)
        self.keys_waiting = asyncio.Queue[events.Event]()

    def crash_report(self, details: str) -> None:
        """Called in place of Textual's report, which prints local variables, secrets among them."""
        raise NotImplementedError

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

    # Crashing, for which there is no public hook.

    def panic(self, *renderables: RenderableType) -> None:
        """Report a crash. Textual calls this when its input fails."""
        with self.error_console.capture() as details:
            self.error_console.print(*renderables, no_wrap=False)
        self.crash_report(details.get())
        super().panic()

    def _fatal_error(self) -> None:
        """Report a crash. Textual calls this for an unhandled exception."""
        error = getattr(self._exception, "error", self._exception)  # A worker's error is wrapped.
        self.crash_report("".join(traceback.format_exception(error)))
        super().panic()


async def _caught_up(node: MessagePump) -> None:
    reached = asyncio.Event()
    if node.call_later(reached.set):
        with suppress(TimeoutError):  # A widget that is being removed drops its messages.
            async with asyncio.timeout(0.5):
                await reached.wait()
