"""Board files that players bring."""

from pathlib import Path

from hexfront_engine import limits
from hexfront_engine.rules.board import files
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.text_files import as_text, read_bytes


def read_board(path: Path) -> Board:
    return files.parse(as_text(read_bytes(path, limits.BOARD_BYTES)))
