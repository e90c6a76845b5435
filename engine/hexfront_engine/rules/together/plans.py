"""Each player's moves for the next march. Planning changes nothing on the map."""

from collections import Counter

from hexfront_engine.errors import Refused, Revealing
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.position import Plan
from hexfront_engine.text import count, listed, player_placeholder


def planner_of(state: GameState, hex: str) -> int:
    if state.hex(hex) not in state.position.tokens:
        raise Refused(f"There are no tokens in {hex}.")
    return state.position.owners[hex]


def reach(state: GameState, start: str) -> list[str]:
    """Return where the stack in a hex can be sent. Refuses if all of it has a move."""
    seat = planner_of(state, start)
    if not state.movable(start):
        raise Revealing(f"Every token in {start} has a move already. 'stay' cancels those.", seat)
    return state.board.neighbours(start)


def move(state: GameState, start: str, end: str, tokens: int | None) -> LogLines:
    seat, board = planner_of(state, start), state.board
    if state.hex(end) not in board.neighbours(start):
        raise Refused(
            f"A token moves one hex: from {start}, to {listed(board.neighbours(start), 'or')}."
        )
    if tokens == 0:
        raise Refused("Move at least 1 token.")
    reach(state, start)
    free = state.movable(start)
    if (tokens := tokens or free) > free:
        raise Revealing(
            f"{start} has only {count(free, 'token')} with no move, not {tokens:,}.", seat
        )
    plan = _changing(state, seat)
    moves = Counter({(start, end): tokens for start, end, tokens in plan.moves})
    moves[start, end] += tokens
    ways = sorted(moves, key=lambda way: [board.reading_order(hex) for hex in way])
    plan.moves = [(*way, moves[way]) for way in ways]
    yield LogLine(
        "move", f"{player_placeholder(seat)} planned to move {tokens:,} from {start} to {end}."
    )


def stay(state: GameState, hex: str) -> LogLines:
    seat = planner_of(state, hex)
    if state.movable(hex) == state.position.tokens[hex]:
        raise Revealing(f"No move is planned out of {hex}.", seat)
    cancel_moves(state, hex, seat)
    yield LogLine("move", f"{player_placeholder(seat)}'s tokens in {hex} will stay.")


def cover(state: GameState, seat: int) -> LogLines:
    if seat in state.position.computers:
        raise Refused(
            f"The computer plays for {player_placeholder(seat)}, and plans only at the march."
        )
    if state.position.plan_of(seat).sealed:
        raise Refused(f"{player_placeholder(seat)}'s plan is already hidden from the table.")
    seal(state, seat)
    yield LogLine("move", f"{player_placeholder(seat)}'s plan was covered.")


def seal(state: GameState, seat: int) -> None:
    state.position.plans.setdefault(seat, Plan()).sealed = True


def cancel_moves(state: GameState, hex: str, seat: int) -> None:
    plan = _changing(state, seat)
    plan.moves = [move for move in plan.moves if move[0] != hex]


def cancel(state: GameState, seat: int) -> None:
    """Give a player a new, empty plan that the table can see."""
    plan = _changing(state, seat)
    state.position.plans[seat] = Plan(draft=plan.draft + plan.sealed)


def _changing(state: GameState, seat: int) -> Plan:
    position = state.position
    position.ready = [other for other in position.ready if other != seat]
    return position.plans.setdefault(seat, Plan())
