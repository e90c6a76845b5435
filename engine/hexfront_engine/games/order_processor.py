"""Working out what an order comes to for one viewer, without writing anything."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from hexfront_engine.collection.purchase import by_name
from hexfront_engine.errors import Refused, Revealing
from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders.grammar import spell
from hexfront_engine.rules.orders.parser import parse
from hexfront_engine.rules.position import Position
from hexfront_engine.seats import consent, permissions, visibility
from hexfront_engine.seats.visibility import Viewer
from hexfront_engine.storage.entry import Entry
from hexfront_engine.storage.journal import Journal
from hexfront_engine.text import who
from hexfront_engine.views import hints

AnyOrder = str | orders.Order | Sequence[orders.Order]
"""Several orders are saved and undone as one."""

_GIVEN_ALONE = orders.Undo | orders.Redo | orders.Note | orders.As


class Reply(NamedTuple):
    """What an order did, for whoever gave it. Players are marked by `text.who`."""

    says: list[str]
    warnings: list[str]
    logged: bool = True
    """False if the log will not say this: for an undo, a redo or a hidden order."""


class Append(NamedTuple):
    entry: Entry
    position: Position
    reply: Reply


class Step(NamedTuple):
    """An undo or a redo."""

    entry: Entry
    done: int
    """How many entries it leaves in force."""
    reply: Reply


class OrderProcessor:
    def __init__(
        self, journal: Journal, viewer: Viewer, collections: by_name.CollectionSource
    ) -> None:
        self._journal, self._viewer, self._collections = journal, viewer, collections

    @property
    def _state(self) -> GameState:
        return GameState(self._journal.setup, self._journal.position)

    @property
    def _hidden(self) -> set[int]:
        return visibility.hidden_seats(self._journal.position, self._viewer)

    def read(self, order: AnyOrder) -> tuple[int | None, list[orders.Order]]:
        """The seat that the orders come from, and the orders."""
        self._require_player()
        if isinstance(order, str):
            order = parse(order, self._journal.setup.names)
        if not isinstance(order, orders.As):
            return self._viewer.seat, [order] if isinstance(order, orders.Order) else list(order)
        if not self._viewer.is_table:
            raise Refused("Only the table can give an order as another player.")
        return order.seat, [order.order]

    def work_out(self, seat: int | None, batch: list[orders.Order], dice: Random) -> Append | Step:
        if len(batch) > 1 and (alone := [o for o in batch if isinstance(o, _GIVEN_ALONE)]):
            raise Refused(f"'{alone[0].verb}' cannot be given together with other orders.")
        if isinstance(batch[0], orders.Undo | orders.Redo):
            return self._step(seat, batch[0])
        state = self._state
        # Before any look-up, which could tell one seat of another's collection or force.
        permissions.require_part(state, seat, batch[0])
        spelled_out, warnings = by_name.spelled_out(state, batch, self._collections)
        after, events, replay = consent.give(state, seat, spelled_out, dice)
        entry = Entry(at=0, by=seat, orders=[*map(spell, replay)], says=events, round=after.round)
        entry.secret = visibility.secret_of(state.position, batch[0])
        entry.index(state.position, after)
        if entry.secret is not None and entry.secret in visibility.hidden_seats(
            after, self._viewer
        ):
            reply = Reply([f"{who(entry.secret)}'s hidden force was changed."], [], logged=False)
        else:
            reply = Reply([event.text for event in entry.says], list(dict.fromkeys(warnings)))
        return Append(entry, after, reply)

    def preview(self, order: AnyOrder) -> Reply:
        """What an order would say. It is never a free look at a hidden force, or at the coin."""
        with self.discreetly():
            seat, batch = self.read(order)
            probes = visibility.secret_of(self._journal.position, batch[0]) in self._hidden
            if probes or (self._hidden and isinstance(batch[0], orders.Next | orders.SetHex)):
                permissions.require_part(self._state, seat, batch[0])
                return Reply([], [])
            entry, _, reply = self.work_out(seat, batch, Random(0))
        if isinstance(batch[0], orders.Bid) and (caution := hints.bid_warning(batch[0].tons)):
            reply.warnings.append(caution)
        return Reply([], []) if entry.reveals and entry.says[-1].kind == "overrun" else reply

    def require_kind(self, kind: type[orders.Order]) -> None:
        with self.discreetly():
            self._require_player()
            permissions.require_kind(self._state, self._viewer.seat, kind)

    @contextmanager
    def discreetly(self) -> Iterator[None]:
        """Put the names into a refusal, and keep a hidden force out of it."""
        try:
            yield
        except Refused as refusal:
            said = str(refusal)
            if isinstance(refusal, Revealing) and refusal.seat in self._hidden:
                said = f"That does not fit {who(refusal.seat)}'s force, which is still hidden."
            refusal.args = (self._state.say(said),)
            raise

    def _require_player(self) -> None:
        if self._viewer.watching:
            raise Refused("A watcher gives no orders.")

    def _step(self, seat: int | None, order: orders.Order) -> Step:
        journal, back = self._journal, isinstance(order, orders.Undo)
        if seat is not None:
            permissions.require_no_purchase(journal.position, order.verb)
        number = journal.done - back
        if not 0 < number < journal.total:
            raise Refused(f"There is nothing to {order.verb}.")
        entry = journal.entry(number)
        if seat is not None:
            permissions.require_own(seat, order.verb, entry.by, entry.reveals)
        what = entry.says[0].text
        if len(entry.says) > 1:
            what += " …"
        # A seat's undone purchase may be all that sealed its force, which is then not hidden yet.
        sealing = entry.secret is not None and entry.by is not None and not self._viewer.reveal
        if sealing or entry.secret in self._hidden:
            what = "A hidden purchase."
        said = f"{'Took back' if back else 'Redid'}: {what}"
        return Step(entry, number + (not back), Reply([said], [], logged=False))
