"""Corrections, which make the saved game agree with the real board."""

from hexfront_engine import limits
from hexfront_engine.errors import Refused
from hexfront_engine.rules.campaign import ending, turns
from hexfront_engine.rules.fight.battles import correct_stack
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.position import Turn
from hexfront_engine.text import count, player_placeholder


def set_hex(state: GameState, hex: str, seat: int | None, tokens: int) -> LogLines:
    state.hex(hex)
    require_not_resigned(state, seat)
    require_settable(tokens)
    if len(state.stacks(hex)) > 1:
        _set_stack(state, hex, seat, tokens)
    else:
        state.put(hex, seat, tokens)
    fact = (
        f"{hex} is neutral"
        if seat is None
        else f"{player_placeholder(seat)} has {count(tokens, 'token')} in {hex}"
    )
    yield LogLine("correction", f"Correction: {fact}.")


def require_settable(tokens: int) -> None:
    if tokens > limits.TOKENS:
        raise Refused(f"A hex can be set to at most {limits.TOKENS:,} tokens.")


def _set_stack(state: GameState, hex: str, seat: int | None, tokens: int) -> None:
    position, (attacker, defender) = state.position, state.stacks(hex)
    if seat is None or seat not in (attacker, defender) or tokens < 1:
        raise Refused(
            f"{hex} is under attack, so only {player_placeholder(attacker)}'s or "
            f"{player_placeholder(defender)}'s stack there can be set, to at least 1."
        )
    if hex in position.attackers:
        (position.attackers if seat == attacker else position.tokens)[hex] = tokens
    if (fight := position.fight_at(hex)) and fight.battle:
        if fight.phase not in ("waiting", "purchase"):
            raise Refused(f"The battle at {hex} has left purchase, so its stacks cannot be set.")
        correct_stack(fight.battle, state.setup.rules, seat, tokens)


def set_turn(state: GameState, seat: int, round: int | None) -> LogLines:
    position = state.position
    turns.require_no_attack(state, "set the turn")
    require_not_resigned(state, seat)
    if state.is_out(seat):
        raise Refused(f"{player_placeholder(seat)} is out, with neither their capital nor a token.")
    if round is not None and not 1 <= round <= limits.ROUND:
        raise Refused(f"The round must be from 1 to {limits.ROUND:,}.")
    position.active, position.round, position.turn = seat, round or position.round, Turn()
    yield LogLine(
        "correction",
        f"Correction: it is {player_placeholder(seat)}'s turn in round {position.round}.",
    )


def require_not_resigned(state: GameState, seat: int | None) -> None:
    if seat is not None and seat in state.position.resigned:
        raise Refused(
            f"{player_placeholder(seat)} has resigned, and cannot be named in a correction."
        )


def set_rule(state: GameState, key: str, value: str) -> LogLines:
    turns.require_no_attack(state, "change a house rule")
    was = state.setup.rules.spelled()
    state.position.rules = state.setup.rules.changed({key: value})
    state.update_setup()
    now = state.setup.rules.spelled()[key]
    change = f"stays {now}" if now == was[key] else f"is now {now}, and was {was[key]}"
    is_ending = key == "rounds" and ending.is_last_round(state)
    warning = f" This round, {state.position.round:,}, is the last." if is_ending else ""
    yield LogLine("turn", f"The house rule {key} {change}.{warning}")
