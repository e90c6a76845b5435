"""The rotating copies of one file."""

import re
import shutil
from pathlib import Path

from hexfront_engine.storage import disk

NEWEST = 12
ROUNDS = 8
"""Beside the newest copies, the first one of each of this many rounds is kept."""

_NAME = re.compile(r"(\d+)-round-(\d+)\.json")


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def newest_first(self) -> list[Path]:
        return [path for _, _, path in self._listing()]

    def add(self, raw: bytes, round: int = 0) -> None:
        """Hold the lock."""
        with disk.explained("back up to", self.folder):
            disk.make_folder(self.folder)
            listing = self._listing()
            number = listing[0][0] + 1 if listing else 1
            path = self.folder / f"{number:06}-round-{round}.json"
            disk.write_durably(path, raw)
            _rotate([(number, round, path), *listing])

    def clear_draft(self) -> None:
        (self.folder / disk.DRAFT).unlink(missing_ok=True)

    def clear(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _listing(self) -> list[tuple[int, int, Path]]:
        named = ((_NAME.fullmatch(path.name), path) for path in self.folder.glob("*.json"))
        return sorted(((int(m[1]), int(m[2]), path) for m, path in named if m), reverse=True)


def _rotate(newest_first: list[tuple[int, int, Path]]) -> None:
    first_of_round = {round: path for _, round, path in newest_first}
    kept = list(first_of_round.values())[:ROUNDS]
    for _, _, path in newest_first[NEWEST:]:
        if path not in kept:
            path.unlink()
