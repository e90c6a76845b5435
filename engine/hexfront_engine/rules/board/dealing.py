"""Dealing a board: the same for every seat where that can be, and otherwise close to it."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from random import Random

from hexfront_engine.errors import Refused
from hexfront_engine.rules.board.fairness import LOOSE_MARGIN, nearest_seats, spoke_totals
from hexfront_engine.rules.board.geometry import Board, Direction, cell

Point = tuple[int, int]
Symmetry = Callable[[Point], Point]

CAPITAL_DOTS = CENTRE_DOTS = 5
HOME_RING = (3, 3, 2)
CATAN_CHIPS = (0, 1, 1, *(2, 3, 4, 5) * 4)
CATAN_PLAYERS = (2, 3)
_PARTS = 840
"""A dot in this many parts can be split evenly among up to 8 seats."""
_WIDE_RADIUS = 4
_TRIES = 2_000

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
        return _wide(players, dice)
    while True:
        board = _symmetric(*_LAYOUTS[players], dice)
        if len(set(spoke_totals(board))) == 1:
            return board


def promise(players: int, catan: bool) -> str | None:
    """Describe how fair a deal is, or return None if it is the same for every seat."""
    if players == 5:
        return "Five seats cannot be symmetric, so they have one board. It is roughly fair."
    if catan or players > max(_LAYOUTS):
        return (
            "Home rings are equal, and the dots nearest each capital differ by at most "
            f"{LOOSE_MARGIN}."
        )
    return None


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


def deal_catan(players: int, dice: Random) -> Board:
    """Deal a board that uses exactly the chips of one Catan box."""
    if players not in CATAN_PLAYERS:
        raise Refused(f"One Catan box makes a board for 2 or 3 players, not {players}.")
    scales = _Scales(blank(2), ("C1", "C5") if players == 2 else ("A1", "C5", "E1"))
    chips = sorted(CATAN_CHIPS)[:-players]  # The capitals take 5s.
    while True:
        dice.shuffle(chips)
        dots = dict(zip(scales.open_hexes, chips, strict=True))
        if not scales.unfairness(dots):
            return scales.board(dots)


def _wide(players: int, dice: Random) -> Board:
    """Deal a large board, redealing single hexes until it is fair. Pure chance seldom would be."""
    shape = blank(_WIDE_RADIUS)
    rim = _rim(shape)
    scales = _Scales(shape, [rim[round(seat * len(rim) / players)] for seat in range(players)])
    while True:
        dots = {hex: dice.randint(1, 5) for hex in scales.open_hexes}
        unfairness = scales.unfairness(dots)
        for _ in range(_TRIES):
            if not unfairness:
                return scales.board(dots)
            trial = dots | {dice.choice(scales.open_hexes): dice.randint(1, 5)}
            if (after := scales.unfairness(trial)) <= unfairness:
                dots, unfairness = trial, after


def _rim(shape: Board) -> list[str]:
    """Return the outermost hexes, clockwise from A1."""
    rim, directions = ["A1"], list(Direction)
    east = directions.index(Direction.EAST)
    for direction in directions[east:] + directions[:east]:
        while following := shape.step(rim[-1], direction):
            rim.append(following)
    return rim[:-1]


class _Scales:
    """Measures how unfair an asymmetric deal is. `dots` covers every hex but the capitals."""

    def __init__(self, shape: Board, capitals: Sequence[str]) -> None:
        for seat, capital in enumerate(capitals):
            shape = shape.with_cell(capital, cell(CAPITAL_DOTS, seat))
        self._shape = shape
        self.open_hexes = [hex for hex in shape.hexes if hex not in capitals]
        self._rings = [shape.neighbours(capital) for capital in capitals]
        nearest = nearest_seats(shape)
        self._lands = [
            [(hex, _PARTS // len(nearest[hex])) for hex in self.open_hexes if seat in nearest[hex]]
            for seat in range(len(capitals))
        ]

    def unfairness(self, dots: Mapping[str, int]) -> int:
        """Sum the gaps between seats: any in home rings, and any above the margin in land."""
        rings = [_PARTS * sum(dots[hex] for hex in ring) for ring in self._rings]
        lands = [sum(dots[hex] * parts for hex, parts in land) for land in self._lands]
        margin = LOOSE_MARGIN * _PARTS
        rings_apart = sum(abs(a - b) for a, b in combinations(rings, 2))
        lands_apart = sum(max(0, abs(a - b) - margin) for a, b in combinations(lands, 2))
        return rings_apart + lands_apart

    def board(self, dots: Mapping[str, int]) -> Board:
        rows: list[list[str]] = [[] for _ in self._shape.rows]
        for hex in self._shape:
            rows[hex.y].append(cell(dots.get(hex.name, hex.dots), hex.capital_of))
        return Board([" ".join(row) for row in rows])
