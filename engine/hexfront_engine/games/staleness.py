"""Keeping an order to the position that its giver was looking at."""

from itertools import islice, takewhile

from pydantic import BaseModel, ConfigDict

from hexfront_engine.errors import Stale
from hexfront_engine.rules import orders
from hexfront_engine.rules.position import TurnKey
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.entry import Entry
from hexfront_engine.views.history.history import History
from hexfront_engine.views.options.undo import latest_to_undo


class ClientVersion(BaseModel):
    """What a viewer last saw. It can go over a wire and back, and tells nothing that is hidden."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    latest: int
    """The digest of the latest entry that they could see."""
    at: int
    """When that was given."""
    for_next: int
    """The digest of the latest entry that bears on going on, or on an offer."""
    for_undo: int
    turn_key: TurnKey
    force_sizes: dict[int, int]
    on_screen: bool
    """A player was looking at it, so every order but a note is meant for that turn alone."""


def client_version(history: History, *, on_screen: bool = False) -> ClientVersion:
    journal, viewer, state = history.journal, history.viewer, history.now
    backwards = map(journal.entry, reversed(range(journal.done)))
    for_next = next(entry for entry in backwards if not _is_beside_the_point(entry, viewer))
    # In purchase only the table can undo, and to anyone else the last entry may be a secret.
    may_undo = viewer.is_table or state.phase != "purchase"
    for_undo = journal.entry(latest_to_undo(history, viewer.seat)) if may_undo else for_next
    latest = next(history.backwards()).entry
    return ClientVersion(
        latest=latest.digest,
        at=latest.at,
        for_next=for_next.digest,
        for_undo=for_undo.digest,
        turn_key=state.turn_key,
        force_sizes=state.force_sizes,
        on_screen=on_screen,
    )


def require_current(seen: ClientVersion, history: History, batch: list[orders.Order]) -> None:
    now = client_version(history)
    for order in batch:
        if _has_missed(seen, now, order) or _was_changed_by_another(seen, history, order):
            raise Stale(
                f"The game has moved on, so '{order.verb}' was not given. {_news(seen, history)}"
            )


def _is_beside_the_point(entry: Entry, viewer: Viewer) -> bool:
    others_purchase = not viewer.is_table and entry.secret not in (None, viewer.seat)
    return others_purchase or (entry.is_readiness and not entry.news) or entry.is_note


def _has_missed(seen: ClientVersion, now: ClientVersion, order: orders.Order) -> bool:
    if isinstance(order, orders.Undo | orders.Redo):
        return seen.for_undo != now.for_undo
    if isinstance(order, orders.Next | orders.Accept | orders.Decline | orders.Auto):
        return seen.for_next != now.for_next
    if not seen.on_screen or isinstance(order, orders.Note):
        return False
    if isinstance(order, orders.UnitOrder):  # After a drop, its number may be another unit's.
        was, size = seen.force_sizes.get(order.seat, 0), now.force_sizes.get(order.seat, 0)
        if size < was:
            return True
    return seen.turn_key != now.turn_key


def _was_changed_by_another(seen: ClientVersion, history: History, order: orders.Order) -> bool:
    """Whether someone else has changed the hex or the player that an order is about.

    The viewer's own orders do not count, so that keys can be typed ahead of the screen.
    """
    if not seen.on_screen or not isinstance(order, orders.Move | orders.SetHex | orders.Computer):
        return False
    since = _since(seen, history)
    return since is None or any(_changes(history, entry, order) for entry in since)


def _since(seen: ClientVersion, history: History) -> list[Entry] | None:
    """What others have given or anyone has undone since, or None if that is no longer known."""
    undone = list(history.undone())
    for place, entry in enumerate(undone, 1):
        if entry.digest == seen.latest:
            return undone[:place]
    given: list[Entry] = []
    for _, entry in history.backwards():
        if entry.digest == seen.latest:
            return given
        if entry.starts_turn:
            break
        if entry.by != history.viewer.seat:
            given.append(entry)
    return None


def _changes(
    history: History, entry: Entry, order: orders.Move | orders.SetHex | orders.Computer
) -> bool:
    if isinstance(order, orders.Computer):
        given = history.orders_of(entry)
        return any(isinstance(each, orders.Computer) and each.seat == order.seat for each in given)
    return (order.start if isinstance(order, orders.Move) else order.hex) in entry.changed_hexes


def _news(seen: ClientVersion, history: History) -> str:
    """What has happened since, in a sentence or two."""
    latest, *earlier = (point.entry for point in islice(history.backwards(), 3))
    if latest.digest == seen.latest:
        return "A hidden force was changed."
    for entry in history.undone():
        if entry.digest == seen.latest:
            return f"This was taken back: {history.with_newcomers_named(entry.says[0].text)}"
    fresh = takewhile(lambda entry: entry.digest != seen.latest and entry.at >= seen.at, earlier)
    return " ".join(event.text for entry in reversed([latest, *fresh]) for event in entry.says)
