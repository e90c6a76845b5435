"""Dealing a board that is the same for every seat."""

from collections.abc import Callable
from random import Random

from hexfront_engine.errors import Refused
from hexfront_engine.rules.board.fairness import spoke_totals
from hexfront_engine.rules.board.geometry import Board, cell

Point = tuple[int, int]
Symmetry = Callable[[Point], Point]

CAPITAL_DOTS = CENTRE_DOTS = 5
HOME_RING = (3, 3, 2)

# Five seats cannot be symmetric on hexes. Here 19 dots lie nearest to each capital.
FIVE_SEATS = (
    "5a 3 3 5b",
    "3 2 1 2 3",
    "0 0 4 4 1 3",
    "0 0 1 5 4 2 5c",
    "0 0 4 4 1 3",
    "3 2 1 2 3",
    "5e 3 3 5d",
)


def _turned(sixths: int) -> Symmetry:
    def turn(point: Point) -> Point:
        x, y = point
        for _ in range(sixths):
            x, y = (x - 3 * y) // 2, (x + y) // 2
        return x, y

    return turn


def _mirrored(across: int, down: int) -> Symmetry:
    return lambda point: (across * point[0], down * point[1])


# For each number of players: the radius, the first capital, and what takes it to each seat.
_LAYOUTS: dict[int, tuple[int, str, list[Symmetry]]] = {
    2: (2, "C1", [_turned(0), _turned(3)]),
    3: (2, "A1", [_turned(0), _turned(2), _turned(4)]),
    4: (3, "A1", [_mirrored(1, 1), _mirrored(-1, 1), _mirrored(-1, -1), _mirrored(1, -1)]),
    6: (3, "A1", [_turned(sixths) for sixths in range(6)]),
}


def blank(radius: int) -> Board:
    """A big hexagon with one dot on every hex and no capitals."""
    lengths = (2 * radius + 1 - abs(row) for row in range(-radius, radius + 1))
    return Board([" ".join("1" * length) for length in lengths])


def deal(players: int, dice: Random) -> Board:
    if players == 5:
        return Board(FIVE_SEATS)
    if players not in _LAYOUTS:
        raise Refused(f"No board can be dealt for {players} players. They need a board file.")
    while True:
        board = _symmetric(*_LAYOUTS[players], dice)
        if len(set(spoke_totals(board))) == 1:
            return board


def _symmetric(radius: int, capital: str, seats: list[Symmetry], dice: Random) -> Board:
    shape = blank(radius)
    points = {hex.name: (hex.x, hex.y - radius) for hex in shape}
    cells = {(0, 0): cell(CENTRE_DOTS)}
    for seat, symmetry in enumerate(seats):
        cells[symmetry(points[capital])] = cell(CAPITAL_DOTS, seat)
    ring = dict(zip(shape.neighbours(capital), dice.sample(HOME_RING, 3), strict=True))
    for name, point in points.items():
        if name in ring or point not in cells:
            dots = ring.get(name) or dice.randint(1, 5)
            cells |= {symmetry(point): cell(dots) for symmetry in seats}
    rows = range(-radius, radius + 1)
    return Board([" ".join(cells[p] for p in points.values() if p[1] == y) for y in rows])
