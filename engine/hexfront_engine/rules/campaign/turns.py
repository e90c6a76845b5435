"""Gain, the passing of turns, resignation and the end of a campaign."""

from hexfront_engine.errors import Refused
from hexfront_engine.rules.campaign import ending
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.position import Turn
from hexfront_engine.text import count, player_placeholder

TREND = 8


def begin_turn(state: GameState, seat: int) -> LogLines:
    position = state.position
    position.active, position.phase, position.turn = seat, "move", Turn(gained=state.income(seat))
    yield LogLine("turn", f"Round {position.round}: {gain(state, seat)}.")


def gain(state: GameState, seat: int) -> str:
    """Pay a player's income onto their capital, and say so."""
    position, tokens = state.position, state.income(seat)
    position.gains[seat] = [*position.gains[seat], tokens][-TREND:]
    if not state.has_capital(seat):
        return f"{player_placeholder(seat)} has no capital and gained nothing"
    state.add(state.board.capitals[seat], tokens)
    return (
        f"{player_placeholder(seat)} gained {count(tokens, 'token')} on "
        f"{state.board.capitals[seat]}"
    )


def end_turn(state: GameState) -> LogLines:
    position, rounds_passed = state.position, 0
    for following in state.seats_after(position.active):
        if following == state.setup.first:
            rounds_passed += 1
        if not state.is_out(following):
            break
    time_is_up = rounds_passed > 0 and ending.is_last_round(state)
    # A last stand is lost when the holder's turn comes, and none comes after the last round.
    stand_is_over = state.has_capital(following) and not time_is_up
    yield from ending.check_victory(state, time_is_up=time_is_up, stand_is_over=stand_is_over)
    if position.phase != "over":
        position.round += rounds_passed
        yield from begin_turn(state, following)


def still_to_play(state: GameState) -> list[int]:
    """Whose turns are yet to come in this round."""
    following = state.seats_after(state.position.active)
    return [
        seat for seat in following[: following.index(state.setup.first)] if not state.is_out(seat)
    ]


def finish(state: GameState) -> LogLines:
    require_no_attack(state, "finish the campaign")
    yield from _take_back_gain(state)
    yield from ending.end_on_points(state, f"The table calls time in round {state.position.round}")


def _take_back_gain(state: GameState) -> LogLines:
    """Take back the gain of a turn that was never played, so that it cannot decide the game."""
    position, seat = state.position, state.position.active
    if position.turn.has_moved:
        return
    capital = state.board.capitals[seat]
    still_theirs = position.tokens.get(capital, 0) if state.has_capital(seat) else 0
    if tokens := min(position.turn.gained, still_theirs):
        state.add(capital, -tokens)
        yield LogLine(
            "turn",
            f"{player_placeholder(seat)} has not moved, so the gain of {tokens:,} is taken back.",
        )
    position.turn.gained = 0


def resign(state: GameState, seat: int) -> LogLines:
    require_no_attack(state, "resign")
    yield from ending.resign(state, seat)
    if state.phase != "over" and seat == state.position.active:
        yield from end_turn(state)


def require_no_attack(state: GameState, doing: str) -> None:
    if waiting := state.waiting_battles():
        raise Refused(f"Nobody can {doing} while the attack on {waiting[0]} is waiting.")
