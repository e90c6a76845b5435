"""Making the books agree with the table."""

from hexfront_engine import limits
from hexfront_engine.errors import Refused, Revealing
from hexfront_engine.rules.campaign import battles, turns
from hexfront_engine.rules.events import Event, Events
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.position import Turn
from hexfront_engine.text import count, player_placeholder


def set_hex(state: GameState, hex: str, seat: int | None, tokens: int) -> Events:
    state.hex(hex)
    require_not_resigned(state, seat)
    require_settable(tokens)
    if hex in state.position.attackers:
        _set_stack(state, hex, seat, tokens)
    else:
        state.put(hex, seat, tokens)
    fact = (
        f"{hex} is neutral"
        if seat is None
        else f"{player_placeholder(seat)} has {count(tokens, 'token')} in {hex}"
    )
    yield Event("correction", f"Correction: {fact}.")


def require_settable(tokens: int) -> None:
    if tokens > limits.TOKENS:
        raise Refused(f"A hex can be set to at most {limits.TOKENS:,} tokens.")


def _set_stack(state: GameState, hex: str, seat: int | None, tokens: int) -> None:
    position = state.position
    if seat not in (position.active, position.owners[hex]) or tokens < 1:
        raise Refused(
            f"{hex} is under attack, so only {player_placeholder(position.active)}'s or "
            f"{player_placeholder(position.owners[hex])}'s stack there can be set, to at least 1."
        )
    stacks = position.attackers if seat == position.active else position.tokens
    stacks[hex] = tokens
    if (battle := state.open_battle) and battle.hex == hex:
        corrected = battles.forecast(state, hex)
        battle.command_points, battle.size = corrected.command_points, corrected.size
        for side, stack in zip(battle.sides, corrected.sides, strict=True):
            if side.spent > stack.budget:
                raise Revealing(
                    f"{player_placeholder(side.seat)} has bought {side.spent:,} points, "
                    "and that would leave "
                    f"them a budget of {stack.budget:,}.",
                    side.seat,
                )
            side.tokens, side.budget = stack.tokens, stack.budget


def set_turn(state: GameState, seat: int, round: int | None) -> Events:
    position = state.position
    turns.require_no_attack(state, "set the turn")
    require_not_resigned(state, seat)
    if state.is_out(seat):
        raise Refused(f"{player_placeholder(seat)} is out, with neither their capital nor a token.")
    if round is not None and not 1 <= round <= limits.ROUND:
        raise Refused(f"The round must be from 1 to {limits.ROUND:,}.")
    position.active, position.round, position.turn = seat, round or position.round, Turn()
    yield Event(
        "correction",
        f"Correction: it is {player_placeholder(seat)}'s turn in round {position.round}.",
    )


def require_not_resigned(state: GameState, seat: int | None) -> None:
    if seat is not None and seat in state.position.resigned:
        raise Refused(
            f"{player_placeholder(seat)} has resigned, and cannot be named in a correction."
        )
