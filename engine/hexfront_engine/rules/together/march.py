"""Making every planned move at once."""

from collections import Counter

from hexfront_engine.rules.fight.battles import new_battle
from hexfront_engine.rules.fight_state import Fight
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.position import MarchMove
from hexfront_engine.text import player_placeholder

ROOM = 2
"""How many players can have tokens in one hex."""

Stacks = dict[str, Counter[int]]
"""By hex, each player's tokens."""


def march(state: GameState) -> LogLines:
    position = state.position
    moves = [
        MarchMove(seat=seat, start=start, end=end, tokens=tokens)
        for seat in state.setup.seats
        for start, end, tokens in position.plan_of(seat).moves
    ]
    _turn_back_crossings(moves)
    while _turn_back_crowds(state, moves):
        pass
    stacks = _stacks_after(state, moves)
    position.phase, position.march, position.plans, position.ready = "fight", moves, {}, []
    yield LogLine("move", f"Everyone marches in round {position.round}.")
    yield from (LogLine("move", in_words(move)) for move in moves)
    position.tokens = {}
    for hex in state.board.hexes:
        if len(there := stacks[hex]) == 1:
            state.put(hex, *there.popitem())
        elif there:
            yield _set_battle(state, hex, there)


def in_words(move: MarchMove) -> str:
    way = f"{move.tokens:,} from {move.start} to {move.end}"
    match move.turned_back:
        case "crossing":
            return (
                f"{player_placeholder(move.seat)}'s {way} turned back: "
                "as many or more came the other way."
            )
        case "crowding":
            return (
                f"{player_placeholder(move.seat)}'s {way} turned back: "
                f"{move.end} had no room for them."
            )
    return f"{player_placeholder(move.seat)} moved {way}."


def _turn_back_crossings(moves: list[MarchMove]) -> None:
    by_way = {(move.start, move.end): move for move in moves}
    for move in moves:
        other = by_way.get((move.end, move.start))
        if other and other.seat != move.seat and other.tokens >= move.tokens:
            move.turned_back = "crossing"


def _turn_back_crowds(state: GameState, moves: list[MarchMove]) -> bool:
    """Turn back the moves into overfull hexes, all judged at once. Return whether any were."""
    shut_out = set[tuple[str, int]]()
    for hex, there in _stacks_after(state, moves).items():
        others = {seat: n for seat, n in there.items() if seat != state.position.owners.get(hex)}
        places = ROOM - (len(there) - len(others))
        if len(others) > places:
            first_without = sorted(others.values(), reverse=True)[places]
            shut_out |= {(hex, seat) for seat, tokens in others.items() if tokens <= first_without}
    for move in moves:
        if not move.turned_back and (move.end, move.seat) in shut_out:
            move.turned_back = "crowding"
    return bool(shut_out)


def _stacks_after(state: GameState, moves: list[MarchMove]) -> Stacks:
    stacks = {hex: Counter(state.stacks(hex)) for hex in state.board.hexes}
    for move in moves:
        if not move.turned_back:
            stacks[move.start][move.seat] -= move.tokens
            stacks[move.end][move.seat] += move.tokens
    return {hex: +there for hex, there in stacks.items()}


def _set_battle(state: GameState, hex: str, there: Counter[int]) -> LogLine:
    position, owner = state.position, state.position.owners.get(hex)
    defender, attacker = sorted(there, key=lambda seat: (seat != owner, there[seat], seat))
    position.battles += 1
    stacks = {attacker: there[attacker], defender: there[defender]}
    battle = new_battle(state.setup.rules, position.battles, hex, stacks, builder=attacker)
    position.fights.append(
        Fight(id=position.battles + position.raids, phase="waiting", battle=battle)
    )
    position.turn.battle_hexes.append(hex)
    return LogLine(
        "battle",
        f"{battle.title} waits: {player_placeholder(attacker)}'s {there[attacker]:,} against "
        f"{player_placeholder(defender)}'s {there[defender]:,}.",
    )
