"""A game's save: its setup, and every order with what it did. docs/saves.md gives the format."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json
from tinydb import TinyDB
from tinydb.table import Document

from hexfront_engine.rules.position import Position
from hexfront_engine.rules.setup import Setup
from hexfront_engine.storage import changes
from hexfront_engine.storage.entry import Entry
from hexfront_engine.storage.tinydb_file import Fields, TinyDBFile

PAGE = 50
"""Entries to a document. Each document starts with a whole position, so none is far to replay."""


def fields_of(position: Position) -> dict[str, Any]:
    return position.model_dump(mode="json", exclude_defaults=True)


class Journal:
    """Entries are numbered from 0. The first `done` are in force, and the rest can be redone."""

    setup: Setup
    position: Position

    def __init__(self, path: Path) -> None:
        self.storage = TinyDBFile(path, "game")

    @property
    def done(self) -> int:
        return int(self.storage.meta["done"])

    @property
    def total(self) -> int:
        pages = len(self.storage.tables["pages"])
        return (pages - 1) * PAGE + len(self._page(pages - 1)["entries"])

    def load(self) -> bool:
        if not self.storage.load():
            return False
        with self._understood():
            setup = Setup.model_validate_json(self.storage.meta["setup"])
            # The old one has its board laid out already.
            if setup.model_dump() != (self.setup.model_dump() if hasattr(self, "setup") else None):
                self.setup = setup
            self.position = self.position_after(self.done - 1)
        return True

    def snapshot(self) -> "Journal":
        """The journal as it is now. Cheap, since a write replaces tables and never edits them."""
        frozen = copy(self)
        frozen.storage = copy(self.storage)
        return frozen

    def return_to(self, snapshot: "Journal") -> None:
        self.storage = copy(snapshot.storage)
        self.setup, self.position = snapshot.setup, snapshot.position

    def entry(self, index: int) -> Entry:
        with self._understood():
            return Entry.model_validate_json(self.fingerprint(index))

    def fingerprint(self, index: int) -> str:
        """Tells this entry from any other that has had the same number."""
        return str(self._page(index // PAGE)["entries"][index % PAGE])

    def position_after(self, index: int) -> Position:
        with self._understood():
            page = self._page(index // PAGE)
            fields = from_json(page["start"])
            for text in page["entries"][: index % PAGE + 1]:
                changes.apply(from_json(text).get("changes", {}), fields)
            return Position.model_validate(fields)

    def has_undone_turn(self) -> bool:
        """Whether a new order would discard a whole turn, or more than the ending of one."""
        undone = [self.entry(index) for index in range(self.done, self.total)]
        return any(entry.ends_turn for entry in undone) and (
            len(undone) > 1 or self.entry(self.done - 1).starts_turn
        )

    def begin(self, setup: Setup, position: Position, entry: Entry) -> None:
        with self.storage.transaction() as db:
            db.table("meta").update({"setup": setup.model_dump_json(), "done": 1})
            self._write_page(db, 0, position, [], entry)
        self.setup, self.position = setup, position

    def append(self, entry: Entry, after: Position) -> None:
        """Write an entry after those in force, in place of any that were undone."""
        entry.changes = changes.between(fields_of(self.position), fields_of(after))
        page, place = divmod(self.done, PAGE)
        with self.storage.transaction() as db:
            self._cut(db, self.done)
            earlier = self._page(page)["entries"][:place] if place else []
            self._write_page(db, page, self.position, earlier, entry)
            db.table("meta").update({"done": self.done + 1})
        self.position = after

    def move_to(self, done: int) -> None:
        position = self.position_after(done - 1)
        with self.storage.transaction() as db:
            db.table("meta").update({"done": done})
        self.position = position

    def change_setup(self, setup: Setup) -> None:
        with self.storage.transaction() as db:
            db.table("meta").update({"setup": setup.model_dump_json()})
        self.setup = setup

    def copy_up_to(self, done: int) -> bytes:
        """A whole save that ends after this many entries."""
        tables = self.storage.read()
        last, place = divmod(done - 1, PAGE)
        tables["pages"] = {id: page for id, page in tables["pages"].items() if int(id) <= last + 1}
        tables["pages"][str(last + 1)]["entries"] = self._page(last)["entries"][: place + 1]
        tables["meta"]["1"]["done"] = done
        return TinyDBFile(self.storage.path, "game").serialised(tables)

    def _page(self, number: int) -> Fields:
        return self.storage.tables["pages"][str(number + 1)]

    def _cut(self, db: TinyDB, entries: int) -> None:
        """Remove the pages that hold none of the first so many entries."""
        surplus = range(-(-entries // PAGE) + 1, len(self.storage.tables["pages"]) + 1)
        if surplus:
            db.table("pages").remove(doc_ids=list(surplus))

    def _write_page(
        self, db: TinyDB, page: int, start: Position, earlier: list[str], entry: Entry
    ) -> None:
        fields: Fields = {"entries": [*earlier, entry.model_dump_json(exclude_defaults=True)]}
        if earlier:
            db.table("pages").update(fields, doc_ids=[page + 1])
        else:
            fields["start"] = to_json(fields_of(start)).decode()
            db.table("pages").insert(Document(fields, page + 1))

    @contextmanager
    def _understood(self) -> Iterator[None]:
        try:
            yield
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            self.storage.raw = None  # So that the next load does not take these bytes as good.
            raise self.storage.damage("its orders cannot be read") from error
