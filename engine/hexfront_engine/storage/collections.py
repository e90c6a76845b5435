"""Every player's collection, in one TinyDB file beside the saves."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import accumulate
from typing import Any

from tinydb import where

from hexfront_engine import limits
from hexfront_engine.collection.miniature import Miniature, first_designs, require_within_limit
from hexfront_engine.errors import Missing, Refused
from hexfront_engine.rules.player_names import player_name
from hexfront_engine.storage import list_edits
from hexfront_engine.storage.backups import Backups
from hexfront_engine.storage.saves_folder import COLLECTIONS, Saves
from hexfront_engine.storage.tinydb_file import Fields, TinyDBFile
from hexfront_engine.storage.version_folder import Version, Why
from hexfront_engine.text import count, folded, listed

ADDED_DESIGNS = "standard designs, added"
"""Kept like a player's collection. The comma keeps it from being any player's name."""


class Collections:
    def __init__(self, saves: Saves, *, for_a_seat: bool = False) -> None:
        """A seat's changes are held to a size, so that they cannot fill the host's disk."""
        self._saves, self._for_a_seat = saves, for_a_seat
        self._storage = TinyDBFile(saves.path(COLLECTIONS), "collections")
        self._backups = Backups(saves, COLLECTIONS)
        self.overwritten: Version | None = None
        """What the file held before an older or foreign copy was found in its place."""

    def of(self, player: str) -> tuple[Miniature, ...]:
        self._load()
        try:
            return tuple(map(_parsed, self._document(self._owner(player)).get("miniatures", ())))
        except ValueError as error:
            raise self._storage.damage("an entry cannot be read") from error

    def designs(self) -> tuple[Miniature, ...]:
        """The Standard Designs, of which any number may be fielded."""
        return *first_designs(), *self.of(ADDED_DESIGNS)

    def players(self) -> list[str]:
        self._load()
        return [doc["name"] for doc in self._documents() if doc["player"] != ADDED_DESIGNS]

    def owner(self, player: str) -> str:
        """Whose collection a player uses: their own, unless they share another's."""
        self._load()
        return self._owner(player)

    def change(self, player: str, edit: Callable[[list[Miniature]], list[Miniature]]) -> None:
        """Edit the collection as it is on the disk at this moment. It is one step for undo."""
        with self._locked():
            before = list(self.of(player))
            after = edit(list(before))
            require_within_limit(after)
            if player == ADDED_DESIGNS and any(entry.tons is None for entry in after):
                raise Refused("A Standard Design has tons, not points.")
            if after == before:
                return
            document = self._document(self._owner(player))
            old = document.get("miniatures", [])
            new = [entry.as_json() for entry in after]
            undo = list_edits.pushed(document.get("undo", []), list_edits.between(new, old))
            if self._for_a_seat:
                undo = _within_a_seats_room(old, new, undo)
            # Backups thin out, so what a paste replaces is kept apart: once in a run of pastes.
            is_large = len(set(old) - set(new)) > 1 and not self._for_a_seat
            is_first = is_large and not self._backups.folder.has_recent("rewritten")
            why: Why = "rewritten" if is_first else "backup"
            self._write(self._owner(player), why, miniatures=new, undo=undo, redo=[])

    def undo(self, player: str) -> str:
        """Take back the latest change to a player's collection, and say what that did."""
        return f"Undone: {self._step(player, 'undo', 'redo')}"

    def redo(self, player: str) -> str:
        return f"Redone: {self._step(player, 'redo', 'undo')}"

    def _step(self, player: str, verb: str, opposite: str) -> str:
        with self._locked():
            owner = self._owner(player)
            document = self._document(owner)
            if not document.get(verb):
                raise Refused(f"There is nothing to {verb} in this collection.")
            *earlier, edit = document[verb]
            old = document["miniatures"]
            new = list_edits.applied(edit, old)
            back = list_edits.pushed(document[opposite], list_edits.between(new, old))
            self._write(owner, "backup", miniatures=new, **{verb: earlier, opposite: back})
        return _difference(old, new)

    def share(self, player: str, owner: str) -> None:
        """Have a player use another's collection or, naming themself, their own again."""
        with self._locked():
            own = folded(player) == folded(owner)
            source = "" if own else self._owner(player_name(owner))
            if not own and not self._document(owner):
                raise Refused(f"{owner} has no collection to share.")
            if not own and folded(source) == folded(player):
                raise Refused(f"{owner} already uses {player}'s collection.")
            self._write(player, "backup", uses=source)

    def _load(self, *, to_write: bool = False) -> None:
        try:
            kept = self._backups.catch_up(self._storage, only_reading=not to_write)
            self.overwritten = kept or self.overwritten
        except Missing:
            # Its versions may have gone with it, so that this is the only copy.
            if self._storage.raw and not self._saves.has_vanished(COLLECTIONS):
                self._backups.spare_if_latest(self._storage, [])
            if self._saves.has_vanished(COLLECTIONS):
                raise Missing(
                    f"{self._storage.path} has vanished. "
                    f"'hexfront recover {COLLECTIONS}' brings it back."
                ) from None
            self._storage.forget()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        self._saves.make()
        with self._saves.locked(COLLECTIONS):
            self._load(to_write=True)
            yield

    def _write(self, player: str, before_as: Why, **fields: object) -> None:
        name = player if player == ADDED_DESIGNS else player_name(player)
        document = {"player": folded(name), "name": name, **fields}
        with self._backups.writing(self._storage, before_as), self._storage.transaction() as db:
            db.table("collections").upsert(document, where("player") == folded(name))

    def _documents(self) -> list[Fields]:
        return list(self._storage.tables.get("collections", {}).values())

    def _document(self, player: str) -> Fields:
        return next((doc for doc in self._documents() if doc["player"] == folded(player)), {})

    def _owner(self, player: str) -> str:
        while source := self._document(player).get("uses"):
            player = source
        return str(self._document(player).get("name", player))


def overview(file: TinyDBFile) -> str:
    """How many entries each player has in a file of collections."""
    sizes = [
        f"{count(len(doc['miniatures']), 'entry', 'entries')} for "
        + ("the Standard Designs" if doc["player"] == ADDED_DESIGNS else doc["name"])
        for doc in file.tables.get("collections", {}).values()
        if doc.get("miniatures")
    ]
    return f"{listed(sizes) or 'no entries'}."


def _within_a_seats_room(old: list[str], new: list[str], undo: list[Any]) -> list[Any]:
    """Refuse a collection that has grown too large, and return the latest edits that fit."""
    most = limits.SEAT_COLLECTION_BYTES
    if sum(map(len, new)) > max(most, sum(map(len, old))):
        raise Refused(f"A seat can keep {most:,} bytes of miniatures. The host can import more.")
    sizes = accumulate(len(json.dumps(edit)) for edit in reversed(undo))
    return undo[-max(1, sum(size <= most for size in sizes)) :]


def _difference(old: list[str], new: list[str]) -> str:
    gone, come = set(old) - set(new), set(new) - set(old)
    names = {_parsed(text).name for text in gone | come}
    if not 0 < len(names) <= 3:
        return f"the collection has {count(len(new), 'entry', 'entries')} again."
    if gone and come:
        return f"changed {listed(sorted(names))}."
    return f"{'removed' if gone else 'added'} {listed(sorted(names))}."


# By the entry, so that each edit of a large collection shares all the others with the one before.
@lru_cache(maxsize=2 * limits.IMPORT_ROWS)
def _parsed(entry: str) -> Miniature:
    return Miniature.model_validate_json(entry)
