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
from hexfront_engine.rules.fight import rolling
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine
from hexfront_engine.rules.orders.parser import parse
from hexfront_engine.rules.play import require_phase
from hexfront_engine.rules.position import Position
from hexfront_engine.seats import consent, permissions, visibility, which_fight
from hexfront_engine.seats.consent import Planner
from hexfront_engine.storage.entry import Entry
from hexfront_engine.text import player_placeholder
from hexfront_engine.views.guidance import hints
from hexfront_engine.views.history.history import History
from hexfront_engine.views.history.undo import UndoStep, step_for, undo_at_table

AnyOrder = str | orders.Order | Sequence[orders.Order]
"""Several orders are saved and undone as one."""

_GIVEN_ALONE = orders.Undo | orders.Redo | orders.Note | orders.As | orders.At
_REVEALING = orders.Next | orders.SetHex | orders.March | orders.MarchPlanned
"""Orders whose reply or refusal could give away a hidden force or plan."""
_SLOW = orders.Tables | orders.PairAll


class Reply(NamedTuple):
    """What an order did, for whoever gave it. Players are marked by `player_placeholder`."""

    says: list[str]
    warnings: list[str]
    logged: bool = True
    """False if a client must say this itself: for an undo, a redo or a hidden order."""


class Append(NamedTuple):
    entry: Entry
    position: Position


class _Routed(NamedTuple):
    """Orders that were read, with who gives them and the fight that they are for."""

    state: GameState
    """The full state, including hidden forces and plans."""
    seat: int | None
    batch: list[orders.Order]


class OrderProcessor:
    def __init__(self, history: History, collections: CollectionSource) -> None:
        self._history, self._viewer, self._collections = history, history.viewer, collections
        self._state = GameState(history.journal.setup, history.journal.position)
        """The full state, including hidden forces and plans."""

    def work_out(
        self, order: AnyOrder, seen: ClientVersion | None, dice: Random
    ) -> tuple[Append | UndoStep, Reply]:
        """Return what is to be written, and what is to be said once it is."""
        with self._discreetly():
            return self._work_out(*self._read(order, seen), dice, _computers_plan)

    def preview(self, order: AnyOrder, seen: ClientVersion | None) -> Reply:
        """Return what an order would say. It is never a free look at a secret, or at a draw."""
        with self._discreetly():
            state, seat, batch = self._read(order, seen)
            first, hidden = batch[0], visibility.hidden_seats(state, self._viewer)
            if isinstance(first, orders.Auto):  # Planning takes too long for every key.
                batch = [orders.Auto(orders.PlannedTurn(state.position, [], ""))]
            probes = visibility.secret_of(state, first) in hidden
            if probes or (hidden and isinstance(first, _REVEALING)) or isinstance(first, _SLOW):
                permissions.require_part(state, seat, first)
                require_phase(state, type(first))
                return Reply([], [])
            work, reply = self._work_out(state, seat, batch, Random(0), lambda *_: [])
        if isinstance(first, orders.Bid) and (caution := hints.bid_warning(first.tons)):
            reply.warnings.append(caution)
        if isinstance(first, orders.Join | orders.Enter) and isinstance(work, Append):
            seated = GameState(state.setup, work.position)
            return Reply([seated.say(text) for text in reply.says], [])
        return Reply([], []) if work.entry.drawn and isinstance(work, Append) else reply

    def _read(self, order: AnyOrder, seen: ClientVersion | None) -> _Routed:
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
        state, batch[0] = self._route(seat, batch[0], seen)
        if seen:
            for each in batch:
                require_current(seen, self._history, state, each)
        return _Routed(state, seat, batch)

    def _route(
        self, seat: int | None, order: orders.Order, seen: ClientVersion | None
    ) -> tuple[GameState, orders.Order]:
        if not (seen and seen.on_screen and seat == self._viewer.seat):
            return which_fight.route(self._state, seat, order)
        shown = replace(self._state, focus=seen.fight)
        if seen.fight and not shown.open_fight and which_fight.is_for_a_fight(order):
            require_current(seen, self._history, shown, order)  # The fight that was shown is over.
        return which_fight.route(shown, seat, order, on_screen=True)

    def _work_out(
        self,
        state: GameState,
        seat: int | None,
        batch: list[orders.Order],
        dice: Random,
        planner: Planner,
    ) -> tuple[Append | UndoStep, Reply]:
        first, hidden = batch[0], visibility.hidden_seats(state, self._viewer)
        # Before any look-up, which could tell one seat of another's collection or force.
        permissions.require_part(state, seat, first)
        secret = visibility.secret_of(state, first)
        if seat is None and isinstance(first, orders.Move | orders.Stay) and secret in hidden:
            assert secret is not None
            raise Refused(
                f"{player_placeholder(secret)}'s plan is hidden, so the table cannot change it."
            )
        is_at_a_table = (
            isinstance(first, orders.Undo) and state.setup.has_tables and state.open_fight
        )
        warnings: list[str] = []
        if is_at_a_table:
            applied = undo_at_table(self._history, state, seat)
        elif isinstance(first, orders.Undo | orders.Redo):
            step = step_for(self._history, seat, first)
            return step, Reply([self._history.with_newcomers_named(step.said)], [], logged=False)
        else:
            batch, warnings = spelled_out(state, batch, self._collections, hidden)
            batch = [self._completed(order, dice) for order in batch]
            applied = consent.give(state, seat, batch, dice, planner)
        for battle in applied.rolled:
            battle.undone_rolls = self._history.undone_rolls(state.position.round, battle)
            if battle.undone_rolls:
                applied.events.append(LogLine("battle", rolling.undone_in_words(battle)))
        after, entry = replace(state, position=applied.position), Entry.of(applied, state, seat)
        entry.undoes = bool(is_at_a_table)
        warnings += shared_box.on_reveal(state, after, self._collections)
        says = [event.text for event in entry.says]
        reply = Reply(says, list(dict.fromkeys(warnings)), logged=not entry.undoes)
        if entry.secret in visibility.hidden_seats(after, self._viewer):
            assert entry.secret is not None
            what = "force" if entry.fight else "plan"
            reply = Reply(
                [f"{player_placeholder(entry.secret)}'s hidden {what} was changed."],
                [],
                logged=False,
            )
        return Append(entry, applied.position), reply

    def _completed(self, order: orders.Order, dice: Random) -> orders.Order:
        """Fill in what the rules cannot look up: an amended battle, or the computer's plan."""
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
            hidden = visibility.hidden_seats(self._state, self._viewer)
            if isinstance(refusal, Revealing) and refusal.seat in hidden:
                what = "plan" if self._state.phase == "move" else "force"
                said = (
                    f"That does not fit {player_placeholder(refusal.seat)}'s {what}, "
                    "which is still hidden."
                )
            refusal.args = (self._state.say(said),)
            raise


def _computers_plan(state: GameState, seat: int, dice: Random) -> list[orders.Move]:
    from hexfront_engine.games.computer_turn import plan_for  # noqa: PLC0415

    return plan_for(state, seat, state.position.computers[seat], dice)
