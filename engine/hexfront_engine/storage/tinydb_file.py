"""A TinyDB storage that survives crashes, notices damage and knows which files it came from."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import from_json
from tinydb import Storage, TinyDB
from tinydb.middlewares import CachingMiddleware

from hexfront_engine import limits
from hexfront_engine.errors import Damaged, Refused, TooNew
from hexfront_engine.storage import disk, migrations
from hexfront_engine.storage.digests import digest
from hexfront_engine.storage.meta import FORMAT, Holds, Meta
from hexfront_engine.storage.recover_command import recover_command

ANCESTORS = 64
"""How many of its predecessors a file names."""

Fields = dict[str, Any]
Tables = dict[str, dict[str, Fields]]

UNREADABLE = (LookupError, TypeError, ValueError, AttributeError)
"""What looking into JSON of the wrong shape raises."""


class _Written(NamedTuple):
    fields: Fields
    checksum: int
    raw: bytes | None = None


class TinyDBFile(Storage):
    """TinyDB's own JSON layout, replaced atomically, with a format version and a checksum.

    Only documents that changed are serialised again. To keep that true, give a document a new
    list or dict instead of changing the one it has. A shallow copy is then a snapshot.
    """

    def __init__(self, path: Path, holds: Holds) -> None:
        self.path, self.holds = path, holds
        self.raw: bytes | None = None
        self.tables: Tables = {}
        self.meta = Meta(holds=holds)
        self._documents: dict[tuple[str, str], _Written] = {}

    @property
    def revision(self) -> int:
        return self.meta.revision

    @property
    def mark(self) -> str:
        """The checksum in hex, which tells this write from any other."""
        return f"{self.meta.checksum:08x}"

    @property
    def ancestors(self) -> list[str]:
        """The marks of the latest writes that led here, this one last."""
        return [*self.meta.trail.split(), self.mark] if self.tables else []

    @property
    def is_outdated(self) -> bool:
        """Whether the bytes on the disk are still in an earlier format."""
        return self.meta.format < FORMAT

    @property
    def content_key(self) -> str:
        """A key shared by files of one game that stand at the same point, by whatever route."""
        sums = sorted(
            (id, self._document(name, id, fields).checksum)
            for name in ("pages", "collections")
            for id, fields in self.tables.get(name, {}).items()
        )
        setup = self.tables.get("setup", {}).get("1", {})
        names = setup.get("names"), setup.get("renames")
        return digest(repr((self.meta.id, sums, self.meta.done, names)))

    def load(self) -> bool:
        """Catch up with the file, and say whether it had changed."""
        raw = self._bytes()
        while raw != self.raw:
            try:
                (self.tables, self.meta), self.raw = self._verified(raw), raw
                return True
            except Damaged:
                # A network mount can cut a file that was just replaced to the old one's size.
                first_reading, raw = raw, self._bytes()
                if raw == first_reading:
                    raise
        return False

    def forget(self) -> None:
        self.raw, self.tables, self.meta = None, {}, Meta(holds=self.holds)

    @contextmanager
    def transaction(self) -> Iterator[TinyDB]:
        """A database whose changes are written together or not at all. Hold the lock."""
        # A fresh TinyDB each time, since its tables cache ids and queries.
        changes = CachingMiddleware(lambda: self)  # type: ignore[no-untyped-call]
        yield TinyDB(storage=changes)
        changes.flush()  # type: ignore[no-untyped-call]

    def read(self) -> Tables:
        tables = self.tables or {"meta": {"1": self.meta.as_document()}}
        return {
            name: {id: dict(doc) for id, doc in table.items()} for name, table in tables.items()
        }

    def write(self, data: Tables) -> None:
        raw = self.serialised(data)
        if len(raw) > limits.SAVE_BYTES:
            raise Refused(
                f"{self.path.name} would grow past {limits.SAVE_BYTES:,} bytes, "
                "the most that it may hold, so nothing was changed."
            )
        with disk.explained("save", self.path):
            disk.write_durably(self.path, raw, previous=self.raw)
        self.tables, self.raw, self.meta = data, raw, Meta.model_validate(data["meta"]["1"])

    def serialised(self, tables: Tables) -> bytes:
        """Serialise tables as this file's next revision, updating their meta document."""
        meta = tables["meta"]["1"]
        meta["format"] = FORMAT
        meta["revision"] = self.revision + 1
        meta["trail"] = " ".join(self.ancestors[-ANCESTORS:])
        meta["checksum"] = self._checksum(tables)
        parts: list[bytes] = []
        for name, table in tables.items():
            parts.append(b'%s"%s":{' % (b"},\n" if parts else b"{", name.encode()))
            for place, (id, fields) in enumerate(table.items()):
                written = self._documents[name, id]  # The checksum has just renewed it.
                # ASCII, because plain TinyDB reads in the locale's encoding.
                raw = written.raw or json.dumps(fields, separators=(",", ":")).encode()
                self._documents[name, id] = written._replace(raw=raw)
                parts += [b'%s\n"%s":' % (b"," if place else b"", id.encode()), raw]
        return b"".join([*parts, b"}}\n"])

    def damage(self, how: str) -> Damaged:
        return Damaged(
            f"{self.path.name} is damaged: {how}. It was left untouched. "
            f"To bring back its newest good copy, run: {recover_command(self.path.stem)}"
        )

    def _bytes(self) -> bytes:
        with disk.explained("read", self.path), disk.opened(self.path) as file:
            if file.seek(0, 2) > limits.SAVE_BYTES:
                raise self.damage(f"it is larger than {limits.SAVE_BYTES:,} bytes")
            file.seek(0)
            return file.read()

    def _verified(self, raw: bytes) -> tuple[Tables, Meta]:
        if not raw.strip(b"\0 \r\n"):
            raise self.damage("it holds only zeros" if raw.strip() else "it is empty")
        try:
            tables: Tables = from_json(raw)
        except ValueError as error:
            raise self.damage(f"it is cut short or is not JSON ({error})") from error
        try:
            (meta,) = tables["meta"].values()
            if type(meta["format"]) is int and meta["format"] > FORMAT:
                raise TooNew(
                    f"{self.path.name} is in format {meta['format']}, and this Hexfront reads up "
                    f"to format {FORMAT}. It was left untouched. Upgrade Hexfront to open it."
                )
            if type(meta["checksum"]) is not int or meta["checksum"] != self._checksum(tables):
                raise self.damage("it was changed by something other than Hexfront")
            if meta["holds"] != self.holds:
                wanted = "a game" if self.holds == "game" else self.holds
                raise self.damage(f"it does not hold {wanted}")
            tables = migrations.upgraded(tables)
            return tables, Meta.model_validate(tables["meta"]["1"])
        except UNREADABLE as error:
            raise self.damage("it is not laid out as Hexfront writes its files") from error

    def _checksum(self, tables: Tables) -> int:
        """Checksum the content and not the bytes, so that reformatting the JSON does no harm."""
        sums = (
            f"{name} {id} {self._document(name, id, fields).checksum}"
            for name, table in tables.items()
            for id, fields in table.items()
        )
        return zlib.crc32(" ".join(sorted(sums)).encode())

    def _document(self, table: str, id: str, fields: Fields) -> _Written:
        written = self._documents.get((table, id))
        # Comparing saves time only on large documents, and it takes 1.0 or true for 1.
        if written is None or table not in ("pages", "collections") or written.fields != fields:
            keys = sorted(key for key in fields if (table, key) != ("meta", "checksum"))
            values = (_as_lines(key, fields[key]) for key in keys)
            written = _Written(dict(fields), zlib.crc32("\0".join(values).encode()))
            self._documents[table, id] = written
        return written


def loaded(path: Path, holds: Holds) -> TinyDBFile:
    file = TinyDBFile(path, holds)
    file.load()
    return file


def _as_lines(key: str, value: object) -> str:
    if isinstance(value, str):
        return f"{key}:{value}"
    if isinstance(value, list):
        with suppress(TypeError):  # The long lists are all of strings, which need no encoding.
            return "\n".join([f"{key}[]", *value])
    return f"{key}={json.dumps(value, sort_keys=True)}"
