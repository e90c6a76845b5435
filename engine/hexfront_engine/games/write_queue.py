"""Writing from an event loop, which must not stand still while another terminal has the lock."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from hexfront_engine import limits
from hexfront_engine.errors import Busy, HexfrontError

Result = TypeVar("Result")

_RETRY_SECONDS = 0.01


class _Waiting(NamedTuple):
    write: Callable[[], Any]
    done: asyncio.Future[Any]


class WriteQueue:
    """Writes are done in the order given. Each must raise `Busy` rather than wait for the lock."""

    def __init__(self, on_change: Callable[[], object] = lambda: None) -> None:
        """`on_change` is called when writes start to wait, and when none waits any more."""
        self._waiting = deque[_Waiting]()
        self._on_change = on_change
        self._retrying: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return len(self._waiting)

    def submit(self, write: Callable[[], Result]) -> asyncio.Future[Result]:
        """If the lock is free, the write is done before this returns."""
        job = _Waiting(write, asyncio.get_running_loop().create_future())
        if self._waiting:
            self._waiting.append(job)
        elif not _attempt(job, last_try=False):
            self._waiting.append(job)
            self._retrying = asyncio.create_task(self._retry())
            self._on_change()
        return job.done

    async def _retry(self) -> None:
        deadline = time.monotonic() + limits.LOCK_SECONDS
        while self._waiting:
            await asyncio.sleep(_RETRY_SECONDS)
            if _attempt(self._waiting[0], last_try=time.monotonic() >= deadline):
                done = self._waiting.popleft().done
                if not done.cancelled() and done.exception():
                    self._drop_the_rest()
        self._on_change()

    def _drop_the_rest(self) -> None:
        """What was given after a refused write counted on it."""
        while self._waiting:
            self._waiting.popleft().done.cancel()


def _attempt(job: _Waiting, last_try: bool) -> bool:
    """Whether the write is over, done or refused."""
    if job.done.cancelled():
        return True
    try:
        job.done.set_result(job.write())
    except HexfrontError as refusal:
        if isinstance(refusal, Busy) and not last_try:
            return False
        job.done.set_exception(refusal)
    except Exception as bug:  # For whoever waits, or it would be lost in the retrying task.
        job.done.set_exception(bug)
    return True
