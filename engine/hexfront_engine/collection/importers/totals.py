"""Telling a total from an entry by what the entries above it add up to."""


class RunningTotals:
    def __init__(self) -> None:
        self._of_costs, self._of_copies = 0, 0
        self._costs_before, self._copies_before = set[int](), set[int]()
        self.latest = 0
        """The cost of the entry just above."""

    def add(self, cost: int, copies: int) -> None:
        self._costs_before.add(self._of_costs)
        self._copies_before.add(self._of_copies)
        self.latest = cost or self.latest
        self._of_costs += cost
        self._of_copies += cost * copies

    def explain(self, total: int) -> bool:
        """Whether the latest few entries come to this, with their copies counted or not."""
        return (
            self._of_costs - total in self._costs_before
            or self._of_copies - total in self._copies_before
        )
