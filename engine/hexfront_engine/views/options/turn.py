"""Going on, going back, and what is done on the map."""

from functools import cached_property
from typing import Literal

from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import movement
from hexfront_engine.seats import consent, permissions
from hexfront_engine.views.guidance import hints
from hexfront_engine.views.options.base import BaseOptions, Option
from hexfront_engine.views.options.undo import step_for


class TurnOptions(BaseOptions):
    @cached_property
    def next(self) -> Option[None]:
        if self._history.hidden:  # Whether it would be refused could tell what was bought.
            return self._of_kind(orders.Next)
        return self._by_trying(orders.Next())

    @cached_property
    def accept(self) -> Option[None]:
        return self._by_trying(orders.Accept())

    @cached_property
    def decline(self) -> Option[None]:
        return self._by_trying(orders.Decline())

    @cached_property
    def guide(self) -> str:
        """What to do now, after any news of an offer that ended or readiness that was lost."""
        latest = next(entry for _, entry in self._history.backwards() if not entry.is_note)
        return f"{latest.news} {hints.guide(self._state, self._viewer)}".strip()

    @cached_property
    def undo(self) -> Option[None]:
        return self._step(orders.Undo())

    @cached_property
    def redo(self) -> Option[None]:
        return self._step(orders.Redo())

    @cached_property
    def note(self) -> Option[None]:
        return self._of_kind(orders.Note)

    @property
    def is_called(self) -> bool:
        """Whether the game is waiting for this seat."""
        return self._viewer.seat in consent.waiting_for(self._state)

    @property
    def expected(self) -> Literal["accept", "next"] | None:
        """The order with which this viewer would move the game on."""
        if not self.accept.why_not:
            return "accept"
        has_spoken = self._state.offer or self._viewer.seat in self._state.ready
        return None if self.next.why_not or has_spoken else "next"

    @property
    def next_does(self) -> str:
        """Finishes "Press n to …"."""
        return hints.what_next_does(self._state, self._viewer.seat)

    @cached_property
    def move(self) -> Option[str]:
        """The hexes whose stacks can move."""
        return self._of_kind(orders.Move, self._state.stacks_to_move)

    def reach(self, start: str) -> list[str]:
        """Where the stack in a hex can go. Refuses, with the reason, if nowhere."""
        self.move.require()
        return movement.reach(self._state, start)

    @cached_property
    def open_battle(self) -> Option[str]:
        return self._of_kind(orders.OpenBattle, self._state.waiting_battles)

    @cached_property
    def set_hex(self) -> Option[int]:
        """The players who can be given a hex."""
        return self._of_kind(orders.SetHex, self._state.unresigned_seats)

    @cached_property
    def set_turn(self) -> Option[int]:
        return self._of_kind(orders.SetTurn, self._state.unresigned_seats)

    @cached_property
    def resign(self) -> Option[int]:
        seats = self._state.unresigned_seats
        return self._of_kind(orders.Resign, lambda: self._own(orders.Resign, seats()))

    def _step(self, order: orders.Undo | orders.Redo) -> Option[None]:
        def check() -> None:
            permissions.require_part(self._state, self._viewer.seat, order)
            step_for(self._history, self._viewer.seat, order)

        return self._unless(check)
