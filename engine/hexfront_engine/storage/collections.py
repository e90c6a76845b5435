"""Every player's collection, in one TinyDB file beside the saves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache

from pydantic import ValidationError
from tinydb import where
from tinydb.table import Table

from hexfront_engine import limits
from hexfront_engine.collection.miniature import Miniature, first_designs
from hexfront_engine.errors import DiskTrouble, Missing, Refused
from hexfront_engine.rules.setup import player_name
from hexfront_engine.storage.saves_folder import COLLECTIONS, Saves
from hexfront_engine.storage.tinydb_file import Fields, TinyDBFile
from hexfront_engine.text import folded

ADDED_DESIGNS = "standard designs, added"
"""Kept like a player's collection. The comma keeps it from being any player's name."""


class Collections:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self._storage = TinyDBFile(saves.path(COLLECTIONS), "collections")

    def of(self, player: str) -> tuple[Miniature, ...]:
        self._load()
        try:
            return _parsed(tuple(self._document(self._owner(player)).get("miniatures", ())))
        except ValidationError as error:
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
        """Edit the collection as it is on the disk at this moment."""
        with self._writing() as table:
            before = list(self.of(player))
            after = edit(list(before))
            if len(after) > limits.IMPORT_ROWS:
                raise Refused(f"A collection holds at most {limits.IMPORT_ROWS:,} entries.")
            if player == ADDED_DESIGNS and any(entry.tons is None for entry in after):
                raise Refused("A Standard Design has tons, not points.")
            if after != before:
                entries = [entry.model_dump_json(exclude_defaults=True) for entry in after]
                _upsert(table, self._owner(player), miniatures=entries)

    def share(self, player: str, owner: str) -> None:
        """Have a player use another's collection or, naming themself, their own again."""
        with self._writing() as table:
            own = folded(player) == folded(owner)
            source = "" if own else self._owner(player_name(owner))
            if not own and not self._document(owner):
                raise Refused(f"{owner} has no collection to share.")
            if not own and folded(source) == folded(player):
                raise Refused(f"{owner} already uses {player}'s collection.")
            _upsert(table, player, uses=source)

    def _load(self) -> None:
        try:
            self._storage.load()
        except Missing:
            if self._saves.backups(COLLECTIONS).newest_first():
                raise Missing(
                    f"{self._storage.path} has vanished. "
                    f"'hexfront recover {COLLECTIONS}' brings it back."
                ) from None
            self._storage.forget()

    @contextmanager
    def _writing(self) -> Iterator[Table]:
        self._saves.make()
        with self._saves.locked():
            self._load()
            before = self._storage.raw
            with self._storage.transaction() as db:
                yield db.table("collections")
            if self._storage.raw and self._storage.raw != before:
                # The change itself is safe, and the next one tries the backup again.
                with suppress(DiskTrouble):
                    self._saves.backups(COLLECTIONS).add(self._storage.raw)

    def _documents(self) -> list[Fields]:
        return list(self._storage.tables.get("collections", {}).values())

    def _document(self, player: str) -> Fields:
        return next((doc for doc in self._documents() if doc["player"] == folded(player)), {})

    def _owner(self, player: str) -> str:
        while source := self._document(player).get("uses"):
            player = source
        return str(self._document(player).get("name", player))


def _upsert(table: Table, player: str, **fields: object) -> None:
    name = player if player == ADDED_DESIGNS else player_name(player)
    table.upsert({"player": folded(name), "name": name, **fields}, where("player") == folded(name))


@lru_cache(maxsize=limits.MAX_PLAYERS + 1)
def _parsed(entries: tuple[str, ...]) -> tuple[Miniature, ...]:
    return tuple(map(Miniature.model_validate_json, entries))
