"""Keeping an order to the position that its giver was looking at."""

from itertools import islice
from typing import NamedTuple

from hexfront_engine.errors import Stale
from hexfront_engine.rules import orders
from hexfront_engine.seats.visibility import Viewer
from hexfront_engine.storage.entry import Entry
from hexfront_engine.views.history import History

_AIMED_AT_THE_LATEST = orders.Undo | orders.Redo | orders.Next | orders.Accept
_SELF_CONTAINED = orders.Note | orders.SetHex | orders.SetTurn | orders.Resign | orders.Move


class Aim(NamedTuple):
    history: History
    viewer: Viewer
    on_screen: bool = False
    """A player was looking at it, so even a bid or a result is meant for that occasion alone."""

    def require_current(self, current: "Aim", order: orders.Order) -> None:
        if self.history is not current.history and self._has_missed(current, order):
            raise Stale(
                f"The game has moved on, so '{order.verb}' was not given. "
                + current.news_since(self)
            )

    def _has_missed(self, current: "Aim", order: orders.Order) -> bool:
        if isinstance(order, _AIMED_AT_THE_LATEST):
            return self._latest(order) != current._latest(order)
        if not self.on_screen or isinstance(order, _SELF_CONTAINED):
            return False
        was, now = self.history.now.position, current.history.now.position
        if isinstance(order, orders.UnitOrder) and now.force_sizes.get(
            order.seat, 0
        ) < was.force_sizes.get(order.seat, 0):
            return True
        return was.occasion != now.occasion

    def news_since(self, earlier: "Aim") -> str:
        """What has happened, in a sentence or two."""
        seen = next(earlier.history.backwards())
        latest = list(islice(self.history.backwards(), 3))
        if latest[0] == seen:
            return "A hidden force was changed."
        if latest[0].number <= seen.number and latest[0].entry.at <= seen.entry.at:
            return f"This was taken back: {seen.entry.says[0].text}"
        fresh = [point for point in latest[1:] if point.number > seen.number]
        return " ".join(
            event.text for _, entry in reversed([latest[0], *fresh]) for event in entry.says
        )

    def _latest(self, order: orders.Order) -> tuple[int, str]:
        """The last entry that bears on this order."""
        journal = self.history.journal
        number = journal.done - 1
        if not isinstance(order, orders.Undo | orders.Redo) or self._seat_in_purchase:
            while number and self._is_beside_the_point(journal.entry(number)):
                number -= 1
        return number, journal.fingerprint(number)

    @property
    def _seat_in_purchase(self) -> bool:
        return not self.viewer.is_table and self.history.now.position.phase == "purchase"

    def _is_beside_the_point(self, entry: Entry) -> bool:
        others_purchase = self.viewer.seat is not None and entry.secret not in (
            None,
            self.viewer.seat,
        )
        return others_purchase or entry.is_readiness or entry.says[0].kind == "note"
