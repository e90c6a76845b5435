"""The saves folder: where it is, what a game may be called, and which games there are."""

import os
import zlib
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from platformdirs import user_data_path

from hexfront_engine import limits
from hexfront_engine.errors import Malformed, Missing, Refused
from hexfront_engine.storage import disk, lock
from hexfront_engine.storage.backups import Backups
from hexfront_engine.text import checked, folded

COLLECTIONS = "collections"
_NAME_BYTES = 180  # Leaves room for a date and a reason within a file name's 255.


def data_folder() -> Path:
    return user_data_path("hexfront")


def checkout_saves() -> Path | None:
    """The checkout's own saves/, if this code is run from a checkout."""
    engine = Path(__file__).resolve().parents[2]
    is_checkout = engine.name == "engine" and (engine.parent / "pyproject.toml").exists()
    return engine.parent / "saves" if is_checkout else None


def game_name(typed: str) -> str:
    name = checked(typed, "A game's name", limits.GAME_NAME)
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


class Saves:
    def __init__(self, folder: Path | None = None) -> None:
        self.patience = limits.LOCK_SECONDS
        """How long to wait for the lock. A screen sets 0, and tries again between frames."""
        chosen = folder or os.environ.get("HEXFRONT_SAVES") or checkout_saves()
        self.folder = Path(os.path.realpath(os.path.expanduser(chosen or data_folder() / "saves")))
        self.spare = self.folder
        """Holds the backups and the kept games."""
        if self.folder == checkout_saves():  # Out of reach of `git clean`.
            self.spare = data_folder() / f"checkout-{zlib.crc32(bytes(self.folder)):08x}"

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.json"

    def backups(self, name: str) -> Backups:
        return Backups(self.spare / "backups" / name)

    def locked(self) -> AbstractContextManager[None]:
        return lock.locked(self.folder, self.patience)

    def make(self) -> None:
        for folder in (self.folder, self.spare):
            with disk.explained("make", folder):
                disk.make_folder(folder, private=True)

    def names(self) -> list[str]:
        """The games, last played first. No save is opened."""
        written = {}
        with suppress(Missing), disk.explained("read", self.folder):
            for file in os.scandir(self.folder):
                with suppress(Malformed, FileNotFoundError):
                    if file.name.endswith(".json") and file.is_file():
                        name = file.name.removesuffix(".json")
                        if game_name(name) == name:
                            written[name] = file.stat().st_mtime_ns
        return sorted(written, key=lambda name: (-written[name], name))

    def vanished(self) -> list[str]:
        """Games whose save is gone, but whose backups are still there."""
        with suppress(OSError):
            backed_up = set(os.listdir(self.spare / "backups")) - {COLLECTIONS}
            gone = (name for name in sorted(backed_up) if not self.path(name).exists())
            return [name for name in gone if self.backups(name).newest_first()]
        return []

    def find(self, typed: str) -> str:
        """A game's name as it is spelled on the disk."""
        name = game_name(typed)
        with disk.explained("read", self.folder):
            if self.path(name).is_file():
                return name
        if found := same_name(name, self.names()):
            return found
        if same_name(name, self.vanished()):
            raise Missing(
                f"The save of '{name}' has vanished. 'hexfront recover' brings back its backup."
            )
        raise Missing(f"There is no game called '{name}' in {self.folder}.")

    def unused(self, typed: str) -> str:
        name = game_name(typed)
        if (taken := same_name(name, self.names())) or os.path.lexists(self.path(name)):
            raise Refused(f"There is already a game called '{taken or name}'.")
        return name

    def suggest(self, wish: str) -> str:
        """This name or, if it is taken, this name with a number."""
        taken = {folded(name) for name in (*self.names(), *self.vanished(), COLLECTIONS)}
        stem = wish[: limits.GAME_NAME - 5].encode()[: _NAME_BYTES - 5].decode(errors="ignore")
        numbered = (f"{stem.strip()} {number}" for number in range(2, len(taken) + 3))
        return next(name for name in (wish, *numbered) if folded(name) not in taken)


def same_name(name: str, names: list[str]) -> str | None:
    return next((other for other in names if folded(other) == folded(name)), None)
