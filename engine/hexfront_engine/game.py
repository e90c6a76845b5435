"""The one writer. An order goes: lock, catch up with the file, seat, rules, write."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import NamedTuple

from hexfront_engine import advice, orders, seats
from hexfront_engine.aim import Aim
from hexfront_engine.campaign.books import Books
from hexfront_engine.campaign.position import Position
from hexfront_engine.collection import buying
from hexfront_engine.errors import DiskTrouble, HexfrontError, Missing, Refused, Revealing
from hexfront_engine.orders.grammar import spell
from hexfront_engine.orders.parser import find_player, parse
from hexfront_engine.store import shelf
from hexfront_engine.store.collections import Collections
from hexfront_engine.store.folder import Saves
from hexfront_engine.store.journal import PAGE, Entry, Journal
from hexfront_engine.story import Story
from hexfront_engine.words import who


class Reply(NamedTuple):
    """What an order did, for whoever gave it. Players are marked by `words.who`."""

    says: list[str]
    warnings: list[str]
    logged: bool = True
    """False if the log will not say this: for an undo, a redo or a hidden order."""


def now() -> int:
    return time.time_ns() // 1_000_000


class Game:
    """A saved game, as one viewer sees and plays it."""

    def __init__(self, saves: Saves, name: str, viewer: seats.Viewer = seats.TABLE) -> None:
        self.saves, self.name = saves, saves.find(name)
        self.collections = Collections(saves)
        self._journal = Journal(saves.path(self.name))
        self._stamp = self._file_stamp()
        self._journal.load()
        self._began = self._journal.fingerprint(0)
        self.sit(viewer)

    def sit(self, viewer: seats.Viewer) -> None:
        self.viewer = viewer
        self.story = Story(self._journal, viewer)

    def sit_as(self, player: str, *, whole_name: bool = False) -> None:
        self.sit(seats.Viewer(find_player(player, self.books.setup.names, whole_name=whole_name)))

    @property
    def books(self) -> Books:
        """The position, with this viewer's secrets already removed."""
        return self.story.now

    @property
    def aim(self) -> Aim:
        """The position as it is known here, for `give` to hold a later order to."""
        return Aim(self.story, self.viewer)

    def has_moved_on(self) -> bool:
        """Whether the file looks changed. It costs one `stat`, so it can be asked often."""
        return self._file_stamp() != self._stamp

    def catch_up(self) -> None:
        self._stamp = self._file_stamp()
        self._journal.load()
        if self._journal.fingerprint(0) != self._began:
            raise Missing(
                f"'{self.name}' was replaced by another game. Open it again to play that one."
            )
        if self._journal.storage.tables is not self.story.journal.storage.tables:
            self.sit(self.viewer)

    def give(
        self,
        order: str | orders.Order | Sequence[orders.Order],
        aim: Aim | None = None,
    ) -> Reply:
        """Carry out an order, and return once it is on the disk.

        Several orders, such as the purchases of a whole force, are saved and undone as one.
        """
        with self._discreetly(), self.saves.locked():
            self.catch_up()
            seat, batch = self._unwrapped(order)
            if aim:
                aim.require_current(self.aim, batch[0])
            try:
                if isinstance(batch[0], orders.Undo | orders.Redo):
                    return self._step(seat, batch[0])
                return self._record(*self._carried_out(seat, batch, Random().random() < 0.5))
            finally:
                self._stamp = self._file_stamp()
                self.sit(self.viewer)

    def preview(self, order: str | orders.Order) -> Reply:
        """What an order would say. Refuses as `give` would, but is never a free look at a secret."""
        with self._discreetly():
            seat, batch = self._unwrapped(order)
            if isinstance(batch[0], orders.Undo | orders.Redo):
                return Reply([self._step_target(seat, batch[0])[1]], [])
            position = self._journal.position
            if isinstance(batch[0], orders.Next) and seats.hidden_seats(position, self.viewer):
                if seat is not None:
                    seats.require_part(self.books, seat, batch[0])
                return Reply([], [])
            entry, _, warnings = self._carried_out(seat, batch, heads=True)
        if isinstance(batch[0], orders.Bid) and (caution := advice.bid_warning(batch[0].tons)):
            warnings.append(caution)
        flips_coin = entry.reveals and entry.says[-1].kind == "overrun"
        return Reply([], []) if flips_coin else self._reply(entry, warnings)

    def why_not(self, order: orders.Order | type[orders.Order]) -> str | None:
        """Why an order, or every order of a kind, would be refused now. None if it would not."""
        try:
            if isinstance(order, orders.Order):
                self.preview(order)
            else:
                with self._discreetly():
                    self._require_player()
                    seats.require_kind(self.books, self.viewer.seat, order)
        except HexfrontError as refusal:
            return str(refusal)
        return None

    def _require_player(self) -> None:
        if self.viewer.watching:
            raise Refused("A watcher gives no orders.")

    def _unwrapped(
        self, order: str | orders.Order | Sequence[orders.Order]
    ) -> tuple[int | None, list[orders.Order]]:
        self._require_player()
        if isinstance(order, str):
            order = parse(order, self._journal.setup.names)
        if not isinstance(order, orders.As):
            return self.viewer.seat, [order] if isinstance(order, orders.Order) else list(order)
        if not self.viewer.is_table:
            raise Refused("Only the table can give an order as another player.")
        return order.seat, [order.order]

    def _carried_out(
        self, seat: int | None, batch: list[orders.Order], heads: bool
    ) -> tuple[Entry, Position, list[str]]:
        books = Books(self._journal.setup, self._journal.position)
        before, warnings = books.position, []
        entry = Entry(at=now(), by=seat, says=[], round=before.round)
        for wish in batch:
            if seat is not None and not isinstance(wish, orders.Accept):
                seats.require_part(books, seat, wish)
            spelled_out, cautions = buying.spelled_out(books, wish, self.collections)
            warnings += cautions
            for order in spelled_out:
                deed = seats.give(books, seat, order, heads)
                books = Books(books.setup, deed.position)
                entry.orders.append(spell(deed.replay))
                entry.says += deed.events
        entry.secret = seats.secret_of(before, batch[0])
        entry.index(before, books.position)
        return entry, books.position, list(dict.fromkeys(warnings))

    def _record(self, entry: Entry, after: Position, warnings: list[str]) -> Reply:
        journal, backups = self._journal, self.saves.backups(self.name)
        if journal.has_undone_turn():
            shelf.keep(self.saves, self.name, journal.copy_up_to(journal.total), "abandoned")
        ends = after.phase == "over" != journal.position.phase
        journal.append(entry, after)
        self.sit(self.viewer)
        reply = self._reply(entry, warnings)
        with suppress(OSError):
            backups.clear_draft()
        if journal.storage.raw and (entry.starts_turn or ends or journal.done % PAGE == 0):
            try:
                self.saves.make()
                backups.add(journal.storage.raw, after.round)
            except DiskTrouble as trouble:
                reply.warnings.append(f"The order is saved, but its backup is not. {trouble}")
        return reply

    def _reply(self, entry: Entry, warnings: list[str]) -> Reply:
        if entry.secret is not None and self.story.is_hidden(entry):
            return Reply([f"{who(entry.secret)}'s hidden force was changed."], [], logged=False)
        return Reply([event.text for event in entry.says], warnings)

    def _step(self, seat: int | None, order: orders.Order) -> Reply:
        done, said = self._step_target(seat, order)
        self._journal.move_to(done)
        return Reply([said], [], logged=False)

    def _step_target(self, seat: int | None, order: orders.Order) -> tuple[int, str]:
        """How many entries an undo or redo leaves in force, and the words for it."""
        journal, back = self._journal, isinstance(order, orders.Undo)
        if seat is not None:
            seats.require_no_purchase(journal.position, order.verb)
        number = journal.done - back
        if not 0 < number < journal.total:
            raise Refused(f"There is nothing to {order.verb}.")
        entry = journal.entry(number)
        if seat is not None:
            seats.require_own(seat, order.verb, entry.by, entry.reveals)
        # An undone purchase may be all that sealed a force, so the force's state is no guide.
        secret = entry.secret is not None and entry.by is not None and not self.viewer.reveal
        said = self._reply(entry, []).says
        what = "A hidden purchase." if secret else said[0] + " …" * (len(said) > 1)
        return number + (not back), f"{'Took back' if back else 'Redid'}: {what}"

    @contextmanager
    def _discreetly(self) -> Iterator[None]:
        """Put the names into a refusal, and keep a hidden force out of it."""
        try:
            yield
        except Refused as refusal:
            said = str(refusal)
            if isinstance(refusal, Revealing) and refusal.seat in seats.hidden_seats(
                self._journal.position, self.viewer
            ):
                said = f"That does not fit {who(refusal.seat)}'s force, which is hidden until you reveal it."
            refusal.args = (self.books.say(said),)
            raise

    def _file_stamp(self) -> tuple[int, ...] | None:
        try:
            file = self._journal.storage.path.stat()
        except OSError:
            return None
        return file.st_mtime_ns, file.st_ctime_ns, file.st_size, file.st_ino
