"""Which entry an undo or a redo would take, and whether it may."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight_state import Fight
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine
from hexfront_engine.rules.position import Position
from hexfront_engine.seats import consent, permissions
from hexfront_engine.seats.consent import Applied
from hexfront_engine.storage.entry import Entry
from hexfront_engine.text import player_placeholder
from hexfront_engine.views.history.history import History


class UndoStep(NamedTuple):
    """An undo or a redo, worked out and not yet written."""

    entry: Entry
    done: int
    """How many entries it leaves in force."""
    said: str
    staying: Sequence[tuple[Entry, Position]] = ()
    """Others' orders that came after the entry and stay in force, each with where it leads now."""


def step_for(history: History, seat: int | None, order: orders.Undo | orders.Redo) -> UndoStep:
    journal = history.journal
    if seat is not None and history.setup.has_tables:
        raise Refused("A seat's undo is an order of its own here, and has no redo.")
    if seat is not None:
        permissions.require_no_purchase(history.now, order.verb)
    is_undo = isinstance(order, orders.Undo)
    number = latest_to_undo(history, seat) if is_undo else journal.done
    if not 0 < number < journal.total:
        raise Refused(f"There is nothing to {order.verb}.")
    entry = journal.entry(number)
    if seat is not None:
        permissions.require_own(seat, order.verb, entry.by, entry.reveals, entry.drawn)
    said = _described(history, entry)
    if is_undo:
        return UndoStep(entry, journal.done - 1, f"Took back: {said}", _staying(history, number))
    return UndoStep(entry, journal.done + 1, f"Redid: {said}")


def latest_to_undo(history: History, seat: int | None) -> int:
    """Return the entry that an undo takes. A seat's passes over others' notes and `computer`."""
    number = history.journal.done - 1
    while seat is not None and stays(history, history.journal.entry(number), seat):
        number -= 1
    return number


def stays(history: History, entry: Entry, seat: int) -> bool:
    """Whether a seat's undo passes over an entry."""
    if entry.by == seat or entry.says[0].kind not in ("note", "turn"):
        return False
    match history.orders_of(entry):
        case [orders.Computer(player)]:
            return player != seat
    return entry.is_note


def _staying(history: History, undone: int) -> list[tuple[Entry, Position]]:
    """Give the orders after an entry again, as if that one had never been given."""
    journal, staying = history.journal, list[tuple[Entry, Position]]()
    for number in range(undone + 1, journal.done):
        entry = journal.entry(number)
        before = staying[-1][1] if staying else journal.position_after(undone - 1)
        state = GameState(journal.setup, before)
        applied = consent.give(state, entry.by, history.orders_of(entry), Random(0))
        staying.append((Entry.of(applied, state, entry.by, entry.at), applied.position))
    return staying


def undo_at_table(history: History, state: GameState, seat: int | None) -> Applied:
    """Take back the latest order of the fight in hand, by a new order of that fight."""
    number, entry = entry_to_undo(history, state, seat)
    earlier, after = history.journal.position_after(number - 1), state.position.draft()
    fight = earlier.fight(state.fight.id)
    assert fight
    if any(earlier.computers.get(side) != after.computers.get(side) for side in fight.seats):
        fight.ready, fight.offer = [], None
    after.fights = [fight if each.id == fight.id else each for each in after.fights]
    # A replay gives each of the entry's orders as a step of its own.
    replay: list[orders.Order] = [orders.At(fight.seats[0], orders.Undo()) for _ in entry.orders]
    said = LogLine(entry.says[0].kind, f"Taken back: {entry.says[0].text}")
    return Applied(
        after, [said], replay, secret=entry.secret if state.phase == "purchase" else None
    )


def entry_to_undo(history: History, state: GameState, seat: int | None) -> tuple[int, Entry]:
    """Return what an undo in the fight in hand would take back. Refuses if it may not."""
    if seat is not None:
        permissions.require_no_purchase(state, orders.Undo.verb)
        state.require_side(seat)
    number, entry = _latest_at_table(history, state.fight)
    if state.setup.kind == "event" and (left := set(state.sides) & set(state.position.resigned)):
        raise Refused(
            f"{player_placeholder(min(left))} has left, so the match cannot be reopened. "
            "A result can still replace its outcome."
        )
    if seat is not None:
        permissions.require_own(seat, orders.Undo.verb, entry.by, entry.reveals, entry.drawn)
    return number, entry


def _latest_at_table(history: History, fight: Fight) -> tuple[int, Entry]:
    taken_back = 0
    for number in reversed(range(history.journal.done)):
        entry = history.journal.entry(number)
        if entry.fight == fight.id:
            if not (entry.undoes or taken_back):
                return number, entry
            taken_back += 1 if entry.undoes else -1
        elif fight.id in entry.touches and not isinstance(
            history.orders_of(entry)[0], orders.Computer
        ):
            break
    raise Refused("There is nothing to undo in this fight since it was opened or corrected.")


def _described(history: History, entry: Entry) -> str:
    # A seat's undone purchase may be all that sealed its force, which is then not hidden yet.
    sealing = entry.secret is not None and entry.by is not None and not history.viewer.reveal
    if sealing or history.is_hidden(entry):
        return "A hidden purchase." if entry.fight else "A hidden plan's order."
    first, *more = entry.says
    return f"{first.text} …" if more else first.text
