"""Where each hexagon lies on a grid of characters."""

from collections.abc import Sequence
from typing import NamedTuple

from hexfront_engine.rules.board.geometry import Board

Box = tuple[int, int, int, int]
"""Column, line, width and height."""


class Shape(NamedTuple):
    width: int
    """The width in columns. It is even, so that rows can be offset by half."""
    body: int
    """Lines of the full width."""
    tip: int
    """Lines that slope, at the top and again at the bottom. The next row shares them."""
    squat_last_row: bool = False
    """The last row gives up a line, which is what lets 37 hexes into 24 lines."""

    @property
    def pitch(self) -> int:
        """Lines from one row to the next."""
        return self.body + self.tip

    @property
    def height(self) -> int:
        return self.body + 2 * self.tip


ROOMY = Shape(12, 3, 2)
"""The smallest shape in which big digits leave a hex's dots clear of the next row's names."""
_TO_SCROLL = Shape(8, 2, 1)

# Largest first.
SHAPES = (
    Shape(24, 7, 3),
    Shape(22, 6, 3),
    Shape(18, 5, 2),
    Shape(14, 4, 2),
    ROOMY,
    Shape(12, 3, 1),
    Shape(10, 3, 1),
    Shape(10, 2, 1),
    _TO_SCROLL,
    Shape(6, 2, 1),
    Shape(8, 2, 1, squat_last_row=True),
    Shape(6, 1, 1),
)


def size_of(board: Board, shape: Shape) -> tuple[int, int]:
    """Return a board's columns and lines. The extra column is for the last hex's right side."""
    widest = max(len(row.split()) for row in board.rows)
    lines = len(board.rows) * shape.pitch + shape.tip
    return widest * shape.width + 1, lines - 1 if shape.squat_last_row else lines


def fits(board: Board, shape: Shape, columns: int, lines: int) -> bool:
    wide, high = size_of(board, shape)
    return wide <= columns and high <= lines


def shape_for(board: Board, shapes: Sequence[Shape], columns: int, lines: int) -> Shape:
    """Pick the largest shape at which the whole board shows or, if none does, one to scroll."""
    shape = next((shape for shape in shapes if fits(board, shape, columns, lines)), _TO_SCROLL)
    # The flattest hexes are short of room for text, and it is usually lines that have run out.
    wider = shape._replace(width=_TO_SCROLL.width)
    return wider if shape.body == 1 and fits(board, wider, columns, lines) else shape


class Tile(NamedTuple):
    """One hex's place."""

    name: str
    left: int
    top: int
    shape: Shape
    tone: int
    """0, 1 or 2. No two neighbours have the same."""

    @property
    def box(self) -> Box:
        """The box around the hex, its rim and the arrows that cross it."""
        beside = 2 if self.shape.tip > 1 else 1
        width, height = self.shape.width, self.shape.height
        return self.left - beside, self.top - 1, width + 2 * beside, height + 2

    @property
    def rim_boxes(self) -> list[Box]:
        """The four boxes to repaint when only the hex's rim has changed."""
        left, top, shape = self.left, self.top, self.shape
        return [
            (left, top - 1, shape.width, shape.tip + 1),
            (left, top + shape.pitch, shape.width, shape.tip + 1),
            (left - 1, top + shape.tip, 2, shape.body),
            (left + shape.width - 1, top + shape.tip, 2, shape.body),
        ]


class Tiling:
    def __init__(self, board: Board, shape: Shape, with_gaps: bool = False) -> None:
        self.shape = shape
        self.columns, self.lines = size_of(board, shape)
        self.tiles: dict[str, Tile] = {}
        self._near: dict[int, list[Tile]] = {}
        last = shape._replace(body=shape.body - 1) if shape.squat_last_row else shape
        for hex in (board.hexes | board.gaps if with_gaps else board.hexes).values():
            left = self.columns // 2 + (hex.x - 1) * shape.width // 2
            own = last if hex.y == len(board.rows) - 1 else shape
            tile = self.tiles[hex.name] = Tile(hex.name, left, hex.y * shape.pitch, own, hex.x % 3)
            for line in range(tile.top - 1, tile.top + own.height + 1):
                self._near.setdefault(line, []).append(tile)

    def near(self, line: int, start: int, stop: int) -> list[Tile]:
        """Return the tiles whose boxes may reach these columns of a line."""
        first, last = start - self.shape.width - 2, stop + 2
        return [tile for tile in self._near.get(line, ()) if first < tile.left < last]

    def hex_at(self, column: int, line: int) -> str | None:
        """Return the hex that covers at least half of a cell, if any does."""
        for tile in self.near(line, column, column + 1):
            x, y = column - tile.left, line - tile.top
            if 0 <= x < tile.shape.width and 0 <= y < tile.shape.height:
                from_end = min(y, tile.shape.height - 1 - y)
                if rise(tile.shape, x) >= 8 * (tile.shape.tip - from_end) - 4:
                    return tile.name
        return None


def rise(shape: Shape, column: int) -> int:
    """Return how far a column of a hex reaches beyond the body, in eighths of a line."""
    from_side = min(column, shape.width - 1 - column)
    return round(8 * shape.tip * (2 * from_side + 1) / shape.width)
