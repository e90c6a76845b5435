"""Keeping an order to the position that its giver was looking at."""

from collections.abc import Iterator
from itertools import islice

from pydantic import BaseModel, ConfigDict

from hexfront_engine.errors import AlreadyDone, Stale
from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders.grammar import spell
from hexfront_engine.rules.position import TurnKey
from hexfront_engine.storage.entry import Entry
from hexfront_engine.views.history.history import History
from hexfront_engine.views.history.undo import stays

_LONGEST_WALK = 1_000
"""How many entries are searched for the one that a client saw. Any further behind is stale."""


class ClientVersion(BaseModel):
    """What a viewer last saw. It can go over a wire and back, and tells nothing that is hidden."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    latest: int
    """The digest of the latest entry. For all but the table, of the latest that they could see."""
    turn_key: TurnKey
    force_sizes: dict[int, int]
    on_screen: bool
    """A player was looking at it, so every order but a note is meant for that turn alone."""

    @property
    def fight(self) -> int | None:
        return self.turn_key.fight[0] if self.turn_key.fight else None


def client_version(history: History, *, on_screen: bool = False) -> ClientVersion:
    return ClientVersion(
        latest=next(_backwards(history)).digest,
        turn_key=history.now.turn_key,
        force_sizes=history.now.force_sizes,
        on_screen=on_screen,
    )


def require_current(
    seen: ClientVersion, history: History, state: GameState, order: orders.Order
) -> None:
    """Refuse an order if its giver has missed something. `state` has the order's fight in hand."""
    if isinstance(order, orders.Note) or (not seen.on_screen and not isinstance(order, _GOING_ON)):
        return
    since, undone = _since(seen, history)
    if since is None:
        missed = [history.latest()]
    else:
        missed = [entry for entry in since if _matters(history, state, order, entry, undone)]
        if not missed and seen.on_screen and _has_passed(seen, state, order):
            missed = [entry for entry in since if not entry.is_note][:3] or [history.latest()]
    if not missed:
        return
    news = _news(history, missed, undone)
    said = f"The game has moved on, so '{order.verb}' was not given. {news}"
    if not undone and spell(order) in map(_without_address, missed[0].orders):
        raise AlreadyDone(said)
    raise Stale(said)


_GOING_ON = orders.Next | orders.Accept | orders.Decline | orders.Auto | orders.Undo | orders.Redo


def _backwards(history: History) -> Iterator[Entry]:
    """Yield the entries, latest first. Only the table is given the hidden ones."""
    if history.viewer.is_table:
        return map(history.journal.entry, reversed(range(history.journal.done)))
    return (entry for _, entry in history.backwards())


def _since(seen: ClientVersion, history: History) -> tuple[list[Entry] | None, bool]:
    """Return what has been given or else undone since, latest first, and which of the two."""
    given: list[Entry] = []
    for entry in islice(_backwards(history), _LONGEST_WALK):
        if entry.digest == seen.latest:
            return given, False
        given.append(entry)
    journal, undone = history.journal, list[Entry]()
    for entry in islice(map(journal.entry, range(journal.done, journal.total)), _LONGEST_WALK):
        undone.insert(0, entry)
        if entry.digest == seen.latest:
            return undone, True
    return None, False


def _matters(
    history: History, state: GameState, order: orders.Order, entry: Entry, undone: bool
) -> bool:
    """Whether an entry that its giver has not seen changes what an order means."""
    viewer, is_scoped = history.viewer, state.setup.has_tables
    is_others = undone or entry.by != viewer.seat
    if isinstance(order, orders.Undo | orders.Redo):
        if is_scoped and state.open_fight:
            return entry.concerns(state.focus)
        return viewer.seat is None or undone or not stays(history, entry, viewer.seat)
    # What conceding costs depends on every mark, so it is held to the whole fight as well.
    if isinstance(order, _GOING_ON) or (isinstance(order, orders.Concede) and is_others):
        others_secret = not viewer.is_table and entry.secret not in (None, viewer.seat)
        is_idle = entry.is_note or ((entry.readiness or others_secret) and not entry.news)
        if is_scoped and not state.open_fight:  # Others' plans and fights are no reason to wait.
            return entry.round != state.position.round or "phase" in entry.changes
        return not is_idle and (not is_scoped or entry.concerns(state.focus))
    # The viewer's own orders do not count, so that keys can be typed ahead of the screen.
    match order:
        case orders.Move(hex) | orders.Stay(hex) | orders.SetHex(hex):
            is_replanned = (
                entry.secret is not None and entry.secret == state.mover_in(hex) and not entry.fight
            )
            hexes = {hex, order.end} if isinstance(order, orders.Move) else {hex}
            is_changed = bool(hexes & entry.changed_hexes) or (
                is_replanned and not isinstance(order, orders.SetHex)
            )
            return is_others and is_changed
        case orders.Computer(seat):
            given = history.orders_of(entry)
            return is_others and any(
                isinstance(o, orders.Computer) and o.seat == seat for o in given
            )
    return False


def _has_passed(seen: ClientVersion, state: GameState, order: orders.Order) -> bool:
    """Whether the turn, the bid or the force that an order was meant for is gone."""
    if isinstance(order, orders.Undo | orders.Redo):
        return False
    if state.setup.has_tables and state.focus != seen.fight:
        # The order is for the whole game, or names a player at another table.
        was_fighting = seen.fight is not None or seen.turn_key.stage == "fight"
        stage = "fight" if was_fighting else seen.turn_key.stage
        return (stage, seen.turn_key.round) != (state.position.phase, state.position.round)
    # After a drop, a unit's number may be another's.
    seat = order.seat if isinstance(order, orders.UnitOrder) else -1
    if state.force_sizes.get(seat, 0) < seen.force_sizes.get(seat, 0):
        return True
    return seen.turn_key != state.turn_key


def _without_address(spelled: str) -> str:
    return spelled.split(" ", 2)[2] if spelled.startswith("at ") else spelled


def _news(history: History, missed: list[Entry], undone: bool) -> str:
    """Say what has happened since, in a few sentences."""
    shown = [
        entry
        for entry in missed[:3]
        if not (history.is_hidden(entry) or (undone and entry.secret is not None))
    ]
    if not shown:
        return missed[0].news or f"A hidden {'force' if missed[0].fight else 'plan'} was changed."
    if undone:
        return f"This was taken back: {history.with_newcomers_named(shown[0].says[0].text)}"
    return " ".join([event.text for entry in reversed(shown) for event in entry.says][-6:])
