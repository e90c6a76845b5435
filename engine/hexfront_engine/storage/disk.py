"""Writing so that a crash loses nothing, in a folder that several accounts may share."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hexfront_engine.errors import DiskTrouble, Missing

DRAFT = ".writing.tmp"
"""One name is enough, since writers hold the lock, and it makes a leftover easy to clear."""


@contextmanager
def explained(doing: str, path: Path) -> Iterator[None]:
    """Turn an OSError into a message that says what to change."""
    try:
        yield
    except FileNotFoundError as error:
        raise Missing(
            f"Cannot {doing} {path}: it is gone. Was it renamed, moved or deleted?"
        ) from error
    except OSError as error:
        raise DiskTrouble(f"Cannot {doing} {path}: {_cause(error)}") from error


def _cause(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"the disk is full, or a quota was reached ({error.strerror}). Free some space."
    if error.errno in (errno.EACCES, errno.EPERM):
        return (
            "permission denied. This account must be able to write to the folder and read its "
            "files. To share it, put every account in the folder's group, and have its owner "
            "run 'chmod -R g+rwX,-t' on it."
        )
    return f"{error.strerror}."


def _match_folder(handle: int, folder: os.stat_result, mode: int) -> None:
    """Give the folder's group access if it may write there, and nobody else, whatever the umask."""
    shared = folder.st_mode & stat.S_IWGRP
    # Some file systems, such as those of USB sticks, have neither owners nor modes.
    with suppress(PermissionError):
        os.fchown(handle, folder.st_uid if os.geteuid() == 0 else -1, folder.st_gid)
    mine = os.fstat(handle).st_gid == folder.st_gid
    with suppress(PermissionError):
        os.fchmod(handle, mode if shared and mine else mode & 0o700)


def make_folder(folder: Path, *, private: bool = False) -> None:
    """Make a folder that is as shared as the one above it, or that is private."""
    if folder.is_dir():
        return
    make_folder(folder.parent, private=private)
    with suppress(FileExistsError):
        folder.mkdir(0o700)
    if not private:
        handle = os.open(folder, os.O_RDONLY)
        try:
            _match_folder(handle, folder.parent.stat(), 0o2770)
        finally:
            os.close(handle)
    sync(folder.parent)


def sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def write_durably(path: Path, raw: bytes, previous: bytes | None = None) -> None:
    """Replace a file in one step, and return once that is on the disk. Hold the lock.

    If the last step fails, `previous` is put back, so that a refusal means that nothing changed.
    """
    if path.is_symlink():  # A rename would replace the link, and leave the real file behind.
        path = path.resolve()
    write_atomically(path, raw, among_saves=True)
    try:
        sync(path.parent)
    except OSError:
        with suppress(OSError):
            if previous is None:
                path.unlink()
            else:
                write_atomically(path, previous, among_saves=True)
        raise


def write_atomically(path: Path, raw: bytes, *, among_saves: bool = False) -> None:
    """Replace a file in one step, so that a full disk or a crash leaves the old one whole.

    Among the saves, hold the lock. There, the file is as shared as its folder.
    """
    draft = path.parent / (DRAFT if among_saves else f".hexfront-{os.getpid()}.tmp")
    draft.unlink(missing_ok=True)
    try:
        mode = 0o600 if among_saves else 0o666
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            if among_saves:
                _match_folder(file.fileno(), path.parent.stat(), 0o660)
            file.write(raw)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
