"""Moving tokens, claiming hexes and attacking."""

from hexfront_engine.errors import Refused
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.text import count, listed, player_placeholder


def move(state: GameState, start: str, end: str, tokens: int | None) -> LogLines:
    position, mover = state.position, state.position.active
    tokens = _checked(state, state.hex(start), state.hex(end), tokens)
    state.add(start, -tokens)
    if not position.turn.has_moved:
        forget_last_moves(state)
    position.turn.has_moved = True
    position.last_moves.append((start, end, tokens))
    owner, purpose = position.owners.get(end), ""
    if owner is not None and state.is_held_by_enemy(end):
        purpose = ", joining the attack on" if end in position.attackers else ", attacking"
        purpose += f" {player_placeholder(owner)}"
        position.attackers[end] = position.attackers.get(end, 0) + tokens
    else:
        if owner != mover:
            purpose = _claim(state, end, owner)
        position.owners[end] = mover
        state.add(end, tokens)
        position.turn.moved[end] = position.turn.moved.get(end, 0) + tokens
    yield LogLine(
        "move", f"{player_placeholder(mover)} moved {tokens:,} from {start} to {end}{purpose}."
    )


def forget_last_moves(state: GameState) -> None:
    position = state.position
    position.last_mover, position.last_moves, position.intent = position.active, [], ""


def _claim(state: GameState, hex: str, owner: int | None) -> str:
    home = state.board.hexes[hex].capital_of
    if home == state.position.active:
        return ", retaking their capital"
    if owner is None:
        return ", claiming it"
    return (
        f", taking {player_placeholder(owner)}'s capital"
        if home == owner
        else f", taking it from {player_placeholder(owner)}"
    )


def reach(state: GameState, start: str) -> list[str]:
    """Where the stack in a hex can go. Refuses if it cannot move at all."""
    position, mover = state.position, player_placeholder(state.position.active)
    if start in position.attackers:
        raise Refused(f"{mover}'s tokens in {start} are attacking, and cannot move again.")
    if position.owners.get(start) != position.active or start not in position.tokens:
        raise Refused(f"It is {mover}'s turn, and {mover} has no tokens in {start}.")
    if not state.movable(start):
        raise Refused(f"Every token in {start} has already moved this turn.")
    return state.board.neighbours(start)


def _checked(state: GameState, start: str, end: str, tokens: int | None) -> int:
    if end not in (neighbours := reach(state, start)):
        raise Refused(f"A token moves one hex: from {start}, to {listed(neighbours, 'or')}.")
    there, free = state.position.tokens[start], state.movable(start)
    if tokens is None:
        return free
    if tokens < 1:
        raise Refused("Move at least 1 token.")
    if tokens > free and free == there:
        raise Refused(f"{start} has only {count(there, 'token')}, not {tokens:,}.")
    if tokens > free:
        raise Refused(f"Only {free:,} of the {there:,} tokens in {start} can still move.")
    return tokens
