"""A TinyDB storage that survives crashes and notices damage."""

import shlex
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic_core import from_json, to_json
from tinydb import Storage, TinyDB
from tinydb.middlewares import CachingMiddleware

from hexfront_engine import limits
from hexfront_engine.errors import Damaged, TooNew
from hexfront_engine.storage import disk

FORMAT = 1

Holds = Literal["game", "collections"]
Fields = dict[str, Any]
"""A document. Each value is a number, a string or a list of strings."""
Tables = dict[str, dict[str, Fields]]


class _Written(NamedTuple):
    fields: Fields
    checksum: int
    raw: bytes | None = None


class TinyDBFile(Storage):
    """TinyDB's own JSON layout, replaced atomically, with a format version and a checksum.

    Only documents that changed are serialised again. To keep that true, give a document a new
    list instead of changing the one it has.
    """

    def __init__(self, path: Path, holds: Holds) -> None:
        self.path, self.holds = path, holds
        self.raw: bytes | None = None
        self.tables: Tables = {}
        self._documents: dict[tuple[str, str], _Written] = {}

    @property
    def meta(self) -> Fields:
        return self.tables["meta"]["1"]

    def load(self) -> bool:
        """Catch up with the file, and say whether it had changed."""
        with disk.explained("read", self.path), self.path.open("rb") as file:
            if file.seek(0, 2) > limits.SAVE_BYTES:
                raise self.damage(f"it is larger than {limits.SAVE_BYTES:,} bytes")
            file.seek(0)
            raw = file.read()
        if raw == self.raw:
            return False
        self.tables, self.raw = self._verified(raw), raw
        return True

    def forget(self) -> None:
        self.raw, self.tables = None, {}

    @contextmanager
    def transaction(self) -> Iterator[TinyDB]:
        """A database whose changes are written together or not at all. Hold the lock."""
        # A fresh TinyDB each time, since its tables cache ids and queries.
        changes = CachingMiddleware(lambda: self)  # type: ignore[no-untyped-call]
        yield TinyDB(storage=changes)
        changes.flush()  # type: ignore[no-untyped-call]

    def read(self) -> Tables:
        tables = self.tables or {"meta": {"1": {"format": FORMAT, "holds": self.holds}}}
        return {
            name: {id: dict(doc) for id, doc in table.items()} for name, table in tables.items()
        }

    def write(self, data: Tables) -> None:
        raw = self.serialised(data)
        with disk.explained("save", self.path):
            disk.write_durably(self.path, raw, previous=self.raw)
        self.tables, self.raw = data, raw

    def serialised(self, tables: Tables) -> bytes:
        tables["meta"]["1"]["checksum"] = self._checksum(tables)
        parts: list[bytes] = []
        for name, table in tables.items():
            parts.append(b'%s"%s":{' % (b"},\n" if parts else b"{", name.encode()))
            for place, (id, fields) in enumerate(table.items()):
                written = self._document(name, id, fields)
                # ASCII, because plain TinyDB reads in the locale's encoding.
                raw = written.raw or to_json(fields, ensure_ascii=True)
                self._documents[name, id] = written._replace(raw=raw)
                parts += [b'%s\n"%s":' % (b"," if place else b"", id.encode()), raw]
        return b"".join([*parts, b"}}\n"])

    def damage(self, how: str) -> Damaged:
        return Damaged(
            f"{self.path.name} is damaged: {how}. It was left untouched. "
            "To bring back its newest good backup, run: "
            f"hexfront recover {shlex.quote(self.path.stem)}"
        )

    def _verified(self, raw: bytes) -> Tables:
        if not raw.strip(b"\0 \r\n"):
            raise self.damage("it holds only zeros" if raw.strip() else "it is empty")
        try:
            tables: Tables = from_json(raw, cache_strings="keys")
        except ValueError as error:
            raise self.damage(f"it is cut short or is not JSON ({error})") from error
        try:
            (meta,) = tables["meta"].values()
            if type(meta["format"]) is int and meta["format"] > FORMAT:
                raise TooNew(
                    f"{self.path.name} is in format {meta['format']}, and this Hexfront reads up "
                    f"to format {FORMAT}. It was left untouched. Upgrade Hexfront to open it."
                )
            if meta["holds"] != self.holds:
                raise self.damage(
                    f"it does not hold {'a game' if self.holds == 'game' else self.holds}"
                )
            if meta["checksum"] != self._checksum(tables):
                raise self.damage("it was changed by something other than Hexfront")
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise self.damage("it is not laid out as Hexfront writes its files") from error
        return tables

    def _checksum(self, tables: Tables) -> int:
        """Of the content, not the bytes, so that reformatting the JSON does no harm."""
        sums = (
            f"{name} {id} {self._document(name, id, fields).checksum}"
            for name, table in tables.items()
            for id, fields in table.items()
        )
        return zlib.crc32(" ".join(sorted(sums)).encode())

    def _document(self, table: str, id: str, fields: Fields) -> _Written:
        written = self._documents.get((table, id))
        if written is None or written.fields != fields or table == "meta":
            values = (_as_lines(key, fields[key]) for key in sorted(fields) if key != "checksum")
            written = _Written(dict(fields), zlib.crc32("\0".join(values).encode()))
            self._documents[table, id] = written
        return written


def _as_lines(key: str, value: object) -> str:
    if isinstance(value, list):
        return "\n".join([f"{key}[]", *value])
    return f"{key}:{value}" if isinstance(value, str) else f"{key}={value}"
