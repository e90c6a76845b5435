"""The board with its hexes numbered, so that the search can keep everything in lists."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import itemgetter

from hexfront_engine.rules.board.geometry import Board

Picker = Callable[[Sequence[float]], Sequence[float]]
"""Given a value for every hex, it returns the values of some."""


def picker(hexes: Sequence[int]) -> Picker:
    """Make a picker for some hexes. It is on the search's hot path, hence `itemgetter`."""
    if len(hexes) > 1:
        return itemgetter(*hexes)
    return lambda values: [values[hex] for hex in hexes]


class Terrain:
    """Hexes count from 0 in reading order. Steps are moves, so they go round gaps."""

    def __init__(self, board: Board) -> None:
        self.names = list(board.hexes)
        self.numbers = {name: hex for hex, name in enumerate(self.names)}
        self.hexes = range(len(self.names))
        self.dots = [hex.dots for hex in board]
        self.neighbours = [
            [self.numbers[other] for other in board.neighbours(name)] for name in self.names
        ]
        self.within_one = [picker([hex, *self.neighbours[hex]]) for hex in self.hexes]
        self.two_away = [picker(self.rings([hex], 2)[2]) for hex in self.hexes]

    def rings(self, starts: Iterable[int], farthest: int) -> list[list[int]]:
        """The hexes that are 0, 1, 2 … steps from the nearest of `starts`."""
        seen = set(starts)
        rings = [sorted(seen)]
        for _ in range(farthest):
            ring = {other for hex in rings[-1] for other in self.neighbours[hex]} - seen
            seen |= ring
            rings.append(sorted(ring))
        return rings

    def steps_from(self, starts: Iterable[int]) -> list[int]:
        """For each hex, the steps from the nearest of `starts`. With no start, all are 0."""
        steps = [0] * len(self.hexes)
        for distance, ring in enumerate(self.rings(starts, len(self.hexes))):
            for hex in ring:
                steps[hex] = distance
        return steps


@lru_cache(maxsize=4)
def terrain_of(rows: tuple[str, ...]) -> Terrain:
    return Terrain(Board(rows))
