"""The saves folder: where it is, what a game may be called, and which games there are."""

import os
import zlib
from contextlib import AbstractContextManager, ExitStack, suppress
from pathlib import Path

from platformdirs import user_data_path

from hexfront_engine import limits
from hexfront_engine.errors import HexfrontError, Malformed, Missing, Refused
from hexfront_engine.storage import disk, file_names, lock
from hexfront_engine.storage.meta import Holds
from hexfront_engine.storage.migrations import old_files
from hexfront_engine.storage.recover_command import recover_command
from hexfront_engine.storage.tinydb_file import loaded
from hexfront_engine.storage.version_folder import VersionFolder
from hexfront_engine.text import folded, validate_text

COLLECTIONS = "collections"
_NAME_BYTES = 180  # Leaves room for a date and a reason within a file name's 255.


def data_folder() -> Path:
    return user_data_path("hexfront", appauthor=False)


def checkout_saves() -> Path | None:
    """The checkout's own saves/, if this code is run from a checkout."""
    engine = Path(__file__).resolve().parents[2]
    is_checkout = engine.name == "engine" and (engine.parent / "pyproject.toml").exists()
    return engine.parent / "saves" if is_checkout else None


def game_name(typed: str) -> str:
    name = validate_text(typed, "A game's name", limits.GAME_NAME)
    if not name:
        raise Malformed("A game needs a name.")
    if name.startswith(".") or "/" in name or "\\" in name:
        raise Malformed("A game's name cannot start with a dot or hold a slash.")
    if len(name.encode()) > _NAME_BYTES:
        raise Malformed(f"A game's name can have at most {_NAME_BYTES} bytes.")
    if folded(name) == COLLECTIONS:
        raise Malformed(
            f"A game cannot be called '{name}': the players' collections have that file."
        )
    return name


def holds_of(name: str) -> Holds:
    return "collections" if name == COLLECTIONS else "game"


