"""How an option is worked out: by asking the rules and the seats."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.seats import consent, permissions
from hexfront_engine.views.history.history import History

Choice = TypeVar("Choice")


@dataclass(frozen=True)
class Option(Generic[Choice]):
    """One kind of thing to do. With a reason why not, it has no choices."""

    why_not: str | None = None
    choices: Sequence[Choice] = ()

    def require(self) -> Sequence[Choice]:
        """The choices. Refuses, with the reason, if this cannot be done."""
        if self.why_not:
            raise Refused(self.why_not)
        return self.choices


class BaseOptions:
    def __init__(self, history: History) -> None:
        self._history, self._state, self._viewer = history, history.now, history.viewer
        self._position = history.now.position

    def _unless(self, check: Callable[[], object]) -> Option[None]:
        try:
            permissions.require_player(self._viewer)
            check()
        except Refused as refusal:
            return Option(self._state.say(str(refusal)))
        return Option()

    def _by_trying(self, order: orders.Order) -> Option[None]:
        seat = self._viewer.seat
        return self._unless(lambda: consent.give(self._state, seat, [order], Random(0)))

    def _of_kind(
        self, kind: type[orders.Order], choices: Callable[[], Sequence[Choice]] = tuple
    ) -> Option[Choice]:
        try:
            permissions.require_player(self._viewer)
            permissions.require_kind(self._state, self._viewer.seat, kind)
            return Option(choices=choices())
        except Refused as refusal:
            return Option(self._state.say(str(refusal)))

    def _own(self, kind: type[orders.Order], seats: Iterable[int]) -> list[int]:
        return [seat for seat in seats if permissions.may_name(self._viewer.seat, kind, seat)]
