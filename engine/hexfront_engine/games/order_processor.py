"""Working out what an order comes to for one viewer, without writing anything."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import NamedTuple

from hexfront_engine.collection.purchase import shared_box
from hexfront_engine.collection.purchase.by_name import spelled_out
from hexfront_engine.collection.source import CollectionSource
from hexfront_engine.errors import Refused, Revealing
from hexfront_engine.games.staleness import ClientVersion, require_current
from hexfront_engine.rules import orders
from hexfront_engine.rules.events import Event
from hexfront_engine.rules.fight import rolling
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders.parser import parse
from hexfront_engine.rules.play import require_phase
from hexfront_engine.rules.position import Position
from hexfront_engine.seats import consent, permissions, visibility
from hexfront_engine.storage.entry import Entry
from hexfront_engine.text import player_placeholder
from hexfront_engine.views.guidance import hints
from hexfront_engine.views.history.history import History
from hexfront_engine.views.options.undo import Step, step_for

AnyOrder = str | orders.Order | Sequence[orders.Order]
"""Several orders are saved and undone as one."""

_GIVEN_ALONE = orders.Undo | orders.Redo | orders.Note | orders.As


class Reply(NamedTuple):
    """What an order did, for whoever gave it. Players are marked by `player_placeholder`."""

    says: list[str]
    warnings: list[str]
    logged: bool = True
    """False if the log will not say this: for an undo, a redo or a hidden order."""


class Append(NamedTuple):
    entry: Entry
    position: Position


class OrderProcessor:
    def __init__(self, history: History, collections: CollectionSource) -> None:
        self._history, self._viewer, self._collections = history, history.viewer, collections
        self._state = GameState(history.journal.setup, history.journal.position)
        """With every secret."""

    def work_out(
        self, order: AnyOrder, seen: ClientVersion | None, dice: Random
    ) -> tuple[Append | Step, Reply]:
        """What is to be written, and what is to be said once it is."""
        with self._discreetly():
            return self._work_out(*self._read(order, seen), dice)

    def preview(self, order: AnyOrder, seen: ClientVersion | None) -> Reply:
        """What an order would say. It is never a free look at a hidden force, or at a draw."""
        hidden = self._history.hidden
        with self._discreetly():
            seat, batch = self._read(order, seen)
            if isinstance(batch[0], orders.Auto):  # Planning takes too long for every key.
                batch = [orders.Auto(orders.PlannedTurn(self._state.position, [], ""))]
            probes = visibility.secret_of(self._state, batch[0]) in hidden
            if probes or (hidden and isinstance(batch[0], orders.Next | orders.SetHex)):
                permissions.require_part(self._state, seat, batch[0])
                return Reply([], [])
            work, reply = self._work_out(seat, batch, Random(0))
        if isinstance(batch[0], orders.Bid) and (caution := hints.bid_warning(batch[0].tons)):
            reply.warnings.append(caution)
        if isinstance(batch[0], orders.Join) and isinstance(work, Append):
            seated = GameState(self._state.setup, work.position)
            return Reply([seated.say(text) for text in reply.says], [])
        flips_the_coin = work.entry.reveals and work.entry.says[-1].kind == "overrun"
        return Reply([], []) if flips_the_coin or work.entry.drawn else reply

    def _read(
        self, order: AnyOrder, seen: ClientVersion | None
    ) -> tuple[int | None, list[orders.Order]]:
        """The seat that the orders come from, and the orders."""
        permissions.require_player(self._viewer)
        seat = self._viewer.seat
        if isinstance(order, str):
            order = parse(order, self._state.setup.names)
        if isinstance(order, orders.As):
            if not self._viewer.is_table:
                raise Refused("Only the table can give an order as another player.")
            seat, order = order.seat, order.order
        batch = [order] if isinstance(order, orders.Order) else list(order)
        if not batch:
            raise Refused("There is no order to give.")
        if len(batch) > 1 and (alone := [o for o in batch if isinstance(o, _GIVEN_ALONE)]):
            raise Refused(f"'{alone[0].verb}' cannot be given together with other orders.")
        if seen:
            require_current(seen, self._history, batch)
        return seat, batch

    def _work_out(
        self, seat: int | None, batch: list[orders.Order], dice: Random
    ) -> tuple[Append | Step, Reply]:
        state, first = self._state, batch[0]
        # Before any look-up, which could tell one seat of another's collection or force.
        permissions.require_part(state, seat, first)
        if isinstance(first, orders.Undo | orders.Redo):
            step = step_for(self._history, seat, first)
            return step, Reply([self._history.with_newcomers_named(step.said)], [], logged=False)
        batch, warnings = spelled_out(state, batch, self._collections, self._history.hidden)
        batch = [self._completed(order, dice) for order in batch]
        applied = consent.give(state, seat, batch, dice)
        for battle in applied.rolled:
            battle.undone_rolls = self._history.undone_rolls(state.position.round, battle)
            if battle.undone_rolls:
                applied.events.append(Event("battle", rolling.undone_in_words(battle)))
        after, entry = applied.position, Entry.of(applied, state, seat)
        warnings += shared_box.on_reveal(state, replace(state, position=after), self._collections)
        hidden = visibility.hidden_seats(replace(state, position=after), self._viewer)
        if entry.secret is not None and entry.secret in hidden:
            reply = Reply(
                [f"{player_placeholder(entry.secret)}'s hidden force was changed."],
                [],
                logged=False,
            )
        else:
            reply = Reply([event.text for event in entry.says], list(dict.fromkeys(warnings)))
        return Append(entry, after), reply

    def _completed(self, order: orders.Order, dice: Random) -> orders.Order:
        """With what the rules cannot find for themselves."""
        if isinstance(order, orders.Amend):
            return replace(order, fought=self._history.fought(order.battle))
        if isinstance(order, orders.Auto) and order.plan is None:
            from hexfront_engine.games.computer_turn import planned_auto  # noqa: PLC0415

            require_phase(self._state, orders.Auto)
            return planned_auto(self._state, dice)
        return order

    @contextmanager
    def _discreetly(self) -> Iterator[None]:
        """Put the names into a refusal, and keep a hidden force out of it."""
        try:
            yield
        except Refused as refusal:
            said = str(refusal)
            if isinstance(refusal, Revealing) and refusal.seat in self._history.hidden:
                said = (
                    f"That does not fit {player_placeholder(refusal.seat)}'s force, "
                    "which is still hidden."
                )
            refusal.args = (self._state.say(said),)
            raise
