"""Writing a file that a player asked for, such as a report, an exported collection or a board."""

import errno
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from hexfront_engine.errors import DiskTrouble, Refused
from hexfront_engine.storage import disk, file_names


class AlreadyThere(Refused):
    """Writing would replace a file, and nobody has said that it may."""


def is_stream(path: Path) -> bool:
    """Whether this is a pipe or a device such as /dev/null, where a write replaces nothing."""
    with suppress(OSError):
        return path.is_fifo() or path.is_char_device()
    return False


def write_output(path: Path, raw: bytes, *, replace: bool = False, wait: bool = False) -> None:
    """Write to a file, through a link or into a pipe. A failure leaves an old file whole.

    A pipe that nobody is reading is refused unless `wait` is set, since it would freeze a screen.
    """
    try:
        if is_stream(path):
            _write_stream(path, raw, wait)
        else:
            _write_file(path, raw, replace)
    except OSError as error:
        has_no_reader = error.errno in (errno.ENXIO, errno.EPIPE)
        cause = "nothing is reading from it" if has_no_reader else error.strerror
        raise DiskTrouble(f"Cannot write {path}: {cause}.") from error


def _write_stream(path: Path, raw: bytes, wait: bool) -> None:
    def opener(name: str, flags: int) -> int:
        if sys.platform == "win32" or wait:
            return os.open(name, flags)
        handle = os.open(name, flags | os.O_NONBLOCK)
        os.set_blocking(handle, True)
        return handle

    with open(path, "wb", opener=opener) as stream:
        stream.write(raw)


def _write_file(path: Path, raw: bytes, replace: bool) -> None:
    file_names.require_allowed(path.parent, path.name)
    try:
        old_mode = path.stat().st_mode
    except FileNotFoundError:
        old_mode = None
    if old_mode is not None and not stat.S_ISREG(old_mode):
        kind = "a folder" if stat.S_ISDIR(old_mode) else "not a file"
        raise Refused(f"Cannot write {path}: it is {kind}.")
    if os.path.lexists(path) and not replace:
        raise AlreadyThere(f"{path} is already there.")
    disk.write_atomically(disk.real(path), raw)
    if old_mode is not None:
        with suppress(OSError):  # A USB stick has no modes.
            path.chmod(stat.S_IMODE(old_mode))
