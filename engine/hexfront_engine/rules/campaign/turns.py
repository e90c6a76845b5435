"""Gain, the passing of turns, resignation and the end of a campaign."""

from hexfront_engine.errors import Refused
from hexfront_engine.rules.events import Event, Events
from hexfront_engine.rules.game_state import GameState, Standing
from hexfront_engine.rules.position import Ending, Turn
from hexfront_engine.text import count, listed, player_placeholder

TREND = 8


def begin_turn(state: GameState, seat: int) -> Events:
    position, gain = state.position, state.income(seat)
    position.active, position.phase, position.turn = seat, "move", Turn(gained=gain)
    position.gains[seat] = [*position.gains[seat], gain][-TREND:]
    if state.has_capital(seat):
        capital = state.board.capitals[seat]
        state.add(capital, gain)
        did = f"gained {count(gain, 'token')} on {capital}"
    else:
        did = "has no capital and gained nothing"
    yield Event("turn", f"Round {position.round}: {player_placeholder(seat)} {did}.")


def end_turn(state: GameState) -> Events:
    position, rounds_passed = state.position, 0
    for following in state.seats_after(position.active):
        if following == state.setup.first:
            rounds_passed += 1
        if not state.is_out(following):
            break
    else:
        yield from _end_campaign(state, None, "all out", "Every player is out")
        return
    holders = [seat for seat in state.setup.seats if state.has_capital(seat)]
    time_is_up = rounds_passed > 0 and is_last_round(state)
    # A last stand is lost when the holder's turn comes, and none comes after the last round.
    stand_is_over = state.setup.rules.last_stand == "off" or (
        following in holders and not time_is_up
    )
    if len(holders) == 1 and stand_is_over:
        yield from _end_campaign(state, holders[0], "capital", "Only one capital is still held")
        return
    if time_is_up:
        yield from _end_on_points(state, f"Round {position.round} was the last")
        return
    if len(holders) == 1:
        yield Event(
            "turn",
            "Last stand: "
            f"{player_placeholder(holders[0])} wins unless a capital falls or is retaken.",
        )
    position.round += rounds_passed
    yield from begin_turn(state, following)


def is_last_round(state: GameState) -> bool:
    rounds = state.setup.rules.rounds
    return rounds is not None and state.position.round >= rounds


def still_to_play(state: GameState) -> list[int]:
    """Whose turns are yet to come in this round."""
    following = state.seats_after(state.position.active)
    return [
        seat for seat in following[: following.index(state.setup.first)] if not state.is_out(seat)
    ]


def finish(state: GameState) -> Events:
    require_no_attack(state, "finish the campaign")
    yield from _take_back_gain(state)
    yield from _end_on_points(state, f"The table calls time in round {state.position.round}")


def _take_back_gain(state: GameState) -> Events:
    """A turn that is never played must not decide a level game by its gain."""
    position, seat = state.position, state.position.active
    if position.turn.has_moved:
        return
    capital = state.board.capitals[seat]
    still_theirs = position.tokens.get(capital, 0) if state.has_capital(seat) else 0
    if tokens := min(position.turn.gained, still_theirs):
        state.add(capital, -tokens)
        yield Event(
            "turn",
            f"{player_placeholder(seat)} has not moved, so the gain of {tokens:,} is taken back.",
        )
    position.turn.gained = 0


def leader(state: GameState) -> int | None:
    """Who would win on points."""
    first, second, *_ = state.ranking()
    return None if first.out or first.score == second.score else first.seat


def margin(one: Standing, other: Standing) -> str:
    """What parts two players, told from the side of the first, or "" if they are level."""
    if one.out != other.out:
        return "by being out" if one.out else "by still being in the war"
    if one.has_capital != other.has_capital:
        return "by holding their own capital" if one.has_capital else "for want of a capital"
    if one.dots != other.dots:
        return f"on dots, {one.dots:,} to {other.dots:,}"
    if one.tokens != other.tokens:
        return f"on tokens, {one.tokens:,} to {other.tokens:,}, with dots level"
    return ""


def _end_on_points(state: GameState, why: str) -> Events:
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
    return _end_campaign(state, leader(state), "points", f"{why}. {how}")


def resign(state: GameState, seat: int) -> Events:
    position = state.position
    require_no_attack(state, "resign")
    if seat in position.resigned:
        raise Refused(f"{player_placeholder(seat)} has already resigned.")
    yield Event(
        "turn",
        f"{player_placeholder(seat)} resigned, giving up {count(state.tokens_of(seat), 'token')}.",
    )
    position.resigned.append(seat)
    for hex in state.hexes_of(seat):
        state.put(hex, None)
    left = [other for other in state.setup.seats if not state.is_out(other)]
    if len(left) <= 1:
        yield from _end_campaign(
            state, left[0] if left else None, "resignation", "No rival is left"
        )
    elif seat == position.active:
        yield from end_turn(state)


def require_no_attack(state: GameState, doing: str) -> None:
    if waiting := state.waiting_battles():
        raise Refused(f"Nobody can {doing} while the attack on {waiting[0]} is waiting.")


def _end_campaign(state: GameState, winner: int | None, how: Ending, why: str) -> Events:
    position = state.position
    position.phase, position.winner, position.ending = "over", winner, how
    ending = (
        "The campaign ends with no winner"
        if winner is None
        else f"{player_placeholder(winner)} wins the campaign"
    )
    yield Event("turn", f"{why}. {ending}.")
