"""What each hex has to tell, at whatever size it is drawn."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hexfront_engine.rules.board.geometry import Board, Direction, Hex
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.views.style.emblems import EMBLEMS


class Stack(NamedTuple):
    emblem: str
    colour: str
    tokens: int = 0
    free: int = 0
    """How many of them can still move."""
    player: str = ""


class Arrow(NamedTuple):
    """Tokens that left a hex by one of its sides."""

    direction: Direction
    tokens: int
    both_ways: bool


class Face(NamedTuple):
    name: str
    dots: int | None = None
    """None for a gap in the board."""
    is_capital: bool = False
    holder: Stack | None = None
    attacker: Stack | None = None
    threats: tuple[Stack, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    key: str = ""
    sign: str = ""
    """What a report adds to the name."""

    @property
    def paint(self) -> str:
        """The name of its colour in the theme."""
        if self.attacker:
            return "battle"
        if self.holder:
            return self.holder.colour
        return "gap" if self.dots is None else "neutral"


def _bare_face(hex: Hex, holder: Stack | None = None) -> Face:
    return Face(hex.name, hex.dots, hex.capital_of is not None, holder)


def bare_faces(board: Board, colours: Sequence[str]) -> dict[str, Face]:
    faces = {name: Face(name) for name in board.gaps}
    for hex in board:
        seat = hex.capital_of
        faces[hex.name] = _bare_face(
            hex, None if seat is None else Stack(EMBLEMS[seat], colours[seat])
        )
    return faces


def faces_of(
    state: GameState, moves: Sequence[tuple[str, str, int]] | None = None
) -> dict[str, Face]:
    """With arrows for the last turn's moves, or for these instead."""
    position = state.position
    faces = {}
    for hex in state.board:
        holder = None
        if (owner := position.owners.get(hex.name)) is not None:
            holder = _stack(state, owner, position.tokens.get(hex.name, 0), state.movable(hex.name))
        faces[hex.name] = _bare_face(hex, holder)
    for name, tokens in position.attackers.items():
        faces[name] = faces[name]._replace(attacker=_stack(state, position.active, tokens))
    for name, arrow in _arrows(state.board, position.last_moves if moves is None else moves):
        faces[name] = faces[name]._replace(arrows=(*faces[name].arrows, arrow))
    return faces


def _stack(state: GameState, seat: int, tokens: int, free: int = 0) -> Stack:
    return Stack(EMBLEMS[seat], state.setup.colours[seat], tokens, free, state.setup.names[seat])


def _arrows(board: Board, moves: Sequence[tuple[str, str, int]]) -> list[tuple[str, Arrow]]:
    crossed: Counter[tuple[str, str]] = Counter()
    for start, end, tokens in moves:
        crossed[start, end] += tokens
    arrows = []
    for (start, end), tokens in crossed.items():
        here, there = board.hexes[start], board.hexes[end]
        direction = Direction((there.x - here.x, there.y - here.y))
        arrows.append((start, Arrow(direction, tokens, (end, start) in crossed)))
    return arrows


def threatened(state: GameState, face: Face, threats: Sequence[tuple[int, int]]) -> Face:
    """A face with what each enemy could bring, as seats and tokens."""
    return face._replace(threats=tuple(_stack(state, seat, tokens) for seat, tokens in threats))


def keyed(face: Face, key: str) -> Face:
    """A face that shows the key which moves a stack onto it."""
    return face._replace(key=key)
