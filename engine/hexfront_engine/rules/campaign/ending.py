"""How a campaign ends: by the last capital, on points, or for want of players."""

from hexfront_engine.errors import Refused
from hexfront_engine.rules.game_state import GameState, Standing
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.position import Ending
from hexfront_engine.text import count, listed, player_placeholder


def is_last_round(state: GameState) -> bool:
    rounds = state.setup.rules.rounds
    return rounds is not None and state.position.round >= rounds


def leader(state: GameState) -> int | None:
    """Return who would win on points, or None if nobody would."""
    first, second, *_ = state.ranking()
    return None if first.out or first.score == second.score else first.seat


def margin(one: Standing, other: Standing) -> str:
    """Say what separates two players, from the side of the first. Empty if they are level."""
    if one.out != other.out:
        return "by being out" if one.out else "by still being in the war"
    if one.has_capital != other.has_capital:
        return "by holding their own capital" if one.has_capital else "for want of a capital"
    if one.dots != other.dots:
        return f"on dots, {one.dots:,} to {other.dots:,}"
    if one.tokens != other.tokens:
        return f"on tokens, {one.tokens:,} to {other.tokens:,}, with dots level"
    return ""


def end_on_points(state: GameState, why: str) -> LogLines:
    ranking = state.ranking()
    first, second, *_ = ranking
    if first.out:
        how = "Every player is out"
    elif ahead := margin(first, second):
        how = f"{player_placeholder(first.seat)} leads {player_placeholder(second.seat)} {ahead}"
    else:
        level = listed(
            player_placeholder(each.seat) for each in ranking if each.score == first.score
        )
        how = f"{level} are level on capitals, dots and tokens"
    return end_campaign(state, leader(state), "points", f"{why}. {how}")


def end_campaign(state: GameState, winner: int | None, how: Ending, why: str) -> LogLines:
    position = state.position
    position.phase, position.winner, position.ending = "over", winner, how
    ending = (
        "The campaign ends with no winner"
        if winner is None
        else f"{player_placeholder(winner)} wins the campaign"
    )
    yield LogLine("turn", f"{why}. {ending}.")


def holders(state: GameState) -> list[int]:
    """Return those who own their own capital."""
    return [seat for seat in state.setup.seats if state.has_capital(seat)]


def check_victory(state: GameState, *, time_is_up: bool, stand_is_over: bool) -> LogLines:
    """End the campaign if it is decided. `stand_is_over` matters only with a last stand."""
    held = holders(state)
    if all(map(state.is_out, state.setup.seats)):
        yield from end_campaign(state, None, "all out", "Every player is out")
    elif len(held) == 1 and (state.setup.rules.last_stand == "off" or stand_is_over):
        yield from end_campaign(state, held[0], "capital", "Only one capital is still held")
    elif time_is_up:
        yield from end_on_points(state, f"Round {state.position.round} was the last")
    elif len(held) == 1:
        yield LogLine(
            "turn",
            f"Last stand: {player_placeholder(held[0])} wins unless a capital falls or is retaken.",
        )


def resign(state: GameState, seat: int) -> LogLines:
    if seat in state.position.resigned:
        raise Refused(f"{player_placeholder(seat)} has already resigned.")
    yield LogLine(
        "turn",
        f"{player_placeholder(seat)} resigned, giving up {count(state.tokens_of(seat), 'token')}.",
    )
    state.position.resigned.append(seat)
    for hex in state.hexes_of(seat):
        state.put(hex, None)
    left = [other for other in state.setup.seats if not state.is_out(other)]
    if len(left) <= 1:
        yield from end_campaign(state, left[0] if left else None, "resignation", "No rival is left")