class Saves:
    def __init__(self, folder: Path | None = None) -> None:
        self.patience = limits.LOCK_SECONDS
        """How long to wait for the lock. A screen sets 0, and tries again between frames."""
        chosen = folder or os.environ.get("HEXFRONT_SAVES") or checkout_saves()
        self.folder = Path(os.path.realpath(os.path.expanduser(chosen or data_folder() / "saves")))
        self.spare = self.folder
        """Holds the versions, and damaged files."""
        if self.folder == checkout_saves():  # Out of reach of `git clean`.
            self.spare = data_folder() / f"checkout-{zlib.crc32(bytes(self.folder)):08x}"

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.json"

    def versions(self, name: str) -> VersionFolder:
        """Return a game's versions. For a link, they are those of the real file."""
        if os.path.islink(self.path(name)):
            real = disk.real(self.path(name))
            return VersionFolder(Saves(real.parent)._backups(real.stem), holds_of(name))
        return self.versions_beside(name)

    def versions_beside(self, name: str) -> VersionFolder:
        """Return the versions kept in this saves folder, even if the save is a link."""
        return VersionFolder(self._backups(name), holds_of(name))

    def _backups(self, name: str) -> Path:
        return old_files.backups_folder(self.spare / "backups", name, file_names.portable(name))

    def locked(self, *names: str) -> AbstractContextManager[object]:
        """Be the only writer of these games, or of the collections."""
        paths = {lock.lock_path(path): path for path in map(self.path, names)}
        with ExitStack() as locks:
            for _, path in sorted(paths.items()):
                locks.enter_context(lock.locked(path, self.patience))
            return locks.pop_all()

    def make(self) -> None:
        for folder in (self.folder, self.spare):
            with disk.explained("make", folder):
                disk.make_folder(folder, private=True)

    def names(self) -> list[str]:
        """The games, last played first. None is opened."""
        written = {}
        with suppress(Missing), disk.explained("read", self.folder):
            for file in os.scandir(self.folder):
                with suppress(Malformed, FileNotFoundError):
                    if file.name.endswith(".json") and file.is_file():
                        name = file.name.removesuffix(".json")
                        if game_name(name) == name:
                            written[name] = file.stat().st_mtime_ns
        games = (name for name in written if not self._is_copy_of_collections(name))
        return sorted(games, key=lambda name: (-written[name], name))

    def copies_of_collections(self) -> list[Path]:
        """Find stray copies, such as a sync tool's 'collections (conflicted copy).json'."""
        others = (path for path in self.folder.glob("*.json") if path.stem != COLLECTIONS)
        return [path for path in others if self._is_copy_of_collections(path.stem)]

    def _is_copy_of_collections(self, name: str) -> bool:
        if COLLECTIONS in folded(name):
            with suppress(HexfrontError):
                loaded(self.path(name), "collections")
                return True
        return False

    def gone(self) -> list[str]:
        """Games that have versions but no save."""
        with suppress(OSError):
            # Only folders, since the Finder and Explorer leave files of their own.
            folders = [each.name for each in os.scandir(self.spare / "backups") if each.is_dir()]
            kept = set(map(file_names.original, folders)) - {COLLECTIONS}
            links = {path.stem for path in self.folder.glob("*.json") if path.is_symlink()}
            return [name for name in sorted(kept | links) if not self.path(name).exists()]
        return []

    def vanished(self) -> list[str]:
        """Games whose save was removed by something other than Hexfront."""
        return [name for name in self.gone() if self.has_vanished(name)]

    def deleted(self) -> list[str]:
        return [name for name in self.gone() if not self.has_vanished(name)]

    def has_vanished(self, name: str) -> bool:
        """Whether a missing save was removed by something other than Hexfront."""
        with suppress(HexfrontError):
            reasons = {version.why for version in self.versions(name).newest_first()}
            was_in_play = "backup" in reasons and "deleted" not in reasons
            return was_in_play or bool(self.versions(name).spares())
        return False

    def find(self, typed: str) -> str:
        """A game's name as it is spelled on the disk."""
        name = game_name(typed)
        with disk.explained("read", self.folder):
            if self._is_copy_of_collections(name):
                raise Refused(
                    f"'{name}' is a copy of the players' collections, not a game. "
                    f"'hexfront versions {COLLECTIONS}' lists it."
                )
            # By the listing, since many disks would open it in any case of letters.
            if f"{name}.json" in disk.names_in(self.folder) and self.path(name).is_file():
                return name
        if found := same_name(name, self.names()):
            return found
        self.require_not_lost(name)
        raise Missing(f"There is no game called '{name}' in {self.folder}.")

    def require_not_lost(self, name: str) -> None:
        """If a game's save is gone and can be brought back, say how."""
        if gone := same_name(name, self.gone()):
            fate = "has vanished" if self.has_vanished(gone) else "was deleted"
            raise Missing(f"The save of '{gone}' {fate}. To bring it back: {recover_command(gone)}")

    def unused(self, typed: str) -> str:
        name = game_name(typed)
        if (taken := same_name(name, self.names())) or os.path.lexists(self.path(name)):
            raise Refused(f"There is already a game called '{taken or name}'.")
        return name

    def require_allowed(self, name: str) -> None:
        file_names.require_allowed(self.folder, f"{name}.json")

    def suggest(self, wish: str) -> str:
        """This name or, if it is taken, this name with a number."""
        taken = {folded(name) for name in (*self.names(), *self.gone(), COLLECTIONS)}
        stem = wish[: limits.GAME_NAME - 5].encode()[: _NAME_BYTES - 5].decode(errors="ignore")
        numbered = (f"{stem.strip()} {number}" for number in range(2, len(taken) + 3))
        return next(name for name in (wish, *numbered) if folded(name) not in taken)


def same_name(name: str, names: list[str]) -> str | None:
    return next((other for other in names if folded(other) == folded(name)), None)
