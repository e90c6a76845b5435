"""Where each hexagon lies on a grid of characters.

A character is two pixels, one above the other, which half blocks can colour separately.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hexfront_engine.rules.board.geometry import Board


class Shape(NamedTuple):
    width: int
    """Columns from one hex's centre to the next, so a hex is one narrower."""
    pitch: int
    """Lines from one row to the next."""
    tip: tuple[int, ...]
    """The width of each row of pixels that slopes."""
    height: int
    """In pixels."""
    first_label: int = 0
    """The line of the name. The stack and the dots follow it."""
    outlined: bool = False
    margin: int = 1
    """Lines above and below the labels, for the cursor's rim and the lowest tips."""

    @property
    def spans(self) -> tuple[int, ...]:
        body = [self.width - 1] * (self.height - 2 * len(self.tip))
        return *self.tip, *body, *self.tip[::-1]

    def room(self, label: int) -> int:
        """How many characters fit on the first, second or third line of text."""
        top = 2 * (self.first_label + label)
        return min(self.spans[top : top + 2])


# Too flat for half blocks to show where one hex ends and the next begins.
_SMALLEST = Shape(8, 2, (3, 3), 6, outlined=True)

# Largest first. In each list, the last but two is the narrowest that has room to spare.
FILLED = (
    Shape(22, 9, (3, 7, 11, 15, 19), 22, 4),
    Shape(18, 7, (3, 7, 11, 15), 17, 3),
    Shape(14, 6, (3, 7, 11), 14, 2),
    Shape(14, 5, (3, 7, 11), 12, 2),
    Shape(14, 4, (3, 7, 11), 10, 1),
    Shape(10, 4, (3, 7), 9, 1),
    Shape(10, 3, (3, 7), 7),
    Shape(8, 3, (3, 5), 7),
    Shape(8, 3, (3, 5), 7, margin=0),
    _SMALLEST,
)
OUTLINED = (
    Shape(12, 5, (3, 3, 7, 7), 14, 2, outlined=True),
    Shape(12, 4, (5, 5), 10, 1, outlined=True),
    Shape(12, 3, (5, 5), 8, outlined=True),
    Shape(8, 3, (3, 3), 8, outlined=True),
    Shape(8, 3, (3, 3), 8, outlined=True, margin=0),
    _SMALLEST,
)


def size_of(board: Board, shape: Shape) -> tuple[int, int]:
    """Columns and lines, with a margin for the cursor."""
    widest = max(len(row.split()) for row in board.rows)
    last_row = shape.height // 2 + 2 if shape.margin else shape.pitch
    return widest * shape.width + 1, (len(board.rows) - 1) * shape.pitch + last_row


def fits(board: Board, shape: Shape, columns: int, lines: int) -> bool:
    wide, high = size_of(board, shape)
    return wide <= columns and high <= lines


def shape_for(board: Board, shapes: Sequence[Shape], columns: int, lines: int) -> Shape:
    """The largest shape at which the whole board shows or, if none does, one to scroll."""
    return next((shape for shape in shapes if fits(board, shape, columns, lines)), shapes[-3])


class Tiling:
    def __init__(self, board: Board, shape: Shape, with_gaps: bool = False) -> None:
        self.shape = shape
        self.columns, self.lines = size_of(board, shape)
        hexes = board.hexes | board.gaps if with_gaps else board.hexes
        self.tops = {
            name: (self.columns // 2 + hex.x * shape.width // 2, shape.margin + hex.y * shape.pitch)
            for name, hex in hexes.items()
        }
        """The column of each hex's centre, and the line of its top."""
        self.pixels: list[list[str | None]] = [[None] * self.columns for _ in range(2 * self.lines)]
        self.labels: list[list[tuple[str, int]]] = [[] for _ in range(self.lines)]
        """For each line: the hexes that have text on it, and which of their three lines it is."""
        spans = shape.spans
        for name, (centre, top) in self.tops.items():
            for row, span in zip(self.pixels[2 * top :], spans, strict=False):
                row[centre - span // 2 : centre + span // 2 + 1] = [name] * span
            for label in range(3):
                self.labels[top + shape.first_label + label].append((name, label))

    def hex_at(self, column: int, line: int) -> str | None:
        if not (0 <= column < self.columns and 0 <= line < self.lines):
            return None
        return self.pixels[2 * line][column] or self.pixels[2 * line + 1][column]

    def box(self, name: str) -> tuple[int, int, int, int]:
        """Column, line, width and height of a hex with its rim."""
        (centre, top), shape = self.tops[name], self.shape
        return centre - shape.width // 2, top - 1, shape.width + 1, shape.height // 2 + 2

    def rim(self, name: str, row: int) -> list[int]:
        """The columns of the pixels, in one row of them, that lie just outside a hex."""
        centre, top = self.tops[name]
        return [centre + column for column in _rim(self.shape).get(row - 2 * top, ())]


@lru_cache
def _rim(shape: Shape) -> dict[int, list[int]]:
    inside = {
        (x, y) for y, span in enumerate(shape.spans) for x in range(-(span // 2), span // 2 + 1)
    }
    around = {(x + dx, y + dy) for x, y in inside for dx, dy in ((0, 1), (0, -1), (1, 0), (-1, 0))}
    rim: dict[int, list[int]] = {}
    for x, y in around - inside:
        rim.setdefault(y, []).append(x)
    return rim
