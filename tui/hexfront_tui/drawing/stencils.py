"""A hexagon's tips, outline and rim, cell by cell. Each is worked out once for a shape.

Block characters divide a cell in eighths from the bottom, which is fine enough for a straight
slope. But a cell has only two colours, so there is no third for a gap between two hexes.
"""

from collections import defaultdict
from functools import cache
from typing import TypeVar

from hexfront_tui.drawing.tiling import Shape, rise

Cell = TypeVar("Cell")
Stencil = dict[int, list[tuple[int, Cell]]]
"""For each line from a hex's top, the columns from its left, and what is in each."""

Part = tuple[int, int]
"""A span of a cell, in eighths above its bottom. It touches the bottom or the top."""

EIGHTHS = " ▁▂▃▄▅▆▇█"
"""The block characters, indexed by how many eighths of a cell each fills."""

_BRAILLE_DOTS = ((0x40, 0x04, 0x02, 0x01), (0x80, 0x20, 0x10, 0x08))
"""The bits of a Braille cell's left and right columns of dots, from the bottom up."""


def _cut(stencil: Stencil[Part], column: int, top: int, bottom: int) -> None:
    """Add an upright strip, which is measured in eighths down from the top of the hex."""
    for line in range(top // 8, (bottom + 7) // 8):
        floor = 8 * (line + 1)
        stencil.setdefault(line, []).append((column, (max(0, floor - bottom), min(8, floor - top))))


def _ends(shape: Shape, column: int) -> tuple[int, int]:
    beyond = rise(shape, column)
    return 8 * shape.tip - beyond, 8 * shape.pitch + beyond


@cache
def tips(shape: Shape) -> Stencil[Part]:
    stencil: Stencil[Part] = {}
    for column in range(shape.width):
        top, bottom = _ends(shape, column)
        _cut(stencil, column, top, 8 * shape.tip)
        _cut(stencil, column, 8 * shape.pitch, bottom)
    return stencil


@cache
def rim(shape: Shape) -> Stencil[Part]:
    """Cut a band along the four slopes. Where it would float inside a cell, it moves to one end."""
    stencil: Stencil[Part] = {}
    for column in range(shape.width):
        for edge in _ends(shape, column):
            ceiling, depth = edge - edge % 8, edge % 8
            if depth == 3 or (depth == 4 and edge < 4 * shape.height):
                _cut(stencil, column, ceiling, edge + 1)
            elif depth in (4, 5):
                _cut(stencil, column, edge - 1, ceiling + 8)
            else:
                _cut(stencil, column, edge - 2, edge + 2)
    return stencil


@cache
def outline(shape: Shape, typed: bool) -> Stencil[str]:
    """Trace a hex in Braille dots or, if `typed`, in characters that any fixed-width font has."""
    slopes = _typed_slopes(shape) if typed else _dotted_slopes(shape)
    stencil: Stencil[str] = defaultdict(list)
    for (line, column), stroke in slopes.items():
        stencil[line].append((column, stroke))
        # The bottom of a hex is the tops of the two below it.
        for below in (column - shape.width // 2, column + shape.width // 2):
            if 0 <= below < shape.width or (typed and below == shape.width):
                stencil[line + shape.pitch].append((below, stroke))
    for line in range(shape.tip, shape.pitch):
        stencil[line] = [(column, "|" if typed else "⡇") for column in (0, shape.width)]
    return dict(stencil)


def _dotted_slopes(shape: Shape) -> dict[tuple[int, int], str]:
    dots: dict[tuple[int, int], int] = defaultdict(int)
    for x in range(2 * shape.width):
        from_side = min(x, 2 * shape.width - 1 - x)
        lines, row = divmod(2 * shape.tip * (2 * from_side + 1) // shape.width, 4)
        dots[shape.tip - 1 - lines, x // 2] |= _BRAILLE_DOTS[x % 2][row]
    return {cell: chr(0x2800 + bits) for cell, bits in dots.items()}


def _typed_slopes(shape: Shape) -> dict[tuple[int, int], str]:
    strokes, heights = {}, "_.-'" if shape.tip == 1 else ".-'"
    highest = len(heights) * shape.tip - 1
    for column in range(shape.width + 1):
        # The sides are in the middle of a column, so the point is too.
        from_side = min(column, shape.width - column)
        lines, row = divmod(round(2 * from_side * highest / shape.width), len(heights))
        strokes[shape.tip - 1 - lines, column] = heights[row]
    return strokes
