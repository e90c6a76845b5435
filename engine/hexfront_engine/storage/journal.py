"""A game's save: its setup, and every order with what it did: see docs/development/format.md."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import lru_cache
from pathlib import Path
from typing import Any

from tinydb import TinyDB
from tinydb.table import Document

from hexfront_engine.rules.position import Position
from hexfront_engine.rules.setup import Setup
from hexfront_engine.storage import changes, disk, pages
from hexfront_engine.storage.digests import digest
from hexfront_engine.storage.entry import Entry
from hexfront_engine.storage.meta import Meta
from hexfront_engine.storage.tinydb_file import UNREADABLE, Fields, Tables, TinyDBFile
from hexfront_engine.text import folded


def fields_of(position: Position) -> dict[str, Any]:
    return position.model_dump(mode="json", exclude_defaults=True)


def _random_id() -> str:
    return os.urandom(8).hex()


class Journal:
    """Entries are numbered from 0. The first `done` are in force, and the rest can be redone.

    Each method that writes takes `meta`: more fields for the meta document, in the same write.
    """

    setup: Setup
    position: Position

    def __init__(self, path: Path) -> None:
        self.storage = TinyDBFile(path, "game")
        self._parsed: Tables = {}

    @classmethod
    def of(cls, file: TinyDBFile) -> "Journal":
        journal = cls(file.path)
        journal.storage = file
        journal.parse()
        return journal

    @property
    def meta(self) -> Meta:
        return self.storage.meta

    @property
    def id(self) -> str:
        return self.meta.id

    @property
    def done(self) -> int:
        return self.meta.done

    @property
    def total(self) -> int:
        return pages.total(self._pages)

    def occupant(self, seat: int) -> str | None:
        """Return a token that changes with a rename, an undone join or a recovered version."""
        names = self.setup.in_force(self.position).names
        return self.meta.seats[names[seat]] if seat < len(names) else None

    def joined_as(self, seat: int | None) -> str | None:
        """The name with which a newcomer took this seat. A rename does not change it."""
        newcomers = dict(enumerate(self.position.newcomers, start=len(self.setup.names)))
        return newcomers[seat].name if seat is not None and seat in newcomers else None

    def is_same_game(self, other: "Journal") -> bool:
        if self.id and other.id:
            return self.id == other.id
        return self.fingerprint(0) == other.fingerprint(0)

    def parse(self) -> None:
        """Catch up with the storage."""
        tables = self.storage.tables
        if tables is self._parsed:
            return
        with self._understood():
            # The old setup has its board laid out already.
            if tables["setup"] != self._parsed.get("setup"):
                self.setup = Setup.model_validate(tables["setup"]["1"])
            self.position = Position.model_validate(tables["position"]["1"])
            self.fingerprint(self.done - 1)
        self._parsed = tables

    def snapshot(self) -> "Journal":
        """The journal as it is now. Cheap, since a write replaces tables and never edits them."""
        frozen = copy(self)
        frozen.storage = copy(self.storage)
        return frozen

    def entry(self, index: int) -> Entry:
        with self._understood():
            return _parsed(self.fingerprint(index))

    def fingerprint(self, index: int) -> str:
        """The entry as it is stored, which tells it from any other that has had the same number."""
        return pages.text(self._pages, index)

    def texts(self, start: int = 0) -> list[str]:
        """The entries from this one on, undone ones included, as they are stored."""
        return pages.texts(self._pages, start)

    def position_after(self, index: int) -> Position:
        with self._understood():
            return Position.model_validate(pages.fields_after(self._pages, index))

    def positions_after(self, indexes: Iterable[int]) -> list[Position]:
        """Return the positions after many entries, given in rising order, from one replay."""
        with self._understood():
            return [Position.model_validate(each) for each in pages.replay(self._pages, indexes)]

    def notes(self) -> Iterator[int]:
        """The numbers of the notes in force, latest first."""
        return (number for number in reversed(self._notes()) if number < self.done)

    def as_stored(self, entry: Entry, after: Position, before: Position | None = None) -> str:
        """Return the text of an entry that is to follow `before`, or the entries in force."""
        entry.changes = changes.between(fields_of(before or self.position), fields_of(after))
        return entry.model_dump_json(exclude_defaults=True)

    def begin(self, setup: Setup, position: Position, entry: Entry) -> None:
        first = pages.first(fields_of(position), entry.model_dump_json(exclude_defaults=True))
        self._write(setup, position, first, [], {"done": 1})

    def append(self, text: str, after: Position, **meta: Any) -> None:
        """Write an entry after those in force, in place of any that were undone."""
        notes = [number for number in self._notes() if number < self.done]
        written = pages.continued(self._pages, self.done, [text])
        self._write(self.setup, after, written, notes, meta | {"done": self.done + 1})

    def insert_note(self, text: str, **meta: Any) -> None:
        """Insert a note after the entries in force. What was undone can still be redone."""
        done = self.done
        moved = (number if number < done else number + 1 for number in self._notes())
        written = pages.continued(self._pages, done, [text, *self.texts(done)])
        notes = sorted([*moved, done])
        self._write(self.setup, self.position, written, notes, meta | {"done": done + 1})

    def move_to(self, done: int, **meta: Any) -> None:
        position = self.position_after(done - 1)
        self._write(self.setup, position, self._pages, self._notes(), meta | {"done": done})

    def undo_past(self, staying: Sequence[tuple[Entry, Position]], **meta: Any) -> None:
        """Undo the entry before the latest few, which stay. It moves behind them, to be redone."""
        start = self.done - len(staying) - 1
        before, texts = self.position_after(start - 1), []
        for entry, after in (*staying, (self.entry(start), self.position)):
            # Undone play names the entry that it followed, and a moved one must not pass for that.
            texts.append(
                self.as_stored(entry.model_copy(update={"id": _random_id()}), after, before)
            )
            before = after
        written = pages.continued(self._pages, start, [*texts, *self.texts(self.done)])
        notes = _notes_among(pages.texts(written))
        self._write(self.setup, staying[-1][1], written, notes, meta | {"done": self.done - 1})

    def change_setup(self, setup: Setup) -> None:
        self._write(setup, self.position, self._pages, self._notes(), {})

    def become(self, game: "Journal", entries: pages.Pages, done: int, **meta: Any) -> None:
        """Replace this journal with a game's setup and these entries. Every seat changes hands."""
        with self._understood():
            position = Position.model_validate(pages.fields_after(entries, done - 1))
            notes = _notes_among(pages.texts(entries))
        self._write(game.setup, position, entries, notes, meta | {"done": done, "seats": {}})

    @property
    def _pages(self) -> pages.Pages:
        return self.storage.tables["pages"]

    def _notes(self) -> list[int]:
        return list(self.storage.tables["notes"]["1"]["entries"])

    def _write(
        self,
        setup: Setup,
        position: Position,
        entries: pages.Pages,
        notes: list[int],
        changed_meta: Fields,
    ) -> None:
        stored = self.storage.tables.get("pages", {})
        with self.storage.transaction() as db:
            meta = self.meta.model_copy(update=changed_meta)
            names = setup.in_force(position).names
            meta.seats = {name: meta.seats.get(name) or _random_id() for name in names}
            if not meta.id and meta.id_seed:  # Its branches differ from it only by their names.
                meta.id = digest(ascii((folded(disk.real(self.storage.path).stem), meta.id_seed)))
            meta.id, meta.id_seed = meta.id or _random_id(), ""
            _set_document(db, "meta", meta.as_document())
            _set_document(db, "setup", setup.model_dump(mode="json"))
            _set_document(db, "position", position.model_dump(mode="json"))
            _set_document(db, "notes", {"entries": notes})
            changed = [id for id, page in entries.items() if stored.get(id) != page]
            if outdated := [int(id) for id in stored if id in changed or id not in entries]:
                db.table("pages").remove(doc_ids=outdated)
            if changed:
                db.table("pages").insert_multiple(Document(entries[id], int(id)) for id in changed)
        self.setup, self.position, self._parsed = setup, position, self.storage.tables

    @contextmanager
    def _understood(self) -> Iterator[None]:
        try:
            yield
        except UNREADABLE as error:
            raise self.storage.damage("its orders cannot be read") from error


def _set_document(db: TinyDB, table: str, fields: Fields) -> None:
    """Make this a table's only document."""
    db.table(table).truncate()
    db.table(table).insert(Document(fields, 1))


def _notes_among(texts: list[str]) -> list[int]:
    return [number for number, text in enumerate(texts) if _parsed(text).is_note]


@lru_cache(maxsize=20_000)
def _parsed(text: str) -> Entry:
    """Parse an entry. The result is cached and shared, so copy it before changing it."""
    return Entry.model_validate_json(text)
