"""Keeping an undo, `next` or `accept` to the position that its giver was looking at."""

from itertools import islice
from typing import NamedTuple

from hexfront_engine import orders
from hexfront_engine.errors import Stale
from hexfront_engine.seats import Viewer
from hexfront_engine.store.journal import Entry
from hexfront_engine.story import Story


class Aim(NamedTuple):
    story: Story
    viewer: Viewer

    def require_current(self, current: "Aim", order: orders.Order) -> None:
        aimed = orders.Undo | orders.Redo | orders.Next | orders.Accept
        if self.story is current.story or not isinstance(order, aimed):
            return
        if self._latest(order) != current._latest(order):
            raise Stale(
                f"The game has moved on, so '{order.verb}' was not given. "
                + current.news_since(self)
            )

    def news_since(self, earlier: "Aim") -> str:
        """What has happened, in a sentence or two."""
        seen = next(earlier.story.backwards())
        latest = list(islice(self.story.backwards(), 3))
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
        journal = self.story.journal
        number = journal.done - 1
        if not isinstance(order, orders.Undo | orders.Redo) or self._seat_in_purchase:
            while number and self._is_beside_the_point(journal.entry(number)):
                number -= 1
        return number, journal.fingerprint(number)

    @property
    def _seat_in_purchase(self) -> bool:
        return not self.viewer.is_table and self.story.now.position.phase == "purchase"

    def _is_beside_the_point(self, entry: Entry) -> bool:
        others_purchase = self.viewer.seat is not None and entry.secret not in (
            None,
            self.viewer.seat,
        )
        return others_purchase or entry.is_readiness or entry.says[0].kind == "note"
