"""Changes to a board that is being laid out."""

from hexfront_engine import limits
from hexfront_engine.errors import Refused
from hexfront_engine.rules.board.geometry import Board, cell


def with_capital(board: Board, name: str, seat: int | None) -> Board:
    """Make a hex a seat's capital, or nobody's. The seat's old capital becomes a plain hex."""
    if seat is not None and (old := board.capitals.get(seat)):
        board = board.with_cell(old, cell(board.hexes[old].dots))
    return board.with_cell(name, cell((board.hexes | board.gaps)[name].dots, seat))


def grown(board: Board) -> Board:
    """Return the board with a ring of one-dot hexes around it."""
    rows = [["1", *row.split(), "1"] for row in board.rows]
    rows = [["1"] * (len(rows[0]) - 1), *rows, ["1"] * (len(rows[-1]) - 1)]
    if max(len(rows), *map(len, rows)) > limits.BOARD_SIDE:
        raise Refused(f"A board has at most {limits.BOARD_SIDE} rows of {limits.BOARD_SIDE} cells.")
    return Board([" ".join(row) for row in rows])


def shrunk(board: Board) -> Board:
    """Return the board without its outer ring."""
    rows = [row.split()[1:-1] for row in board.rows[1:-1]]
    if len(rows) < 2 or not all(rows):
        raise Refused("The board cannot be made smaller. Make gaps instead.")
    return Board([" ".join(row) for row in rows])
