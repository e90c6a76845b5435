"""Which entry an undo or a redo would take, whether it may, and where play stood before."""

from typing import NamedTuple

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.seats import permissions
from hexfront_engine.storage.entry import Entry
from hexfront_engine.storage.journal import Journal
from hexfront_engine.views.guidance import hints
from hexfront_engine.views.history.history import History


class Step(NamedTuple):
    entry: Entry
    done: int
    """How many entries it leaves in force."""
    said: str


def step_for(history: History, seat: int | None, order: orders.Undo | orders.Redo) -> Step:
    journal = history.journal
    if seat is not None:
        permissions.require_no_purchase(journal.position, order.verb)
    if isinstance(order, orders.Undo):
        number, done, did = journal.done - 1, journal.done - 1, "Took back"
    else:
        number, done, did = journal.done, journal.done + 1, "Redid"
    if not 0 < number < journal.total:
        raise Refused(f"There is nothing to {order.verb}.")
    entry = journal.entry(number)
    if seat is not None:
        permissions.require_own(seat, order.verb, entry.by, entry.reveals, entry.drawn)
    return Step(entry, done, f"{did}: {_described(history, entry)}")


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
