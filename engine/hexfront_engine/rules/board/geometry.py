"""A board: which hexes there are, and which touch."""

from collections.abc import Iterator, Sequence
from enum import Enum
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

GAP = "."


class Direction(Enum):
    """A step to a neighbour, clockwise. `x` counts half hexes, since rows are offset by half."""

    NORTH_WEST = (-1, -1)
    NORTH_EAST = (1, -1)
    EAST = (2, 0)
    SOUTH_EAST = (1, 1)
    SOUTH_WEST = (-1, 1)
    WEST = (-2, 0)


class Hex(NamedTuple):
    name: str
    x: int
    y: int
    dots: int
    capital_of: int | None


def cell(dots: int, capital_of: int | None = None) -> str:
    """A hex as a board file writes it."""
    return f"{dots}{'' if capital_of is None else ascii_lowercase[capital_of]}"


class Board:
    """Rows of cells, centred on one another. `files.check` says whether it can be played on."""

    def __init__(self, rows: Sequence[str]) -> None:
        self.rows = tuple(rows)
        self.hexes: dict[str, Hex] = {}
        """The hexes by name, in reading order."""
        self.gaps: dict[str, Hex] = {}
        for y, row in enumerate(rows):
            cells = row.split()
            for place, text in enumerate(cells):
                name, x = f"{ascii_uppercase[y]}{place + 1}", 2 * place - len(cells) + 1
                if text == GAP:
                    self.gaps[name] = Hex(name, x, y, 0, None)
                else:
                    seat = ascii_lowercase.index(text[1]) if text[1:] else None
                    self.hexes[name] = Hex(name, x, y, int(text[0]), seat)
        self._at = {(hex.x, hex.y): hex.name for hex in self}
        self.capitals = {hex.capital_of: hex.name for hex in self if hex.capital_of is not None}

    def __iter__(self) -> Iterator[Hex]:
        return iter(self.hexes.values())

    def at(self, x: int, y: int) -> str | None:
        return self._at.get((x, y))

    def step(self, name: str, direction: Direction) -> str | None:
        hex, (dx, dy) = self.hexes[name], direction.value
        return self.at(hex.x + dx, hex.y + dy)

    def neighbours(self, name: str) -> list[str]:
        """Return the adjacent hexes, in reading order."""
        found = (self.step(name, direction) for direction in Direction)
        return sorted(filter(None, found), key=self.reading_order)

    def reading_order(self, name: str) -> tuple[int, int]:
        return self.hexes[name].y, self.hexes[name].x

    def distance(self, start: str, end: str) -> int:
        """Count the hexes from one to the other as the crow flies, across any gaps."""
        a, b = self.hexes[start], self.hexes[end]
        down, across = abs(a.y - b.y), abs(a.x - b.x)
        return down + max(0, (across - down) // 2)

    def with_cell(self, name: str, text: str) -> "Board":
        rows = [row.split() for row in self.rows]
        rows[ascii_uppercase.index(name[0])][int(name[1:]) - 1] = text
        return Board([" ".join(row) for row in rows])
