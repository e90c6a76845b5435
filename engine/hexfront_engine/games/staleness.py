"""Keeping an order to the position that its giver was looking at."""

from itertools import islice, takewhile

from pydantic import BaseModel, ConfigDict

from hexfront_engine.errors import Stale
from hexfront_engine.rules import orders
from hexfront_engine.rules.position import TurnKey
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.entry import Entry
from hexfront_engine.views.history.history import History

_SELF_CONTAINED = (
    orders.Note
    | orders.SetHex
    | orders.SetTurn
    | orders.Resign
    | orders.Move
    | orders.Computer
    | orders.SetRule
    | orders.Join
)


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
    """A player was looking at it, so even a bid or a result is meant for that occasion alone."""


def client_version(history: History, *, on_screen: bool = False) -> ClientVersion:
    journal, viewer, position = history.journal, history.viewer, history.now.position
    backwards = map(journal.entry, reversed(range(journal.done)))
    for_next = next(entry for entry in backwards if not _is_beside_the_point(entry, viewer))
    # In purchase only the table can undo, and to anyone else the last entry may be a secret.
    may_undo = viewer.is_table or position.phase != "purchase"
    for_undo = journal.entry(journal.done - 1) if may_undo else for_next
    latest = next(history.backwards()).entry
    return ClientVersion(
        latest=latest.digest,
        at=latest.at,
        for_next=for_next.digest,
        for_undo=for_undo.digest,
        turn_key=position.turn_key,
        force_sizes=position.force_sizes,
        on_screen=on_screen,
    )


def require_current(seen: ClientVersion, history: History, batch: list[orders.Order]) -> None:
    now = client_version(history)
    for order in batch:
        if _has_missed(seen, now, order):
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
    if not seen.on_screen or isinstance(order, _SELF_CONTAINED):
        return False
    if isinstance(order, orders.UnitOrder):  # After a drop, its number may be another unit's.
        was, size = seen.force_sizes.get(order.seat, 0), now.force_sizes.get(order.seat, 0)
        if size < was:
            return True
    return seen.turn_key != now.turn_key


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
