"""XLSX and ODS spreadsheets."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain

from hexfront_engine import limits
from hexfront_engine.collection.importers import cells, tables
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.errors import Malformed

_MOST_CELLS = 2_000_000
_XLSX_CELL = re.compile(
    rb"""<(?:\w+:)?c\s[^<>]{0,200}?\br=["']([A-Z]+)(\d+)["'][^<>]{0,200}(?<!/)>"""
)
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)([\s/>][^<>]*)")
_ODS_REPEAT = re.compile(rb"""-repeated=["'](\d{1,12})""")
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def read(raw: bytes) -> list[Miniature]:
    """Every sheet that has a header."""
    from python_calamine import CalamineError, CalamineWorkbook  # noqa: PLC0415

    try:
        _require_modest(zipfile.ZipFile(io.BytesIO(raw)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for name in book.sheet_names
        }
    except (CalamineError, *_UNREADABLE) as error:
        raise Malformed(f"It is not a spreadsheet that can be read ({error}).") from error
    found = (
        tables.records(
            (
                f"{name} row {number}" if len(sheets) > 1 else f"row {number}",
                [_text(cell) for cell in row],
            )
            for number, row in enumerate(rows, 1)
        )
        for name, rows in sheets.items()
    )
    if entries := cells.all_or_none(chain.from_iterable(found)):
        return entries
    raise Malformed(
        "No sheet has rows under a header with a name column, and one for points or tons."
    )


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _require_modest(archive: zipfile.ZipFile) -> None:
    """A sheet is read as a full grid, so one far cell in a tiny file could take all memory."""
    if sum(part.file_size for part in archive.infolist()) > limits.IMPORT_BYTES:
        raise Malformed(f"It unpacks to more than the limit of {limits.IMPORT_BYTES:,} bytes.")
    for part in archive.infolist():
        xml, rows, columns = archive.read(part), 0, 0
        for row, column in chain(_xlsx_cells(xml), _ods_cells(xml)):
            rows, columns = max(rows, row), max(columns, column)
            if (
                rows > 2 * limits.IMPORT_ROWS
                or columns > limits.IMPORT_COLUMNS
                or rows * columns > _MOST_CELLS
            ):
                raise Malformed(
                    f"A sheet reaches row {rows:,} and column {columns:,}. The limits are "
                    f"{limits.IMPORT_ROWS:,} rows, {limits.IMPORT_COLUMNS} columns "
                    f"and {_MOST_CELLS:,} cells."
                )


def _xlsx_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    for letters, row in (match.groups() for match in _XLSX_CELL.finditer(xml)):
        yield (
            int(row[:12]),
            sum((letter - 64) * 26**place for place, letter in enumerate(letters[:8][::-1])),
        )


def _ods_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    row = column = 0
    for tag, attributes in (match.groups() for match in _ODS_TAG.finditer(xml)):
        times = int(repeat[1]) if (repeat := _ODS_REPEAT.search(attributes)) else 1
        if tag == b"table":
            row = 0
        elif tag == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in attributes or b"formula" in attributes:
                yield row, column
