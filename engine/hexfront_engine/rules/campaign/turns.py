"""Gain, the passing of turns, resignation and the end of a campaign."""

from hexfront_engine.errors import Refused
from hexfront_engine.rules.game_state import Books
from hexfront_engine.rules.position import Turn
from hexfront_engine.rules.saved_model import Event, Events
from hexfront_engine.text import count, who

TREND = 8


def begin_turn(books: Books, seat: int) -> Events:
    position, gain = books.position, books.income(seat)
    position.active, position.phase, position.turn = seat, "move", Turn(gained=gain)
    position.gains[seat] = [*position.gains[seat], gain][-TREND:]
    if books.has_capital(seat):
        capital = books.board.capitals[seat]
        books.add(capital, gain)
        did = f"gained {count(gain, 'token')} on {capital}"
    else:
        did = "has no capital and gained nothing"
    yield Event("turn", f"Round {position.round}: {who(seat)} {did}.")


def end_turn(books: Books) -> Events:
    position, rounds_passed = books.position, 0
    for following in books.seats_after(position.active):
        rounds_passed += following == books.setup.first
        if not books.is_out(following):
            break
    else:
        yield from _end_campaign(books, None, "Every player is out")
        return
    holders = [seat for seat in books.setup.seats if books.has_capital(seat)]
    if len(holders) == 1:
        if books.setup.rules["last-stand"] == "off" or following == holders[0]:
            yield from _end_campaign(books, holders[0], "Only one capital is still held")
            return
        yield Event(
            "turn", f"Last stand: {who(holders[0])} wins unless a capital falls or is retaken."
        )
    position.round += rounds_passed
    yield from begin_turn(books, following)


def resign(books: Books, seat: int) -> Events:
    position = books.position
    require_no_attack(books, "resign")
    if seat in position.resigned:
        raise Refused(f"{who(seat)} has already resigned.")
    yield Event("turn", f"{who(seat)} resigned, giving up {count(books.tokens_of(seat), 'token')}.")
    position.resigned.append(seat)
    for hex in books.hexes_of(seat):
        books.put(hex, None)
    left = [other for other in books.setup.seats if not books.is_out(other)]
    if len(left) <= 1:
        yield from _end_campaign(books, left[0] if left else None, "No rival is left")
    elif seat == position.active:
        yield from end_turn(books)


def require_no_attack(books: Books, doing: str) -> None:
    if waiting := books.waiting_battles():
        raise Refused(f"Nobody can {doing} while the attack on {waiting[0]} is waiting.")


def _end_campaign(books: Books, winner: int | None, why: str) -> Events:
    books.position.phase, books.position.winner = "over", winner
    ending = (
        "The campaign ends with no winner" if winner is None else f"{who(winner)} wins the campaign"
    )
    yield Event("turn", f"{why}. {ending}.")
