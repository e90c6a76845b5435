"""Board files that players bring, and the files that they ask for."""

import os
from pathlib import Path

from hexfront_engine import limits
from hexfront_engine.errors import DiskTrouble, Refused
from hexfront_engine.rules.board import files
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.storage import file_names
from hexfront_engine.storage.disk import write_atomically
from hexfront_engine.text_files import as_text, read_bytes


def read_board(path: Path) -> Board:
    return files.parse(as_text(read_bytes(path, limits.BOARD_BYTES)))


class AlreadyThere(Refused):
    """Writing would replace a file, and nobody has said that it may."""


def write_new(path: Path, raw: bytes, *, replace: bool = False) -> None:
    file_names.require_allowed(path.parent, path.name)
    if os.path.lexists(path) and not replace:
        raise AlreadyThere(f"{path} is already there.")
    try:
        write_atomically(path, raw)
    except OSError as error:
        raise DiskTrouble(f"Cannot write {path}: {error.strerror}.") from error
