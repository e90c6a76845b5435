"""What to put on a real board, to take a campaign up again."""

from collections import Counter
from typing import NamedTuple

from hexfront_engine.rules.board.geometry import Board, Hex
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.text import count, listed, player_placeholder

_CHIPS = {1: (2, 12), 2: (3, 11), 3: (4, 10), 4: (5, 9), 5: (6, 8)}
"""The numbers of Catan's chips, by their dots."""
_IN_A_BOX = {1: 2, 2: 4, 3: 4, 4: 4, 5: 4}


class HexToLayOut(NamedTuple):
    hex: Hex
    chip: int | None
    """Its Catan number. None for the desert, and for more dots than any chip has."""
    owner: int | None
    tokens: int
    moved: int
    """How many of the tokens have moved in this turn."""
    attackers: dict[int, int]
    """By seat, the tokens of anyone but the owner."""


def catan_numbers(board: Board) -> dict[str, int]:
    """Give each hex a Catan number, alternating the two with its dots so that a box goes far."""
    numbers, used = {}, Counter[int]()
    for hex in board:
        if hex.dots in _CHIPS:
            numbers[hex.name] = _CHIPS[hex.dots][used[hex.dots] % 2]
            used[hex.dots] += 1
    return numbers


def tiles(state: GameState) -> list[HexToLayOut]:
    """Return a tile for each hex, in reading order."""
    position, numbers = state.position, catan_numbers(state.board)
    moved = position.turn.moved if state.phase == "move" else {}
    return [
        HexToLayOut(
            hex,
            numbers.get(hex.name),
            position.owners.get(hex.name),
            state.owners_tokens(hex.name),
            moved.get(hex.name, 0),
            {s: n for s, n in state.stacks(hex.name).items() if s != position.owners.get(hex.name)},
        )
        for hex in state.board
    ]


def chips_lacking(board: Board) -> str | None:
    """What one Catan box cannot supply."""
    needed = Counter(hex.dots for hex in board if hex.dots)
    lacking = [
        f"{number:,} more of {count(dots, 'dot')}"
        for dots, number in sorted((needed - Counter(_IN_A_BOX)).items())
    ]
    return f"Beyond one Catan box, the chips needed are {listed(lacking)}." if lacking else None


def open_battles(state: GameState) -> list[str]:
    """Return a sentence for each hex that has a battle."""
    sentences = []
    for hex in state.waiting_battles():
        fight = state.position.fight_at(hex)
        stacks = " against ".join(
            f"{player_placeholder(seat)}'s {n:,}" for seat, n in state.stacks(hex).items()
        )
        sentences.append(
            f"{hex}: {stacks}, {f'in {fight.phase}' if fight and fight.is_open else 'waiting'}."
        )
    return sentences
