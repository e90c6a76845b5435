"""Reading the files that players bring, and writing the ones that they ask for."""

import os
from contextlib import suppress
from pathlib import Path

from hexfront_engine import limits
from hexfront_engine.errors import DiskTrouble, Malformed, Refused
from hexfront_engine.rules.board import files
from hexfront_engine.rules.board.geometry import Board


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(most + 1)
    except OSError as error:
        raise DiskTrouble(f"Cannot read {path}: {error.strerror}.") from error
    if len(raw) > most:
        raise Malformed(f"{path.name} is larger than the limit of {most:,} bytes.")
    return raw


def as_text(raw: bytes) -> str:
    from charset_normalizer import from_bytes

    # Left to choose among all encodings it garbles small files, so it gets those that Windows
    # writes. Names and numbers can look like noise to it, so none is ruled out for that.
    best = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if best is None:
        raise Malformed("This is not a text file in UTF-8, UTF-16 or Windows-1252.")
    return str(best)


def read_board(path: Path) -> Board:
    return files.parse(as_text(read_bytes(path, limits.BOARD_BYTES)))


class AlreadyThere(Refused):
    """Writing would replace a file, and nobody has said that it may."""


def write_new(path: Path, raw: bytes, *, replace: bool = False) -> None:
    if os.path.lexists(path) and not replace:
        raise AlreadyThere(f"{path} is already there.")
    # Through a draft, so that a full disk leaves neither half a file nor half of the old one.
    draft = path.parent / f".hexfront-{os.getpid()}.tmp"
    try:
        draft.write_bytes(raw)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise DiskTrouble(f"Cannot write {path}: {error.strerror}.") from error
