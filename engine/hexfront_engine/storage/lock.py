"""One writer at a time for each file."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hexfront_engine import system, wall_clock
from hexfront_engine.errors import Busy
from hexfront_engine.storage import disk, file_names
from hexfront_engine.text import folded

_RETRY_SECONDS = 0.004
_KNOCK_SECONDS = 0.03
"""For this long after a screen found the lock taken, scripts leave it for the screen."""
_COURTESY_SECONDS = 0.25


def lock_path(path: Path) -> Path:
    """Return the lock beside the real file, which all links and all cases of its name share."""
    real = disk.real(path)
    return real.with_name(file_names.portable(f".{folded(real.name)}.lock"))


@contextmanager
def locked(path: Path, patience: float) -> Iterator[None]:
    """Be the only writer of a file. The system releases the lock however the process ends."""
    # filelock is slow to import, and opening a game does not need it.
    from filelock import lock_descriptor, unlock_descriptor  # noqa: PLC0415

    with disk.explained("lock", path):
        handle = _open(lock_path(path))
    try:
        with disk.explained("lock", path):
            if patience:
                _let_screens_go_first(handle)
            progress, deadline = _progress(path), wall_clock.monotonic() + patience
            while not lock_descriptor(handle, blocking=False):
                # A queue that moves is no reason to give up: only a holder that writes nothing is.
                if (latest := _progress(path)) != progress:
                    progress, deadline = latest, wall_clock.monotonic() + patience
                if wall_clock.monotonic() >= deadline:
                    _knock(path)
                    raise Busy(
                        f"Another terminal holds the lock on {path.name}, so nothing was done. "
                        "Try again.",
                        progress,
                    )
                wall_clock.sleep(_RETRY_SECONDS)
        try:
            yield
        finally:
            with suppress(OSError):  # Closing releases it too, though on Windows not at once.
                unlock_descriptor(handle)
    finally:
        os.close(handle)


def _open(lock: Path) -> int:
    """Open the lock file. One that filelock made would shut out a second account."""
    try:
        return os.open(lock, os.O_RDWR)
    except FileNotFoundError:
        handle = os.open(lock, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        system.share_like_its_folder(lock, 0o660)
        # Nobody has knocked yet. Not 1970, which is too early for a USB stick.
        os.utime(lock, (time.time() - 60, time.time() - 60))
    except PermissionError:  # Another account made it in the same moment.
        pass
    except OSError:
        os.close(handle)
        raise
    return handle


def _progress(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


def _knock(path: Path) -> None:
    with suppress(OSError):
        os.utime(lock_path(path))


def _let_screens_go_first(handle: int) -> None:
    """Wait briefly if a screen has just asked for the lock, or a busy script would starve it."""
    deadline = wall_clock.monotonic() + _COURTESY_SECONDS
    while abs(time.time() - os.fstat(handle).st_mtime) < _KNOCK_SECONDS:
        if wall_clock.monotonic() >= deadline:
            return
        wall_clock.sleep(_RETRY_SECONDS)
