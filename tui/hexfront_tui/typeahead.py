"""Keys that arrive in a burst, as they do over SSH, are handled one at a time."""

import asyncio
from contextlib import suppress

from textual import events, work
from textual.app import App
from textual.message_pump import MessagePump


class OrderlyApp(App[None]):
    """Textual sends a key to whatever has the focus when it arrives, even if an earlier key is
    about to move the focus. Typed quickly, "23" would open a prompt with the 2 and lose the 3.
    """

    def __init__(self, ansi_color: bool | None = None) -> None:
        super().__init__(ansi_color=ansi_color)
        self.typed = asyncio.Queue[events.Event]()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.typed.put_nowait(event)
        else:
            await super().on_event(event)

    def on_ready(self) -> None:
        self._hand_out_keys()

    @work
    async def _hand_out_keys(self) -> None:
        while True:
            await super().on_event(await self.typed.get())
            # A key bubbles up to its binding, whose message bubbles up to a handler, which may
            # move the focus or open a screen.
            for _ in range(3):
                for node in (self.focused or self.screen).ancestors_with_self:
                    await _caught_up(node)
            self.typed.task_done()


async def _caught_up(node: MessagePump) -> None:
    reached = asyncio.Event()
    if node.call_later(reached.set):
        with suppress(TimeoutError):  # A widget that is being removed drops its messages.
            async with asyncio.timeout(0.5):
                await reached.wait()
