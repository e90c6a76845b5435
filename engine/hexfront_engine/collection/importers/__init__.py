"""Reading the lists and design files that players have."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from hexfront_engine import limits
from hexfront_engine.collection.importers import cells, designs, pasted, tables, workbooks
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.errors import HexfrontError, Malformed
from hexfront_engine.text import defused
from hexfront_engine.text_files import as_text, read_bytes

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods", ".mtf", ".ssw")


class Reading(NamedTuple):
    lists: list[list[Miniature]]
    """One for each good file."""
    refusals: list[str]


def read_text(text: str) -> list[Miniature]:
    """A table with a header or, failing that, lines as the fan index shows them."""
    if len(text) > limits.IMPORT_BYTES or text.count("\n") > 4 * limits.IMPORT_ROWS:
        raise cells.too_many_rows()
    entries = tables.read_separated(text)
    return pasted.read(text) if entries is None else entries


def read_file(path: Path) -> list[Miniature]:
    raw = read_bytes(path, limits.IMPORT_BYTES)
    try:
        match path.suffix.lower():
            case ".xlsx" | ".xlsm" | ".ods":
                return workbooks.read(raw)
            case ".xls" | ".numbers":
                raise Malformed("This kind of spreadsheet cannot be read. Save it as XLSX or CSV.")
            case ".mtf":
                return [designs.read_mtf(as_text(raw))]
            case ".ssw":
                return [designs.read_ssw(as_text(raw))]
        return read_text(as_text(raw))
    except Malformed as fault:
        raise Malformed(defused(f"{path} was not imported. {fault}")) from fault


def read_all(paths: Iterable[Path], progress: Callable[[int, int], None]) -> Reading:
    """Read files and folders. A bad file is left out whole, and does not stop the others."""
    reading, files = Reading([], []), list[Path]()
    for path in paths:
        found = _files_in(path) if os.path.isdir(path) else [path]
        files += found
        if not found:
            reading.refusals.append(
                f"{path} has no file of a kind that can be read: {' '.join(SUFFIXES)}"
            )
    for done, file in enumerate(files, 1):
        try:
            reading.lists.append(read_file(file))
        except HexfrontError as refusal:
            reading.refusals.append(str(refusal))
        progress(done, len(files))
    return reading


def _files_in(folder: Path) -> list[Path]:
    files = []
    for inside, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        # Names that start like these are the side files of macOS and of open Office documents.
        wanted = (
            n for n in names if n.lower().endswith(SUFFIXES) and not n.startswith((".", "~$"))
        )
        files += [Path(inside, name) for name in wanted]
        if len(files) > limits.IMPORT_ROWS:
            raise Malformed(f"{folder} has more than the limit of {limits.IMPORT_ROWS:,} files.")
    return sorted(files)
