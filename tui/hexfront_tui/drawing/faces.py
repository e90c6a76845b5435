"""What each hex has to tell, at whatever size it is drawn."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hexfront_engine.rules.board.geometry import Board, Direction, Hex
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.position import MarchMove
from hexfront_engine.views.guidance import map_hints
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
    turned_back: bool = False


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


def faces_of(state: GameState, moves: Sequence[MarchMove] | None = None) -> dict[str, Face]:
    """Return each hex's face. Arrows show `moves` or, by default, the plans or the latest moves."""
    faces = {}
    for hex in state.board:
        owner = state.position.owners.get(hex.name)
        tokens = state.stacks(hex.name) or ({} if owner is None else {owner: 0})
        stacks = [
            _stack(state, seat, n, _free(state, hex.name, seat)) for seat, n in tokens.items()
        ]
        face = _bare_face(hex, stacks[-1] if stacks else None)
        faces[hex.name] = face._replace(attacker=stacks[0]) if len(stacks) == 2 else face
    for name, arrow in _arrows(state.board, map_hints.arrows(state) if moves is None else moves):
        faces[name] = faces[name]._replace(arrows=(*faces[name].arrows, arrow))
    return faces


def _free(state: GameState, hex: str, seat: int) -> int:
    is_known = seat == state.mover_in(hex) and not state.position.plan_of(seat).hidden
    return state.movable(hex) if is_known and seat == state.position.owners.get(hex) else 0


def _stack(state: GameState, seat: int, tokens: int, free: int = 0) -> Stack:
    return Stack(EMBLEMS[seat], state.setup.colours[seat], tokens, free, state.setup.names[seat])


def _arrows(board: Board, moves: Sequence[MarchMove]) -> list[tuple[str, Arrow]]:
    crossed: Counter[tuple[str, str]] = Counter()
    turned_back = {(move.start, move.end) for move in moves if move.turned_back}
    for move in moves:
        crossed[move.start, move.end] += move.tokens
    arrows = []
    for (start, end), tokens in crossed.items():
        here, there = board.hexes[start], board.hexes[end]
        direction = Direction((there.x - here.x, there.y - here.y))
        is_turned, is_met = (start, end) in turned_back, (end, start) in crossed
        # Two arrows have one place. That goes to the move that was made, if only one was.
        if not (is_turned and is_met and (end, start) not in turned_back):
            both_ways = is_met and is_turned == ((end, start) in turned_back)
            arrows.append((start, Arrow(direction, tokens, both_ways, is_turned)))
    return arrows


def threatened(state: GameState, face: Face, threats: Sequence[tuple[int, int]]) -> Face:
    """Add to a face what each enemy could bring, given as pairs of seat and tokens."""
    return face._replace(threats=tuple(_stack(state, seat, tokens) for seat, tokens in threats))


def keyed(face: Face, key: str) -> Face:
    """Add to a face the key that moves a stack onto it."""
    return face._replace(key=key)
