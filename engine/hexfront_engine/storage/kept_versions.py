"""Files that lie outside the folders of versions.

kept/ has damaged files, and the games that earlier releases set aside. Those games, and a sync
tool's copies of the collections, are copied in among the versions, so that one list has them all.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, cast

from hexfront_engine.errors import HexfrontError
from hexfront_engine.storage import disk
from hexfront_engine.storage.migrations import old_files
from hexfront_engine.storage.saves_folder import COLLECTIONS, Saves
from hexfront_engine.storage.tinydb_file import loaded
from hexfront_engine.storage.version_folder import Why

_STAMP = "%Y%m%d-%H%M%S-%f"


class OrphanFile(NamedTuple):
    name: str
    why: Why
    when: datetime
    path: Path


def keep_damaged(saves: Saves, name: str) -> Path:
    """Copy a file as it is. It cannot be brought back, but someone may want to look into it."""
    place = saves.spare / "kept" / f"{name}.{datetime.now():{_STAMP}}.damaged.json"
    with disk.explained("keep a copy of", saves.path(name)):
        disk.make_folder(place.parent)
        disk.write_durably(place, disk.read(saves.path(name)))
    return place


def set_aside_earlier(saves: Saves) -> Iterator[OrphanFile]:
    for name, why, when, path in old_files.set_aside(saves.spare / "kept"):
        yield OrphanFile(name, cast(Why, why), when, path)


def adopt(saves: Saves, name: str) -> None:
    """Copy a game's stray files in among its versions, leaving the originals in place."""
    folder = saves.versions(name)
    orphans = sorted(_orphans(saves, name), key=lambda orphan: orphan.when)
    known = {version.key for version in folder.newest_first() if version.why != "backup"}
    for orphan in orphans:
        with suppress(HexfrontError):
            file = loaded(orphan.path, folder.holds)
            if file.raw and file.content_key not in known:
                at = int(orphan.when.timestamp() * 1000)
                folder.keep(file.raw, file.content_key, orphan.why, at=at)


def follow_rename(saves: Saves, name: str, new: str) -> None:
    """Rename a game's set-aside files, which would otherwise be listed as a deleted game."""
    keys = {version.key for version in saves.versions(new).newest_first()}
    for orphan in list(set_aside_earlier(saves)):
        with suppress(HexfrontError, OSError):
            if orphan.name == name and loaded(orphan.path, "game").content_key in keys:
                renamed = new + orphan.path.name.removeprefix(name)
                disk.move(orphan.path, orphan.path.with_name(renamed))


def _orphans(saves: Saves, name: str) -> Iterator[OrphanFile]:
    yield from (orphan for orphan in set_aside_earlier(saves) if orphan.name == name)
    if name == COLLECTIONS:
        for path in saves.copies_of_collections():
            yield OrphanFile(name, "conflict", datetime.fromtimestamp(path.stat().st_mtime), path)
    # A save may have become a link after its backups were made.
    beside_link = saves.versions_beside(name)
    if beside_link.folder != saves.versions(name).folder:
        for version in beside_link.newest_first():
            if not version.key:
                yield OrphanFile(name, "upgraded", version.when, version.path)
