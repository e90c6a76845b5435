"""Which entry an undo or a redo would take, whether it may, and where play stood before."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.position import Position
from hexfront_engine.seats import consent, permissions
from hexfront_engine.storage.entry import Entry
from hexfront_engine.storage.journal import Journal
from hexfront_engine.views.guidance import hints
from hexfront_engine.views.history.history import History


class Step(NamedTuple):
    """An undo or a redo, worked out and not yet written."""

    entry: Entry
    done: int
    """How many entries it leaves in force."""
    said: str
    staying: Sequence[tuple[Entry, Position]] = ()
    """Others' orders that came after the entry and stay in force, each with where it leads now."""


def step_for(history: History, seat: int | None, order: orders.Undo | orders.Redo) -> Step:
    journal = history.journal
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
        return Step(entry, journal.done - 1, f"Took back: {said}", _staying(history, number))
    return Step(entry, journal.done + 1, f"Redid: {said}")


def latest_to_undo(history: History, seat: int | None) -> int:
    """Return the entry that an undo takes. A seat's passes over others' notes and `computer`."""
    number = history.journal.done - 1
    while seat is not None and _stays(history, history.journal.entry(number), seat):
        number -= 1
    return number


def _stays(history: History, entry: Entry, seat: int) -> bool:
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


def _described(history: History, entry: Entry) -> str:
    # A seat's undone purchase may be all that sealed its force, which is then not hidden yet.
    sealing = entry.secret is not None and entry.by is not None and not history.viewer.reveal
    if sealing or entry.secret in history.hidden:
        return "A hidden purchase."
    first, *more = entry.says
    return f"{first.text} …" if more else first.text


def where_play_stood(journal: Journal, index: int) -> str:
    """After an entry. It tells nothing of any force, since one that was shown may be hidden now."""
    state = GameState(journal.setup, journal.position_after(index))
    entry, headline = journal.entry(index), hints.headline(state)
    if state.open_battle:
        return state.say(f"{headline}, in {state.phase}.")
    if entry.battle is not None or entry.starts_turn:
        return state.say(f"{headline}.")
    last = entry.says[0].text
    return state.say(f"{headline}. {last}" if len(last) <= 100 else f"{headline}. {last[:98]} …")
