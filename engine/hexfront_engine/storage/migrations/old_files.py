"""Where release 0.1 kept backups and games that it set aside, and what it called them."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

_BACKUP = re.compile(r"(\d+)-round-\d+\.json")
_SET_ASIDE = re.compile(r"(.+)\.(\d{8}-\d{6}-\d{6})\.(deleted|abandoned|vanished)\.json")


def backup_number(file_name: str) -> int | None:
    return int(match[1]) if (match := _BACKUP.fullmatch(file_name)) else None


def set_aside(kept: Path) -> Iterator[tuple[str, str, datetime, Path]]:
    """Yield the name of each game in the folder, with why and when it was put there."""
    for path in kept.glob("*.json"):
        if match := _SET_ASIDE.fullmatch(path.name):
            with suppress(ValueError):
                yield match[1], match[3], datetime.strptime(match[2], "%Y%m%d-%H%M%S-%f"), path


def backups_folder(backups: Path, name: str, portable: str) -> Path:
    """Return a game's folder of versions. An old one has the game's name, whatever that is."""
    with suppress(OSError):
        if portable != name and name in os.listdir(backups):
            return backups / name
    return backups / portable
