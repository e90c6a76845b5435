"""Tables as text: cells between commas, semicolons, tabs or bars, as in Markdown."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

from hexfront_engine import limits
from hexfront_engine.collection.importers import columns, keywords
from hexfront_engine.collection.importers.rows import Row
from hexfront_engine.errors import Malformed

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 100
_END = "\ue0ff"
_MARKDOWN_RULE = re.compile(r"^ {0,3}\|? *+:?-++:? *+\|[-:| ]*\r?$", re.MULTILINE)
_LEADING_BAR = re.compile(r"^ {0,3}\|", re.MULTILINE)
_EMPHASIS = re.compile(r"(\*\*|__|`|\*)(.+)\1|\[(.+)\]\(\S+\)")
_GAP = re.compile(r"(?<=\S)  +(?=\S)")
_HEAD = 100_000


def table_rows(text: str, chosen: Mapping[str, str]) -> list[Row] | None:
    """Split text into rows, or return None if no separator gives a header."""
    for separator in _SEPARATORS:
        if any(columns.is_header(row.cells, chosen) for row in _first_rows(text, separator)):
            return list(_rows(text, separator, strict=True))
    if aligned := _aligned_rows(text, chosen):
        return aligned
    if columns.needs_no_header(chosen):
        return list(_rows(text, _likeliest_separator(text), strict=True))
    return None


def _aligned_rows(text: str, chosen: Mapping[str, str]) -> list[Row] | None:
    """Columns that are lined up with spaces. A blank cell cannot be seen there, so none may be."""
    first = _first_rows(_GAP.sub("\t", text[:_HEAD]), "\t")
    header = next((row for row in first if columns.is_header(row.cells, chosen)), None)
    if header is None or sum(len(row.cells) == len(header.cells) for row in first) < 2:
        return None
    rows = list(_rows(_GAP.sub("\t", text), "\t", strict=True))
    for row in rows[first.index(header) :]:
        if 1 < len(row.cells) < len(header.cells) and not keywords.is_total(row.cells[0]):
            raise Malformed(
                f"In {row.place} a cell is blank, and spaces do not show which. "
                "Write - in it, or put commas between the cells."
            )
    return rows


def likeliest_rows(text: str) -> list[Row]:
    """The start of a text that has no header, as the table that it may be."""
    return _first_rows(text, _likeliest_separator(text))


def _likeliest_separator(text: str) -> str:
    def rows_split(separator: str) -> int:
        return sum(len(row.cells) > 1 for row in _first_rows(text, separator))

    return max(reversed(_SEPARATORS), key=rows_split)


def _first_rows(text: str, separator: str) -> list[Row]:
    return list(islice(_rows(text[:_HEAD], separator, strict=False), _TITLE_ROWS))


def _rows(text: str, separator: str, strict: bool) -> Iterator[Row]:
    is_markdown = separator == "|" and _MARKDOWN_RULE.search(text[:_HEAD])
    # Neither Markdown nor MegaMek quotes a cell, so a quote there is a part of a name.
    is_unquoted = is_markdown or text.startswith("Chassis|Model|")
    if is_markdown:
        text = _LEADING_BAR.sub("", text)
    # A quote that is left open swallows every later row without complaint, and this mark with them.
    reader = csv.reader(
        io.StringIO(f"{text}\n{_END}", newline=None),
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if is_unquoted else csv.QUOTE_MINIMAL,
        escapechar="\\" if is_markdown else None,
    )
    line, after_gap = 1, False
    with suppress(csv.Error):
        for row in reader:
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                break
            cells = [*map(_without_emphasis if is_markdown else str.strip, _narrowed(row, strict))]
            if any(cells):
                yield Row(f"line {line}", cells, after_gap)
            line, after_gap = reader.line_num + 1, not any(cells)
    if strict:
        raise Malformed(
            f"Line {line} has a quote that is never closed, or a cell that is far too long."
        )


def _narrowed(row: list[str], strict: bool) -> list[str]:
    if strict and any(row[limits.IMPORT_COLUMNS :]):
        raise Malformed(f"A table can have at most {limits.IMPORT_COLUMNS} columns.")
    return row[: limits.IMPORT_COLUMNS]


def _without_emphasis(cell: str) -> str:
    cell = cell.strip()
    match = _EMPHASIS.fullmatch(cell) if len(cell) < 400 else None
    return (match[2] or match[3]).strip() if match else cell
