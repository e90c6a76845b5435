"""Gain, the passing of turns, resignation and the end of a campaign."""

from hexfront_engine.errors import Refused
from hexfront_engine.rules.events import Event, Events
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.position import Turn
from hexfront_engine.text import count, who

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
    yield Event("turn", f"Round {position.round}: {who(seat)} {did}.")


def end_turn(state: GameState) -> Events:
    position, rounds_passed = state.position, 0
    for following in state.seats_after(position.active):
        if following == state.setup.first:
            rounds_passed += 1
        if not state.is_out(following):
            break
    else:
        yield from _end_campaign(state, None, "Every player is out")
        return
    holders = [seat for seat in state.setup.seats if state.has_capital(seat)]
    if len(holders) == 1:
        if state.setup.rules.last_stand == "off" or following == holders[0]:
            yield from _end_campaign(state, holders[0], "Only one capital is still held")
            return
        yield Event(
            "turn", f"Last stand: {who(holders[0])} wins unless a capital falls or is retaken."
        )
    position.round += rounds_passed
    yield from begin_turn(state, following)


def resign(state: GameState, seat: int) -> Events:
    position = state.position
    require_no_attack(state, "resign")
    if seat in position.resigned:
        raise Refused(f"{who(seat)} has already resigned.")
    yield Event("turn", f"{who(seat)} resigned, giving up {count(state.tokens_of(seat), 'token')}.")
    position.resigned.append(seat)
    for hex in state.hexes_of(seat):
        state.put(hex, None)
    left = [other for other in state.setup.seats if not state.is_out(other)]
    if len(left) <= 1:
        yield from _end_campaign(state, left[0] if left else None, "No rival is left")
    elif seat == position.active:
        yield from end_turn(state)


def require_no_attack(state: GameState, doing: str) -> None:
    if waiting := state.waiting_battles():
        raise Refused(f"Nobody can {doing} while the attack on {waiting[0]} is waiting.")


def _end_campaign(state: GameState, winner: int | None, why: str) -> Events:
    state.position.phase, state.position.winner = "over", winner
    ending = (
        "The campaign ends with no winner" if winner is None else f"{who(winner)} wins the campaign"
    )
    yield Event("turn", f"{why}. {ending}.")
