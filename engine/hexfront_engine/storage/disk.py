"""Writing so that a crash loses nothing, in a folder that several accounts may share."""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from hexfront_engine import limits, system
from hexfront_engine.errors import DiskTrouble, Missing
from hexfront_engine.text import folded

_DRAFT = ".tmp"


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
    if system.is_full_disk(error):
        return f"the disk is full, or a quota was reached ({error.strerror}). Free some space."
    if error.errno in (errno.EACCES, errno.EPERM):
        return f"permission denied. {system.permission_advice()}"
    return f"{error.strerror}."


def real(path: Path) -> Path:
    """Where a file really is, if this is a link to it."""
    return Path(os.path.realpath(path))


def names_in(folder: Path) -> list[str]:
    """List a folder. The list is empty if there is no such folder."""
    try:
        return os.listdir(folder)
    except (FileNotFoundError, NotADirectoryError):
        return []


def opened(path: Path) -> BinaryIO:
    """Open a file for reading, without taking the lock."""
    # A FUSE disk, as exFAT or NTFS may be on Linux, can miss a file just as it is being replaced.
    with suppress(FileNotFoundError):
        return system.once_free(lambda: path.open("rb"))
    return system.once_free(lambda: path.open("rb"))


def read(path: Path) -> bytes:
    with opened(path) as file:
        return file.read()


def move(path: Path, to: Path) -> None:
    """Move a file atomically, replacing any that is there."""
    system.once_free(lambda: path.replace(to))


def rename(path: Path, to: Path) -> None:
    """Rename a file or folder, even if only the case of its name changes."""
    system.once_free(lambda: path.rename(to))
    if to.name not in names_in(to.parent):  # Some disks take the two for one name, and do nothing.
        detour = to.with_stem(f"{to.stem} {os.urandom(2).hex()}")
        system.once_free(lambda: to.rename(detour))
        system.once_free(lambda: detour.rename(to))


def is_respelling(path: Path, of: Path) -> bool:
    """Whether a disk that ignores case takes the two for one. On FUSE, `samefile` cannot tell."""
    is_alike = path.parent == of.parent and folded(path.name) == folded(of.name)
    both_answer = is_alike and path.exists() and of.exists()
    return both_answer and not {path.name, of.name} <= set(names_in(path.parent))


def remove(path: Path) -> None:
    system.once_free(lambda: path.unlink(missing_ok=True))


def make_folder(folder: Path, *, private: bool = False) -> None:
    """Make a folder that is as shared as the one above it, or that is private."""
    if folder.is_dir():
        return
    make_folder(folder.parent, private=private)
    folder.mkdir(0o700, exist_ok=True)
    if not private:
        system.share_like_its_folder(folder, 0o2770)
    system.sync_folder(folder.parent)


def write_durably(path: Path, raw: bytes, previous: bytes | None = None) -> None:
    """Replace a file among the saves in one step, and return once that is on the disk.

    If the last step fails, `previous` is put back, so that a refusal means that nothing changed.
    """
    path = real(path)  # A rename would replace a link, and leave the real file behind.
    write_atomically(path, raw, among_saves=True)
    try:
        system.sync_folder(path.parent)
    except OSError:
        with suppress(OSError):
            if previous is None:
                remove(path)
            else:
                write_atomically(path, previous, among_saves=True)
        raise


def write_atomically(
    path: Path, raw: bytes, *, among_saves: bool = False, sync: bool = True
) -> None:
    """Replace a file in one step, so that a full disk or a crash leaves the old one whole.

    Among the saves, the file is as shared as its folder.
    """
    # A name of its own, so that two writers cannot meet in one draft even where locks fail.
    owner = path.name if among_saves else "hexfront"
    draft = path.with_name(f".{owner}.{os.urandom(6).hex()}{_DRAFT}")
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | system.BINARY
    try:
        with open(os.open(draft, flags, 0o600 if among_saves else 0o666), "wb") as file:
            if among_saves:
                system.share_like_its_folder(draft, 0o660)
            file.write(raw)
            file.flush()
            if sync:
                system.sync_file(file.fileno())
        move(draft, path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def clear_drafts(folder: Path, of: str = "") -> None:
    """Remove what killed writers left of one file, or of any. A fresh draft may be in use."""
    with suppress(OSError):
        for name in names_in(folder):
            if name.endswith(_DRAFT) and name.startswith(f".{of}"):
                draft = folder / name
                if time.time() - draft.stat().st_mtime > limits.LOCK_SECONDS:
                    draft.unlink()
