"""Players who come and go: joining late, and being played by the computer."""

from hexfront_engine import limits
from hexfront_engine.errors import Refused
from hexfront_engine.rules.campaign import corrections, turns
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.player_names import player_name
from hexfront_engine.rules.position import Level, Newcomer
from hexfront_engine.text import count, folded, player_placeholder


def require_room(state: GameState) -> None:
    turns.require_no_attack(state, "join")
    if len(state.setup.names) == limits.MAX_PLAYERS:
        raise Refused(
            f"All {limits.MAX_PLAYERS} seats are taken, counting players who have resigned."
        )


def open_hexes(state: GameState) -> list[str]:
    """Where a newcomer can have their capital: neutral, remote and sheltered hexes first."""
    board = state.board

    def crowding(hex: str) -> tuple[bool, bool, int, int, int]:
        room = min(board.distance(hex, capital) for capital in board.capitals.values())
        return (
            not board.hexes[hex].dots,  # A capital with no dots would leave them no income.
            hex in state.position.owners,
            -room,
            len(board.neighbours(hex)),
            -board.hexes[hex].dots,
        )

    return sorted((hex for hex in board.hexes if not _why_closed(state, hex)), key=crowding)


def mean_tokens(state: GameState) -> int:
    """What a newcomer starts with, unless the table says otherwise."""
    stacks = [state.tokens_of(seat) for seat in state.setup.seats if not state.is_out(seat)]
    return sum(stacks) // len(stacks) if stacks else 0


def free_name(state: GameState, typed: str) -> str:
    name = player_name(typed)
    for seat, taken in enumerate(state.setup.names):
        if folded(taken) == folded(name):
            raise Refused(
                f"{player_placeholder(seat)} has a seat already. "
                "Names must differ by more than case."
            )
    return name


def join(state: GameState, name: str, hex: str, tokens: int | None) -> LogLines:
    require_room(state)
    position, seat = state.position, len(state.setup.names)
    name = free_name(state, name)
    if why := _why_closed(state, state.hex(hex)):
        raise Refused(why)
    if tokens is None:
        tokens = mean_tokens(state)
    else:
        corrections.require_settable(tokens)
    owner = position.owners.get(hex)
    renames = len(state.setup.renames)
    position.newcomers.append(Newcomer(name=name, capital=hex, renames_before=renames))
    position.gains.append([])
    state.update_setup()
    state.put(hex, seat, tokens)
    taken = "" if owner is None else f", which was {player_placeholder(owner)}'s"
    yield LogLine(
        "turn",
        f"{player_placeholder(seat)} joined, "
        f"with {count(tokens, 'token')} and a capital in {hex}{taken}.",
    )


def _why_closed(state: GameState, hex: str) -> str | None:
    if (seat := state.board.hexes[hex].capital_of) is not None:
        return (
            f"{hex} is {player_placeholder(seat)}'s capital. A newcomer needs a hex of their own."
        )
    if tokens := state.position.tokens.get(hex):
        return f"{hex} holds {count(tokens, 'token')}. A newcomer needs a hex with none."
    return None


def set_computer(state: GameState, seat: int, level: Level | None) -> LogLines:
    computers = state.position.computers
    if seat in state.position.resigned and (level or seat not in computers):
        raise Refused(
            f"{player_placeholder(seat)} has resigned, and has nothing for the computer to play."
        )
    if level:
        computers[seat] = level
        yield LogLine("turn", f"The computer plays for {player_placeholder(seat)}, as {level}.")
    else:
        computers.pop(seat, None)
        yield LogLine("turn", f"The computer does not play for {player_placeholder(seat)} now.")


def computer_level(state: GameState) -> Level:
    """Return the level at which the active player is played. Refuses if a person plays them."""
    active = state.position.active
    if active not in state.position.computers:
        raise Refused(
            f"It is {player_placeholder(active)}'s turn, and the computer does not play for them."
        )
    return state.position.computers[active]
