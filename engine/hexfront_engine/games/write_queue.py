"""Writing from an event loop, which must not stand still while another terminal has the lock."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from hexfront_engine import limits, wall_clock
from hexfront_engine.errors import Busy

Result = TypeVar("Result")

_RETRY_SECONDS = 0.01


class _Waiting(NamedTuple):
    write: Callable[[], Any]
    done: asyncio.Future[Any]
    giver: object


class WriteQueue:
    """Writes are done in the order given. Each must raise `Busy` rather than wait for the lock.

    They wait for as long as others get their writes done, and fail only behind a stalled writer.
    """

    def __init__(self, on_change: Callable[[], object] = lambda: None) -> None:
        """`on_change` is called when a write starts to wait, and when none waits any more."""
        self._waiting = deque[_Waiting]()
        self._on_change = on_change
        self._retrying: asyncio.Task[None] | None = None
        self._is_writing = False

    def __len__(self) -> int:
        """Count the waiting writes, leaving out the one in progress."""
        return len(self._waiting) - 1 if self._is_writing else len(self._waiting)

    def submit(self, write: Callable[[], Result], giver: object = None) -> asyncio.Future[Result]:
        """Queue a write. If the lock is free, it is done before this returns."""
        job = _Waiting(write, asyncio.get_running_loop().create_future(), giver)
        if not self._waiting:
            if _attempt(job) is None:
                return job.done
            self._retrying = asyncio.create_task(self._retry())
        self._waiting.append(job)
        self._on_change()
        return job.done

    async def _retry(self) -> None:
        progress, deadline = None, wall_clock.monotonic() + limits.LOCK_SECONDS
        while self._waiting:
            await asyncio.sleep(_RETRY_SECONDS)
            job = self._waiting[0]
            self._is_writing = True
            busy = _attempt(job)
            self._is_writing = False
            if busy is None or busy.progress != progress:
                progress = busy.progress if busy else None
                deadline = wall_clock.monotonic() + limits.LOCK_SECONDS
            if busy and wall_clock.monotonic() >= deadline:
                job.done.set_exception(busy)
            if job.done.done():
                self._waiting.popleft()
                if not job.done.cancelled() and job.done.exception():
                    self._cancel_the_rest(job.giver)
        # After the callbacks of the last write, which may have something to add.
        asyncio.get_running_loop().call_soon(self._on_change)

    def _cancel_the_rest(self, giver: object) -> None:
        """Cancel a giver's later writes, which relied on one that was refused."""
        for job in [job for job in self._waiting if job.giver == giver]:
            self._waiting.remove(job)
            job.done.cancel()


def _attempt(job: _Waiting) -> Busy | None:
    """Try a write. Return `Busy` if it must wait, and None if it is done or refused."""
    if job.done.cancelled():
        return None
    try:
        job.done.set_result(job.write())
    except Busy as busy:
        return busy
    except Exception as error:  # Even a bug goes to the caller, or the retry task would lose it.
        job.done.set_exception(error)
    return None
