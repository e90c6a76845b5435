"""Games that were set aside, outside the rotation of backups. None is ever removed unasked."""

import re
import shutil
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from hexfront_engine.storage import disk
from hexfront_engine.storage.saves_folder import Saves

Why = Literal["deleted", "abandoned", "vanished", "damaged"]
_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(.+)\.(\d{8}-\d{6}-\d{6})\.(deleted|abandoned|vanished)\.json")


class Kept(NamedTuple):
    name: str
    why: str
    when: datetime
    path: Path


def _place(saves: Saves, name: str, why: Why) -> Path:
    disk.make_folder(saves.spare, private=True)
    disk.make_folder(saves.spare / "kept")
    return saves.spare / "kept" / f"{name}.{datetime.now():{_STAMP}}.{why}.json"


def keep(saves: Saves, name: str, raw: bytes, why: Why) -> None:
    """Hold the lock."""
    with disk.explained("keep a copy in", saves.spare / "kept"):
        disk.write_durably(_place(saves, name, why), raw)


def put_away(saves: Saves, name: str, why: Why) -> Path:
    """Move a file here as it is, readable or not. Hold the lock."""
    with disk.explained("move", saves.path(name)):
        place = _place(saves, name, why)
        shutil.move(saves.path(name), place)
        disk.sync(place)
        disk.sync(place.parent)
    return place


def kept_games(saves: Saves) -> list[Kept]:
    """Newest first."""
    found = ((_NAME.fullmatch(path.name), path) for path in (saves.spare / "kept").glob("*.json"))
    games = (Kept(m[1], m[3], datetime.strptime(m[2], _STAMP), path) for m, path in found if m)
    return sorted(games, key=lambda kept: kept.when, reverse=True)
