"""Server-sent events: each open page is sent the parts of itself that have changed."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from hexfront_web import limits
from hexfront_web.keys import Grant
from hexfront_web.page import PhonePage


class Stream:
    """One open page."""

    def __init__(self, key: str, given: Grant, tab: str) -> None:
        self.key, self.given = key, given
        self.tab = tab
        """Tells a page that is connecting again from a second one."""
        self._woken = asyncio.Event()
        self._is_open = True
        self._notice: str | None = None
        self._last_words: str | None = None

    def wake(self) -> None:
        self._woken.set()

    def tell(self, notice: str | None) -> None:
        self._notice = notice
        self.wake()

    def close(self, for_good: str | None = None) -> None:
        """End the stream. Unless `for_good` gives a reason, the page will connect again."""
        self._is_open, self._last_words = False, for_good
        self.wake()

    async def events(self, page_now: Callable[[], PhonePage], has: str) -> AsyncIterator[str]:
        """Yield the page's events. `has` is the version that the page shows already."""
        sent = page_now().parts if page_now().version == has else {}
        beat_at = time.monotonic()
        ends_at = beat_at + limits.STREAM_SECONDS
        while self._is_open and time.monotonic() < ends_at:
            self._woken.clear()
            page = page_now()
            changed = {name: part for name, part in page.parts.items() if sent.get(name) != part}
            if changed:
                sent = page.parts
                yield _event("parts", {"version": page.version, "parts": changed})
            if notice := self._notice:
                self._notice = None
                yield _event("notice", notice)
            # On its own clock, so that its timing cannot tell of a hidden order either.
            if time.monotonic() >= beat_at:
                beat_at = time.monotonic() + limits.HEARTBEAT_SECONDS
                yield _event("beat", 0)
            with suppress(TimeoutError):
                async with asyncio.timeout(beat_at - time.monotonic()):
                    await self._woken.wait()
        if self._last_words:
            yield _event("gone", self._last_words)


def _event(name: str, data: object) -> str:
    return f"event: {name}\ndata: {json.dumps(data, ensure_ascii=False)}\n\n"
