"""Board files: one row a line, one cell a hex."""

import re
from collections import Counter
from string import ascii_lowercase

from hexfront_engine import limits
from hexfront_engine.errors import Malformed
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.text import listed, sanitize

_CELL = re.compile(r"[0-9][a-h]?|\.")
_WORD = re.compile(r"[^\W\d_]{3}")


def parse(text: str) -> Board:
    if len(text) > limits.BOARD_BYTES:
        raise Malformed(f"A board can have at most {limits.BOARD_BYTES:,} characters.")
    rows: list[list[str]] = []
    for number, line in enumerate(text.splitlines(), 1):
        row = line.partition("#")[0].lower().strip(" \t,;")
        cells = re.sub("[,;]", " ", row).split()
        if not cells or (not rows and _is_title(cells)):
            continue
        if fault := _fault(row, cells, rows):
            raise Malformed(f"Line {number} of the board: {fault}")
        rows.append(cells)
    return check(Board([" ".join(row) for row in rows]))


def _is_title(cells: list[str]) -> bool:
    words = sum(bool(_WORD.search(cell)) for cell in cells)
    ends_are_cells = _CELL.fullmatch(cells[0]) and _CELL.fullmatch(cells[-1])
    return 2 * words >= len(cells) and not ends_are_cells


def _fault(row: str, cells: list[str], above: list[list[str]]) -> str | None:
    for text in cells:
        if not _CELL.fullmatch(text):
            return (
                f"'{sanitize(text[:20])}' is not a cell. Write the dots (0 to 9), then a seat's "
                "letter (a to h) on a capital, or '.' for a gap. Comments start with #."
            )
    if re.search(r"[,;]\s*[,;]", row):
        return "a cell is empty. Write '.' for a gap."
    if len(cells) > limits.BOARD_SIDE or len(above) == limits.BOARD_SIDE:
        return f"a board has at most {limits.BOARD_SIDE} rows of {limits.BOARD_SIDE} cells."
    if above and (len(cells) - len(above[-1])) % 2 == 0:
        return (
            f"a row of {len(cells)} cannot lie under a row of {len(above[-1])}. "
            "Neighbouring rows differ in length by an odd number."
        )
    return None


def check(board: Board) -> Board:
    """Return the board if a campaign can be played on it."""
    if not board.hexes:
        raise Malformed("The board has no hexes.")
    capitals = Counter(hex.capital_of for hex in board if hex.capital_of is not None)
    for seat in range(max([limits.MIN_PLAYERS - 1, *capitals]) + 1):
        if capitals[seat] != 1:
            letter = ascii_lowercase[seat]
            raise Malformed(
                f"The board needs one capital for seat {letter}, such as 5{letter}, "
                f"and has {capitals[seat] or 'none'}."
            )
    reached, edge = {board.capitals[0]}, [board.capitals[0]]
    while edge:
        fresh = set(board.neighbours(edge.pop())) - reached
        reached |= fresh
        edge += fresh
    if cut_off := [name for name in board.hexes if name not in reached]:
        raise Malformed(
            f"All hexes must connect, but {listed(cut_off)} cannot be reached from "
            f"{board.capitals[0]}."
        )
    return board


def write(board: Board) -> str:
    """The board as a file, indented so that it looks like the map."""
    rows = [row.split() for row in board.rows]
    widest = max(map(len, rows))
    lines = ("  " * (widest - len(row)) + "".join(f"{cell:4}" for cell in row) for row in rows)
    return "".join(line.rstrip() + "\n" for line in lines)
