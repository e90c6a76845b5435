"""Everything that differs between Linux, macOS and Windows."""

import errno
import os
import re
import shlex
import signal
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from hexfront_engine import wall_clock

if sys.platform == "darwin":
    import fcntl

Result = TypeVar("Result")

IS_WINDOWS = sys.platform == "win32"
BINARY = getattr(os, "O_BINARY", 0)
"""Without this flag, Windows rewrites line endings."""

_IN_USE_SECONDS = 2
_NOT_SUPPORTED = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)

# Files.


def sync_file(handle: int) -> None:
    """Return once what was written is on the disk itself."""
    if sys.platform == "darwin":
        # There, fsync stops at the drive's cache. Network shares offer nothing better.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def sync_folder(folder: Path) -> None:
    if not IS_WINDOWS:  # Windows cannot open a folder.
        handle = os.open(folder, os.O_RDONLY)
        try:
            with _where_supported():
                sync_file(handle)
        finally:
            os.close(handle)


def share_like_its_folder(path: Path, mode: int) -> None:
    """Give the folder's group access if it may write there, and nobody else, whatever the umask."""
    if sys.platform != "win32":
        folder = path.parent.stat()
        # By handle, since another account could swap the name for a link meanwhile.
        handle = os.open(path, os.O_RDONLY | os.O_NOFOLLOW)
        try:
            with suppress(PermissionError), _where_supported():
                os.fchown(handle, folder.st_uid if os.geteuid() == 0 else -1, folder.st_gid)
            shared = folder.st_mode & stat.S_IWGRP and os.fstat(handle).st_gid == folder.st_gid
            with suppress(PermissionError), _where_supported():
                os.fchmod(handle, mode if shared else mode & 0o700)
        finally:
            os.close(handle)


@contextmanager
def _where_supported() -> Iterator[None]:
    """USB sticks and network shares may have no owners, no modes, and no way to sync a folder."""
    try:
        yield
    except OSError as error:
        if error.errno not in _NOT_SUPPORTED:
            raise


def once_free(call: Callable[[], Result]) -> Result:
    """Run a call that reads, replaces, renames or removes a file, retrying while it is in use.

    Windows denies these for as long as another process, such as a second terminal or a virus
    scanner, is in the middle of another.
    """
    if IS_WINDOWS:
        deadline = wall_clock.monotonic() + _IN_USE_SECONDS
        while wall_clock.monotonic() < deadline:
            with suppress(PermissionError):
                return call()
            wall_clock.sleep(0.005)
    return call()


def permission_advice() -> str:
    if IS_WINDOWS:
        return (
            "Close any program that has it open, and check that this account may write to the "
            "folder. Sharing a folder among accounts needs a Unix system, such as Linux or macOS."
        )
    return (
        "This account must be able to write to the folder and read its "
        "files. To share it, put every account in the folder's group, and have its owner "
        "run 'chmod -R g+rwX,-t' on it."
    )


# Commands and terminals.


def command_line(words: Iterable[str]) -> str:
    """A command to paste into this system's shell. Windows' cmd knows only double quotes."""
    if IS_WINDOWS:
        return " ".join(word if re.fullmatch(r"[\w=-]+", word) else f'"{word}"' for word in words)
    return shlex.join(words)


def with_wildcards_expanded(paths: Iterable[Path]) -> list[Path]:
    """Expand `*.mtf` and `~` on Windows, whose shells leave that to the program."""
    if not IS_WINDOWS:
        return list(paths)
    import glob  # noqa: PLC0415

    expanded = []
    for path in map(os.path.expanduser, paths):
        matches = glob.glob(path.replace("[", "[[]"))  # A bracket is no wildcard there.
        expanded += sorted(matches) or [path]
    return [Path(path) for path in expanded]


def output_encoding() -> str | None:
    """Return None for the locale's, except on Windows, whose code page garbles piped names."""
    return "utf-8" if IS_WINDOWS else None


def is_broken_pipe(error: Exception) -> bool:
    """Whether the reader of standard output has left, as `more` does on q."""
    if IS_WINDOWS and isinstance(error, OSError):
        return error.errno in (errno.EPIPE, errno.EINVAL) and error.filename is None
    return isinstance(error, BrokenPipeError)


def is_full_disk(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def end_on_hang_up() -> None:
    """Let a closed terminal end the program, as it always does on Windows."""
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
