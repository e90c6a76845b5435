"""How an option is worked out: by asking the rules and the seats."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.seats import consent, permissions, which_fight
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
        def give() -> None:
            state, routed = which_fight.route(self._state, self._viewer.seat, order, on_screen=True)
            consent.give(state, self._viewer.seat, [routed], Random(0))

        return self._unless(give)

    def _of_kind(
        self, kind: type[orders.Order], choices: Callable[[], Sequence[Choice]] = tuple
    ) -> Option[Choice]:
        try:
            permissions.require_player(self._viewer)
            permissions.require_kind(
                which_fight.shown_for(self._state, kind), self._viewer.seat, kind
            )
            return Option(choices=choices())
        except Refused as refusal:
            return Option(self._state.say(str(refusal)))

    def _those_allowed(
        self, given: Mapping[Choice, orders.Order], if_none: str = ""
    ) -> list[Choice]:
        """Return the choices whose orders would be carried out. Refuses if there is none."""
        why_nots = {choice: self._by_trying(order).why_not for choice, order in given.items()}
        if allowed := [choice for choice, why_not in why_nots.items() if not why_not]:
            return allowed
        raise Refused(next(iter(why_nots.values()), if_none) or "")

    def _own(self, kind: type[orders.Order], seats: Iterable[int]) -> list[int]:
        return [seat for seat in seats if permissions.may_name(self._viewer.seat, kind, seat)]
