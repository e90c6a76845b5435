"""The folder in which the other versions of one game, or of the collections, are kept.

A version is one file, whose name has its number, when and why it was kept, and a key that
identical versions share. Nothing here counts on the lock, which some mounts do not carry.
"""

import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args

from hexfront_engine import system
from hexfront_engine.errors import Damaged, DiskTrouble
from hexfront_engine.storage import disk
from hexfront_engine.storage.meta import Holds
from hexfront_engine.storage.migrations import old_files
from hexfront_engine.storage.tinydb_file import loaded
from hexfront_engine.wall_clock import now

Why = Literal[
    "backup",
    "undone",
    "overwritten",
    "replaced",
    "rewritten",
    "spare",
    "deleted",
    "vanished",
    "abandoned",
    "conflict",
    "upgraded",
]

NEWEST = 8
"""How many of the newest backups are kept whatever their age."""

_RECENT_MILLISECONDS = 10 * 60_000

_NAME = rf"(\d+)-(\d{{1,13}})-({'|'.join(get_args(Why))})-([0-9a-f.]+)\.json"
_SPARE_NAME = r"(\d+)-([0-9a-f]{8})\.json"


class Version(NamedTuple):
    at: int
    number: int
    why: Why
    key: str
    """Empty for a backup that an earlier release made."""
    path: Path

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.at / 1000)


class LatestCopy(NamedTuple):
    """A copy of one write. It is removed by a later write that builds on it."""

    written: int
    revision: int
    mark: str
    path: Path


class VersionFolder:
    def __init__(self, folder: Path, holds: Holds) -> None:
        self.folder, self.holds = folder, holds
        self._spares = folder / "latest"
        self._latest: dict[Why, int] = {}

    def newest_first(self) -> list[Version]:
        versions = []
        with disk.explained("read", self.folder):
            for name in disk.names_in(self.folder):
                path = self.folder / name
                if match := re.fullmatch(_NAME, name):
                    why = cast(Why, match[3])
                    versions.append(Version(int(match[2]), int(match[1]), why, match[4], path))
                elif (number := old_files.backup_number(name)) is not None:
                    with suppress(FileNotFoundError):
                        at = path.stat().st_mtime_ns // 1_000_000
                        versions.append(Version(at, number, "backup", "", path))
        return sorted(versions, reverse=True)

    def has(self, number: int, why: Why) -> bool:
        with suppress(DiskTrouble):
            return any(v.number == number and v.why == why for v in self.newest_first())
        return False

    def has_recent(self, why: Why) -> bool:
        """Whether a version was kept for this reason in the last ten minutes."""
        since = now() - _RECENT_MILLISECONDS
        if self._latest.get(why, 0) < since:  # Most orders need not list the folder.
            with suppress(DiskTrouble):
                self._latest[why] = next((v.at for v in self.newest_first() if v.why == why), 0)
        return self._latest.get(why, 0) >= since

    def keep(
        self, raw: bytes, key: str, why: Why, *, at: int | None = None, anew: bool = False
    ) -> Version:
        """Write a version durably. If an identical one exists, it keeps its number.

        It also keeps its time and reason, unless it was only a backup, or is displaced `anew`.
        """
        with disk.explained("keep a copy in", self.folder):
            disk.make_folder(self.folder)
            disk.clear_drafts(self.folder)
            versions = self.newest_first()
            twin = next((version for version in versions if version.key == key), None)
            if twin is None:
                version = self._version(at or now(), _next_number(versions), why, key)
            elif why != "backup" and (anew or twin.why == "backup"):
                version = self._version(at or now(), twin.number, why, key)
            else:
                version = twin
            if twin and twin != version:
                disk.move(twin.path, version.path)
            if twin is None or not _is_sound(version, raw, self.holds):
                disk.write_durably(version.path, raw)
            if why == "backup":
                _thin([version, *versions] if twin is None else versions)
            return self._with_a_number_of_its_own(version)

    def take_over(self, other: "VersionFolder", versions: list[Version]) -> None:
        """Move another folder's spares here, and these versions, with their numbers if free."""
        with disk.explained("move", other.folder):
            disk.make_folder(self._spares)
            if disk.is_respelling(self.folder, other.folder):
                disk.rename(other.folder, self.folder)
                return
            for spare in other.spares():
                disk.move(spare.path, self._spares / spare.path.name)
            here = self.newest_first()
            taken, free = {v.number for v in here}, count(_next_number([*here, *versions]))
            for version in reversed(versions):
                number = next(free) if version.number in taken else version.number
                _, _, rest = version.path.name.partition("-")
                disk.move(version.path, self.folder / f"{number:06}-{rest}")
        for folder in (other._spares, other.folder):
            with suppress(OSError):  # Unless something stays behind.
                folder.rmdir()

    def spares(self) -> list[LatestCopy]:
        """List the spares, newest first: just one, unless a write was cut short or overwritten."""
        spares = []
        with disk.explained("read", self._spares):
            for name in disk.names_in(self._spares):
                if match := re.fullmatch(_SPARE_NAME, name):
                    path = self._spares / name
                    with suppress(FileNotFoundError):
                        spares.append(
                            LatestCopy(path.stat().st_mtime_ns, int(match[1]), match[2], path)
                        )
        return sorted(spares, reverse=True)

    def add_spare(self, raw: bytes, revision: int, mark: str) -> None:
        """Write a spare copy. It needs no sync, since the file itself has just had one."""
        with disk.explained("keep a copy in", self.folder):
            disk.make_folder(self._spares)
            disk.clear_drafts(self._spares)
            path = self._spares / f"{revision}-{mark}.json"
            disk.write_atomically(path, raw, among_saves=True, sync=False)

    def remove_spares(self, spares: list[LatestCopy]) -> None:
        with disk.explained("tidy", self._spares):
            for spare in spares:
                disk.remove(spare.path)

    def _version(self, at: int, number: int, why: Why, key: str) -> Version:
        return Version(at, number, why, key, self.folder / f"{number:06}-{at}-{why}-{key}.json")

    def _with_a_number_of_its_own(self, version: Version) -> Version:
        """Renumber a version if another terminal took its number at the same moment."""
        while True:
            versions = self.newest_first()
            if all(v.number != version.number or v.key == version.key for v in versions):
                return version
            moved = self._version(version.at, _next_number(versions), version.why, version.key)
            disk.move(version.path, moved.path)
            system.sync_folder(self.folder)
            version = moved


def _is_sound(version: Version, twin: bytes, holds: Holds) -> bool:
    """Whether a kept version is undamaged. Its bytes may differ from its twin's."""
    if disk.read(version.path) == twin:
        return True
    try:
        loaded(version.path, "undone play" if version.why == "undone" else holds)
    except Damaged:
        return False
    return True


def _next_number(versions: list[Version]) -> int:
    return max((version.number for version in versions), default=0) + 1


def _thin(versions: list[Version]) -> None:
    """Keep the oldest backup in each stretch of time. The older a stretch, the longer it is.

    So only the passing of time removes a backup that stands alone, and never a burst of others.
    """
    backups = [version for version in versions if version.why == "backup" and version.key]
    backups.sort(key=lambda version: version.number)
    moment, stretches = now(), set()
    for backup in backups[:-NEWEST]:
        # A power of two, from a second to half its age: shorter stretches nest in longer ones.
        length = 2 ** max(10, (moment - backup.at).bit_length() - 2)
        stretch = length, backup.at // length
        if stretch in stretches:
            disk.remove(backup.path)
        stretches.add(stretch)
