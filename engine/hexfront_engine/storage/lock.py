"""One writer at a time."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hexfront_engine.errors import Busy
from hexfront_engine.storage.disk import explained


@contextmanager
def locked(folder: Path, patience: float) -> Iterator[None]:
    """Be the only writer in a folder.

    The lock is on the folder itself, so there is no lock file to shut out a second account, and
    the system releases it however the process ends.
    """
    with explained("open", folder):
        handle = os.open(folder, os.O_RDONLY)
    try:
        with explained("lock", folder):
            _wait_for_lock(handle, patience)
        yield
    finally:
        os.close(handle)


def _wait_for_lock(handle: int, patience: float) -> None:
    last_write, deadline = None, 0.0
    while True:
        with suppress(BlockingIOError):
            return fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # A queue that moves is no reason to give up: only a holder that writes nothing is.
        if (written := os.fstat(handle).st_mtime_ns) != last_write:
            last_write, deadline = written, time.monotonic() + patience
        if time.monotonic() >= deadline:
            raise Busy(
                "Another terminal holds the lock on the saves, so nothing was done. Try again."
            )
        time.sleep(0.004)
