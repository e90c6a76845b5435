"""What a march did: to everyone, and to one player's own tokens."""

from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.together.march import in_words
from hexfront_engine.text import count, listed, player_placeholder


def headline(state: GameState) -> str:
    moves, battles = state.position.march, len(state.position.turn.battle_hexes)
    turned = sum(bool(move.turned_back) for move in moves)
    return (
        f"The march: {count(len(moves) - turned, 'move')} made, {turned or 'none'} turned back, "
        f"{count(battles, 'battle') if battles else 'no battle'}."
    )


def all_moves(state: GameState) -> list[str]:
    """Return a sentence for what each player moved, and then one for each move turned back."""
    moved = {seat: state.moves_of(seat) for seat in state.setup.seats}
    return [
        f"{player_placeholder(seat)} moved "
        f"{listed((f'{n:,} {start}→{end}' for start, end, n in moves), most=40)}."
        for seat, moves in moved.items()
        if moves
    ] + turned_back(state)


def turned_back(state: GameState, seat: int | None = None) -> list[str]:
    moves = (move for move in state.position.march if seat in (None, move.seat))
    return [in_words(move) for move in moves if move.turned_back]


def chips_to_shift(state: GameState, seat: int) -> list[str]:
    """Return what a player moves on a real board, such as "9 from C2 to C3, into battle"."""
    battles = state.position.turn.battle_hexes
    return [
        f"{tokens:,} from {start} to {end}{', into battle' * (end in battles)}"
        for start, end, tokens in state.moves_of(seat)
    ]


def for_seat(state: GameState, seat: int | None) -> list[str]:
    """Say what became of one player's moves or, for a watcher, of everyone's."""
    if seat is None:
        return [headline(state), *turned_back(state)]
    chips = chips_to_shift(state, seat)
    shift = f"Shift your chips: {'; '.join(chips)}." if chips else "None of your chips move."
    return [*turned_back(state, seat), shift]
