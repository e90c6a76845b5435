"""Measures of how evenly a board treats its seats."""

from typing import NamedTuple

from hexfront_engine.rules.board.geometry import Board, Direction

LOOSE_MARGIN = 2
"""In an asymmetric deal, how far the dots nearest to each capital may differ."""


class Share(NamedTuple):
    home_ring: int
    """The dots around the capital."""
    nearest: float
    """The dots to which this capital is the nearest, its own included. Ties are split."""


def nearest_seats(board: Board) -> dict[str, list[int]]:
    """For each hex, the seats whose capitals are the nearest."""
    found = {}
    for hex in board.hexes:
        away = {seat: board.distance(hex, capital) for seat, capital in board.capitals.items()}
        found[hex] = [seat for seat in away if away[seat] == min(away.values())]
    return found


def shares(board: Board) -> dict[int, Share]:
    nearest = dict.fromkeys(board.capitals, 0.0)
    for hex, closest in nearest_seats(board).items():
        for seat in closest:
            nearest[seat] += board.hexes[hex].dots / len(closest)
    return {
        seat: Share(
            sum(board.hexes[n].dots for n in board.neighbours(capital)), round(nearest[seat], 1)
        )
        for seat, capital in sorted(board.capitals.items())
    }


def spoke_totals(board: Board) -> list[int]:
    """The dots on each straight line out from the centre. Empty if no hex is at the centre."""
    middle, uneven = divmod(len(board.rows) - 1, 2)
    if uneven or len(board.rows[middle].split()) % 2 == 0:
        return []
    totals = []
    for dx, dy in (direction.value for direction in Direction):
        reach = range(1, len(board.rows) + len(board.rows[middle]))
        line = (board.at(dx * n, middle + dy * n) for n in reach)
        totals.append(sum(board.hexes[name].dots for name in line if name))
    return totals


def is_even(board: Board) -> bool:
    """Whether every seat has the same share, and every spoke the same total."""
    return len(set(shares(board).values())) == 1 and len(set(spoke_totals(board))) <= 1


def is_roughly_even(board: Board) -> bool:
    """Whether the home rings are equal, and the nearest dots are within `LOOSE_MARGIN`."""
    each = shares(board).values()
    rings, nearest = {share.home_ring for share in each}, [share.nearest for share in each]
    return len(rings) == 1 and round(max(nearest) - min(nearest), 1) <= LOOSE_MARGIN


def caveat(together: bool) -> str:
    """Say what even an even board cannot make fair."""
    turns = "In turns the seat matters, and the first is not always the best."
    said = "Played together, no seat has an edge." if together else turns
    return f"{said} Boards for 5, 7 and 8 are only roughly even."
