"""The file calls that differ between operating systems."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

BINARY = getattr(os, "O_BINARY", 0)
"""Without this flag, Windows rewrites line endings."""

if sys.platform == "darwin":
    import fcntl


def sync_file(handle: int) -> None:
    """Return once what was written is on the disk itself."""
    if sys.platform == "darwin":
        # There, fsync stops at the drive's cache. Network shares offer nothing better.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def sync_folder(folder: Path) -> None:
    if sys.platform != "win32":  # Windows cannot open a folder.
        handle = os.open(folder, os.O_RDONLY)
        try:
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
            # Some file systems, such as those of USB sticks, have neither owners nor modes.
            with suppress(PermissionError):
                os.fchown(handle, folder.st_uid if os.geteuid() == 0 else -1, folder.st_gid)
            shared = folder.st_mode & stat.S_IWGRP and os.fstat(handle).st_gid == folder.st_gid
            with suppress(PermissionError):
                os.fchmod(handle, mode if shared else mode & 0o700)
        finally:
            os.close(handle)
