"""The one writer. An order goes: lock, catch up with the file, seat, rules, write."""

import time
from contextlib import suppress
from random import Random

from hexfront_engine.errors import DiskTrouble, Missing
from hexfront_engine.games.order_processor import AnyOrder, Append, OrderProcessor, Reply
from hexfront_engine.games.staleness import Seen, seen_in
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders.parser import find_player
from hexfront_engine.seats.visibility import TABLE, Viewer
from hexfront_engine.storage import kept_versions
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.journal import PAGE, Journal
from hexfront_engine.storage.saves_folder import Saves
from hexfront_engine.views.history import History
from hexfront_engine.views.undo import Step


def now() -> int:
    return time.time_ns() // 1_000_000


class Game:
    """A saved game, as one viewer sees and plays it."""

    def __init__(self, saves: Saves, name: str, viewer: Viewer = TABLE) -> None:
        self.saves, self.name = saves, saves.find(name)
        self.collections = Collections(saves)
        self._journal = Journal(saves.path(self.name))
        self._stamp = self._file_stamp()
        self._journal.load()
        self._began = self._journal.fingerprint(0)
        # Each terminal starts with a backup, since the file may have been copied in from elsewhere.
        self._backup_due = True
        self.sit(viewer)

    def sit(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.history = self.history_for(viewer)

    def history_for(self, viewer: Viewer) -> History:
        return History(self._journal, viewer)

    def sit_as(self, player: str, *, whole_name: bool = False) -> None:
        self.sit(Viewer(find_player(player, self.state.setup.names, whole_name=whole_name)))

    @property
    def state(self) -> GameState:
        """The position, with this viewer's secrets already removed."""
        return self.history.now

    @property
    def seen(self) -> Seen:
        """The position as it is known here, for `give` to hold a later order to."""
        return seen_in(self.history)

    def has_moved_on(self) -> bool:
        """Whether the file looks changed. It costs one `stat`, so it can be asked often."""
        return self._file_stamp() != self._stamp

    def catch_up(self) -> None:
        self._stamp = self._file_stamp()
        self._journal.load()
        if self._journal.fingerprint(0) != self._began:
            self._journal.return_to(self.history.journal)
            raise Missing(f"'{self.name}' was replaced by another game. Open it again to play.")
        if self._journal.storage.tables is not self.history.journal.storage.tables:
            self.sit(self.viewer)

    def give(
        self, order: AnyOrder, seen: Seen | None = None, viewer: Viewer | None = None
    ) -> Reply:
        """Carry out an order, this viewer's or another's, and return once it is on the disk."""
        with self.saves.locked():
            self.catch_up()
            work, reply = self._processor(viewer).work_out(order, seen, Random())
            self._write(work)
            self._stamp = self._file_stamp()
            self.sit(self.viewer)
            self._back_up(reply)
        return reply

    def preview(
        self, order: AnyOrder, seen: Seen | None = None, viewer: Viewer | None = None
    ) -> Reply:
        """What an order would say. Refuses as `give` would."""
        return self._processor(viewer).preview(order, seen)

    def _processor(self, viewer: Viewer | None) -> OrderProcessor:
        history = self.history if viewer is None else self.history_for(viewer)
        return OrderProcessor(history, self.collections)

    def _write(self, work: Append | Step) -> None:
        journal = self._journal
        if isinstance(work, Step):
            journal.move_to(work.done)
        else:
            if journal.has_undone_turn():
                kept_versions.keep(
                    self.saves, self.name, journal.copy_up_to(journal.total), "abandoned"
                )
                self._backup_due = True
            work.entry.at = now()
            journal.append(work.entry, work.position)
        if work.entry.ends_turn or journal.done % PAGE == 0:
            self._backup_due = True

    def _back_up(self, reply: Reply) -> None:
        backups = self.saves.backups(self.name)
        with suppress(OSError):
            backups.clear_draft()
        if self._backup_due:
            self._backup_due = False
            try:
                self.saves.make()
                backups.add(self._journal.storage.raw or b"", self._journal.position.round)
            except DiskTrouble as trouble:
                reply.warnings.append(f"The order is saved, but its backup is not. {trouble}")

    def _file_stamp(self) -> tuple[int, ...] | None:
        try:
            file = self._journal.storage.path.stat()
        except OSError:
            return None
        return file.st_mtime_ns, file.st_ctime_ns, file.st_size, file.st_ino
