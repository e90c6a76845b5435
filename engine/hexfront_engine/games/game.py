"""The one writer. An order goes: lock, catch up with the file, seat, rules, write."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from hexfront_engine.errors import HexfrontError, Missing, Refused, Stale
from hexfront_engine.games.notice import Notice
from hexfront_engine.games.order_processor import AnyOrder, Append, OrderProcessor, Reply
from hexfront_engine.games.seat_quota import SeatQuota
from hexfront_engine.games.staleness import ClientVersion, client_version
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders.parser import find_player
from hexfront_engine.seats import visibility
from hexfront_engine.seats.viewer import TABLE, Viewer
from hexfront_engine.storage import undone_play
from hexfront_engine.storage.backups import Backups
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.digests import digest
from hexfront_engine.storage.journal import Journal
from hexfront_engine.storage.meta import Kept
from hexfront_engine.storage.saves_folder import Saves
from hexfront_engine.storage.tinydb_file import Fields, loaded
from hexfront_engine.storage.version_folder import Version
from hexfront_engine.views.guidance.just_played import where_play_stood
from hexfront_engine.views.history.history import History
from hexfront_engine.views.history.undo import UndoStep
from hexfront_engine.wall_clock import now

_RECEIPTS = 20
"""How many of its latest order ids are remembered for each seat."""


class Game:
    """A saved game, as one viewer sees and plays it."""

    def __init__(self, saves: Saves, name: str, viewer: Viewer = TABLE) -> None:
        self.saves, self.name = saves, saves.find(name)
        self.collections = Collections(saves)
        self.notice: Notice | None = None
        """The latest news of play that was displaced or played over."""
        self.on_notice: Callable[[Notice], object] = lambda notice: None
        self._backups = Backups(saves, self.name)
        self._journal = Journal(saves.path(self.name))
        self._stamp = self._file_stamp()
        overwritten = self._backups.catch_up(self._journal.storage, only_reading=True)
        self._journal.parse()
        self._joined_as: str | None = None
        """The name with which the viewer joined, if they came late."""
        self.sit(viewer)
        self._tell_of_overwritten(overwritten)

    def sit(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._joined_as = self._journal.joined_as(viewer.seat) or self._joined_as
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
    def seen(self) -> ClientVersion:
        """What this viewer has seen, which `give` uses to refuse a stale order."""
        return client_version(self.history)

    def has_moved_on(self) -> bool:
        """Whether the file looks changed. It costs one `stat`, so it can be asked often."""
        return self._file_stamp() != self._stamp

    def catch_up(self) -> None:
        """Take in what others have written. If this fails, the game stays as it was."""
        self._stamp = self._file_stamp()
        held, journal = self._journal, self._journal.snapshot()
        try:
            overwritten = self._backups.catch_up(journal.storage, held.storage)
        except Missing:
            # Its versions may have gone with it, so that this is the only copy.
            if self.name not in self.saves.gone() and not self._was_renamed():
                self._backups.spare_if_latest(held.storage, [])
            self.saves.require_not_lost(self.name)
            raise
        journal.parse()
        if not journal.is_same_game(held):
            said = f"'{self.name}' was replaced by another game. Open it again to play."
            raise Missing(f"{said} What was played here is kept among its versions.")
        if journal.joined_as(self.viewer.seat) not in (None, self._joined_as):
            raise Missing("Your joining was undone, and another player now has this seat.")
        if journal.storage.raw is not held.storage.raw:
            self._move_on(journal, quietly=overwritten is not None)
        self._tell_of_overwritten(overwritten)

    def give(
        self,
        order: AnyOrder,
        seen: ClientVersion | None = None,
        viewer: Viewer | None = None,
        order_id: str | None = None,
    ) -> Reply:
        """Carry out an order, this viewer's or another's, and return once it is on the disk.

        An order that comes again with the same `order_id` is not carried out twice.
        """
        seat = (viewer or self.viewer).seat
        with self.saves.locked(self.name):
            self.catch_up()
            meta: Fields = {}
            if order_id is not None:
                receipts = self._journal.meta.receipts
                own = receipts.get(str(seat), [])
                if digest(ascii(order_id)) in own:
                    return Reply(["That order was already given."], [], logged=False)
                own = [*own, digest(ascii(order_id))][-_RECEIPTS:]
                meta["receipts"] = receipts | {str(seat): own}
            work, reply = self._processor(viewer).work_out(order, seen, Random())
            if isinstance(work, UndoStep):
                self._step(work, seat, meta)
            else:
                self._append(work, seat, meta)
        return self._with_warnings(reply)

    def go_back(self, history: History, point: int) -> Reply:
        """Undo everything after a point of history. It is kept as a version, and can be redone."""
        if not self.viewer.is_table:
            raise Refused("Only the table can go back in the game.")
        with self.saves.locked(self.name):
            self.catch_up()
            journal = self._journal
            if point >= journal.done or (
                journal.fingerprint(point) != history.journal.fingerprint(point)
            ):
                raise Stale("That point has been undone meanwhile, so nothing was changed.")
            if point == journal.done - 1:
                raise Refused("The game is at that point already.")
            meta = self._keep_undone(point + 1, journal.done)
            self._write(lambda journal: journal.move_to(point + 1, **meta))
        stood = where_play_stood(self._journal, point)
        return self._with_warnings(Reply([f"Went back to {stood}"], [], logged=False))

    def preview(
        self, order: AnyOrder, seen: ClientVersion | None = None, viewer: Viewer | None = None
    ) -> Reply:
        """What an order would say. Refuses as `give` would."""
        return self._processor(viewer).preview(order, seen)

    def _was_renamed(self) -> bool:
        for name in self.saves.names():
            with suppress(HexfrontError):
                if self._journal.is_same_game(Journal.of(loaded(self.saves.path(name), "game"))):
                    return True
        return False

    def _processor(self, viewer: Viewer | None) -> OrderProcessor:
        history = self.history if viewer is None else self.history_for(viewer)
        return OrderProcessor(history, self.collections)

    def _step(self, step: UndoStep, seat: int | None, meta: Fields) -> None:
        journal = self._journal
        if seat is not None and step.done < journal.done:
            allowance = SeatQuota.of(journal.meta, seat)
            allowance.require_room("undo")
            if step.staying:
                # The entries are written anew, so the old ones are kept as any that leave a save.
                start = step.done - len(step.staying)
                self._keep_undone(start, journal.total)
                allowance = allowance.after_playing_over(sum(map(len, journal.texts(start))))
                meta |= allowance.as_meta(journal.meta, seat)
                self._write(lambda journal: journal.undo_past(step.staying, **meta))
                return
        self._write(lambda journal: journal.move_to(step.done, **meta))

    def _append(self, work: Append, seat: int | None, meta: Fields) -> None:
        journal, entry = self._journal, work.entry
        entry.at = now()
        text = journal.as_stored(entry, work.position)
        if seat is not None:
            meta |= self._charge(seat, work, text)
        if entry.rolls:
            meta["rolls"] = journal.meta.rolls + entry.rolls
        if entry.is_note:
            self._write(lambda journal: journal.insert_note(text, **meta))
            return
        if journal.done < journal.total:
            meta |= self._keep_undone(journal.done, journal.total, instead=text)
        self._write(lambda journal: journal.append(text, work.position, **meta))

    def _charge(self, seat: int, work: Append, text: str) -> Fields:
        journal, size = self._journal, len(ascii(text))
        allowance = SeatQuota.of(journal.meta, seat)
        if work.entry.is_note:
            allowance = allowance.after_note(size)
        else:
            allowance = allowance.after_order(journal.position.round, size)
            # What the table undid is not the seat's doing.
            if journal.done < journal.total and journal.entry(journal.done).by == seat:
                allowance = allowance.after_playing_over(len(journal.fingerprint(journal.done)))
        return allowance.as_meta(journal.meta, seat)

    def _keep_undone(self, start: int, end: int, instead: str = "") -> Fields:
        """Keep these entries as a version. Returns the meta field that tells other terminals."""
        journal = self._journal
        stood = where_play_stood(journal, end - 1)
        after, entries = journal.fingerprint(start - 1), journal.texts(start)[: end - start]
        self.saves.make()
        version = undone_play.keep(self._backups.folder, after, entries, stood, instead)
        return {"kept": Kept("undone", version.number, journal.meta.revision)} if version else {}

    def _write(self, write: Callable[[Journal], None]) -> None:
        journal = self._journal.snapshot()
        with self._backups.writing(journal.storage, "backup" if self._is_backup_due() else None):
            write(journal)
        # Where locks fail, the file may be another's already. The next look will tell.
        self._stamp = ()
        self._move_on(journal)

    def _is_backup_due(self) -> bool:
        """Whether to back up before a write: at the start of a turn, or if no backup is recent."""
        journal = self._journal
        if journal.done < journal.total:  # What is played over is kept without copying the game.
            return False
        latest = journal.entry(journal.done - 1)
        if latest.starts_turn and not (latest.fight and journal.setup.has_tables):
            return True
        return not self._backups.folder.has_recent("backup")

    def _move_on(self, journal: Journal, *, quietly: bool = False) -> None:
        kept = journal.meta.kept
        is_news = kept != self._journal.meta.kept
        self._journal = journal
        self.sit(self.viewer)
        if kept and is_news and not quietly:
            why, number, _ = kept
            # A save that was copied from another machine speaks of the versions there.
            if why == "recovered" or self._backups.folder.has(number, why):
                self._tell(Notice(self.name, why, number, bool(visibility.secrets(self.state))))

    def _tell_of_overwritten(self, version: Version | None) -> None:
        if version:
            self._tell(Notice(self.name, "overwritten", version.number))

    def _tell(self, notice: Notice) -> None:
        self.notice = notice
        self.on_notice(notice)

    def _with_warnings(self, reply: Reply) -> Reply:
        if trouble := self._backups.backup_trouble:
            reply.warnings.append(f"The order is saved, but its backup is not. {trouble}")
        return reply

    def _file_stamp(self) -> tuple[int, ...] | None:
        try:
            file = self._journal.storage.path.stat()
        except OSError:
            return None
        return file.st_mtime_ns, file.st_ctime_ns, file.st_size, file.st_ino
