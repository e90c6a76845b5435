"""A pass over a workbook's XML before calamine loads it.

Calamine holds each sheet as a full grid with its own copy of every text, so a tiny file can ask
for all memory: this refuses those first. It also picks up what calamine does not report.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple
from xml.parsers import expat
from zipfile import ZipFile

from hexfront_engine import limits
from hexfront_engine.collection.importers.tables import NO_STORED_VALUE
from hexfront_engine.errors import Malformed

MOST_CELLS = 2_000_000
_MOST_CHARACTERS = 50_000_000
_MOST_PARTS = 2_000
_MOST_TAGS = 3_000_000
_BUILT_IN_FORMATS = {"1": "0", "2": "0.00", "3": "0", "4": "0.00", "37": "0", "38": "0"}
_BUILT_IN_FORMATS |= dict.fromkeys(("5", "6", "7", "8", "42", "44"), "$0") | {"9": "%", "10": "%"}
# In "[$€-407]" the first $ is no sign, and "[$-409]" only names a language.
_SIGN = re.compile(r"(?<!\[)\$|[€£¥%]|(?<=\[\$)[^-\]]+")
_FIXED_FORMAT = re.compile(r'[#,]*(0+)(?:\.(0+))?(?:\\? |_.|"[^"]*")*(?:;.*)?')

Place = tuple[int, int]
"""A row and a column, from 0."""
Attributes = dict[str, str]


class Digits(NamedTuple):
    """How a number format rounds and pads."""

    before_point: int
    after_point: int
    sign: str = ""
    """The sign of a currency or a percentage, which no cost or count has."""


@dataclass
class Sheet:
    rows: int = 0
    columns: int = 0
    shown: dict[Place, str] = field(default_factory=dict)
    """What a cell shows, where that is not its value."""
    digits: dict[Place, Digits] = field(default_factory=dict)
    merged: list[tuple[Place, Place]] = field(default_factory=list)


def survey(archive: ZipFile) -> dict[str, Sheet]:
    """Return each sheet's survey by name. The hidden sheets of an XLSX file are not read."""
    parts = archive.infolist()
    if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > limits.IMPORT_BYTES:
        raise Malformed(
            f"It unpacks to more than the limit of {limits.IMPORT_BYTES:,} bytes "
            f"or {_MOST_PARTS:,} parts."
        )
    surveyor = _Ods(archive) if "content.xml" in archive.namelist() else _Xlsx(archive)
    return surveyor.sheets()


@lru_cache(maxsize=200)
def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _refuse_entities(*_: object) -> None:
    raise Malformed("It declares XML entities, which no spreadsheet program writes.")


class _Surveyor:
    """In a sheet, each tag finishes the one before, since end tags would double the calls."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._sheet = Sheet()
        self._cells = self._characters = self._tags = 0
        self._text: list[str] = []
        """The character data since this was last cleared."""

    def sheets(self) -> dict[str, Sheet]:
        raise NotImplementedError

    def _parser(self, part: str) -> tuple[expat.XMLParserType, bytes]:
        xml = self._archive.read(part)
        self._tags += xml.count(b"<")
        if self._tags > _MOST_TAGS:
            raise Malformed(f"It has more than the limit of {_MOST_TAGS:,} XML tags.")
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.EntityDeclHandler = _refuse_entities
        parser.CharacterDataHandler = self._text.append
        return parser, xml

    def _reach(self, rows: int, columns: int) -> None:
        """Count a filled cell against the limits."""
        sheet = self._sheet
        if rows <= sheet.rows and columns <= sheet.columns:
            return
        self._cells -= sheet.rows * sheet.columns
        sheet.rows, sheet.columns = max(rows, sheet.rows), max(columns, sheet.columns)
        self._cells += sheet.rows * sheet.columns
        if (
            sheet.rows > 2 * limits.IMPORT_ROWS
            or sheet.columns > limits.IMPORT_COLUMNS
            or self._cells > MOST_CELLS
        ):
            raise Malformed(
                f"A sheet reaches row {sheet.rows:,} and column {sheet.columns:,}. The limits are "
                f"{limits.IMPORT_ROWS:,} rows, {limits.IMPORT_COLUMNS} columns "
                f"and {MOST_CELLS:,} cells in all."
            )

    def _spend(self, characters: int) -> None:
        self._characters += characters
        if self._characters > _MOST_CHARACTERS:
            raise Malformed(f"It holds more than the limit of {_MOST_CHARACTERS:,} characters.")


@lru_cache(maxsize=1_000)
def _column(letters: str) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _place(reference: str) -> Place:
    letters = reference.rstrip("0123456789")
    return int(reference[len(letters) :][:12]) - 1, _column(letters) - 1


def _digits(number_format: str) -> Digits | None:
    if sign := _SIGN.search(number_format):
        return Digits(1, 2, sign[0])
    match = _FIXED_FORMAT.fullmatch(number_format)
    return Digits(len(match[1]), len(match[2] or "")) if match else None


class _Xlsx(_Surveyor):
    def sheets(self) -> dict[str, Sheet]:
        self._lengths, self._styles = self._shared_lengths(), self._number_styles()
        self._row, self._column, self._cell, self._latest = -1, -1, Attributes(), ""
        self._has_formula = self._has_value = False
        links = self._elements("workbook.xml.rels", "Relationship")
        targets = {link.get("Id"): PurePosixPath(link.get("Target", "")).name for link in links}
        sheets = {}
        for about in self._elements("workbook.xml", "sheet"):
            self._sheet = sheets[about.get("name", "")] = Sheet()
            if about.get("state", "visible") == "visible":
                for part in self._parts(targets[about.get("id")]):
                    self._read_sheet(part)
        return sheets

    def _parts(self, name: str) -> list[str]:
        ending = f"/{name}".lower()
        return [part for part in self._archive.namelist() if f"/{part}".lower().endswith(ending)]

    def _elements(self, name: str, *tags: str) -> list[Attributes]:
        found = []

        def start(tag: str, attributes: Attributes) -> None:
            if _local(tag) in tags:
                found.append({_local(k): v for k, v in attributes.items()} | {"": _local(tag)})

        for part in self._parts(name):
            parser, xml = self._parser(part)
            parser.StartElementHandler = start
            parser.Parse(xml, True)
        return found

    def _shared_lengths(self) -> list[int]:
        lengths = []

        def end(tag: str) -> None:
            if _local(tag) == "si":
                lengths.append(sum(map(len, self._text)))
                self._text.clear()

        for part in self._parts("sharedStrings.xml"):
            parser, xml = self._parser(part)
            parser.EndElementHandler = end
            parser.Parse(xml, True)
        return lengths

    def _number_styles(self) -> dict[str, Digits]:
        """The styles that show a number with fixed digits, by their index."""
        codes, formats = dict(_BUILT_IN_FORMATS), list[str]()
        for element in self._elements("styles.xml", "numFmt", "cellXfs", "xf"):
            if element[""] == "numFmt":
                codes[element.get("numFmtId", "")] = element.get("formatCode", "")[:100]
            elif element[""] == "cellXfs":
                formats.clear()
            else:
                formats.append(element.get("numFmtId", ""))
        return {
            str(index): digits
            for index, number in enumerate(formats)
            if (digits := _digits(codes.get(number, "")))
        }

    def _read_sheet(self, part: str) -> None:
        self._row = -1
        parser, xml = self._parser(part)
        parser.StartElementHandler = self._start
        parser.Parse(xml, True)
        self._start("row", {})

    def _start(self, tag: str, attributes: Attributes) -> None:
        tag = _local(tag) if ":" in tag else tag
        before, self._latest = self._latest, tag
        if before == "v":
            self._finish_value()
        if tag == "c":
            self._finish_cell()
            self._cell = attributes
            if "r" in attributes:
                self._row, self._column = _place(attributes["r"])
            else:
                self._column += 1
        elif tag == "v":
            self._text.clear()
        elif tag == "is":
            self._has_value = True
        elif tag == "row":
            self._finish_cell()
            self._text.clear()
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
        elif tag == "f" and before == "c":  # A drop-down list has formulas too.
            self._has_formula = True
        elif tag == "mergeCell":
            first, _, last = attributes.get("ref", "").partition(":")
            self._sheet.merged.append((_place(first), _place(last or first)))

    def _finish_value(self) -> None:
        kind, text = self._cell.get("t"), "".join(self._text).strip()
        self._has_value = bool(text) or kind == "str"
        if kind == "s" and text:
            self._spend(self._lengths[int(text)])

    def _finish_cell(self) -> None:
        if self._has_value or self._has_formula:
            self._reach(self._row + 1, self._column + 1)
            if not self._has_value:
                self._sheet.shown[self._row, self._column] = NO_STORED_VALUE
            elif digits := self._styles.get(self._cell.get("s", "")):
                self._sheet.digits[self._row, self._column] = digits
            self._has_formula = self._has_value = False


class _Ods(_Surveyor):
    def sheets(self) -> dict[str, Sheet]:
        self._sheets: dict[str, Sheet] = {}
        self._row = self._column = self._spaces = self._repeats = 0
        self._cell: Attributes | None = None
        parser, xml = self._parser("content.xml")
        parser.StartElementHandler = self._start
        parser.Parse(xml, True)
        self._finish_cell()
        return self._sheets

    def _start(self, tag: str, attributes: Attributes) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            self._finish_cell()
            self._cell, self._spaces = attributes, 0
            self._text.clear()
        elif tag == "table:table-row":
            self._finish_cell()
            self._row += self._repeats
            self._repeats, self._column = _times(attributes, "table:number-rows-repeated"), 0
        elif tag == "text:s":
            self._spaces += _times(attributes, "text:c")
        elif tag == "table:table":
            self._finish_cell()
            self._sheet = self._sheets[attributes.get("table:name", "")] = Sheet()
            self._row = self._repeats = 0

    def _finish_cell(self) -> None:
        cell, self._cell = self._cell, None
        if cell is not None:
            across = _times(cell, "table:number-columns-repeated")
            if _is_filled(cell):
                self._filled_cell(cell, across)
            self._column += across

    def _filled_cell(self, cell: Attributes, across: int) -> None:
        text, row, column = "".join(self._text).strip(), self._row, self._column
        self._reach(row + self._repeats, column + across)
        # Text that is written out in full is already held to the limit on bytes.
        if self._spaces or across > 1 or self._repeats > 1:
            length = len(text) + self._spaces + sum(map(len, cell.values()))
            self._spend(length * across * self._repeats)
        if "table:number-rows-spanned" in cell or "table:number-columns-spanned" in cell:
            bottom = row + _times(cell, "table:number-rows-spanned") - 1
            right = column + _times(cell, "table:number-columns-spanned") - 1
            self._sheet.merged.append(((row, column), (bottom, right)))
        if shown := _shown_instead(cell, text):
            for place_row in range(row, row + self._repeats):
                for place_column in range(column, column + across):
                    self._sheet.shown[place_row, place_column] = shown


def _is_filled(cell: Attributes) -> bool:
    return "office:value-type" in cell or any("value" in key or "formula" in key for key in cell)


def _shown_instead(cell: Attributes, text: str) -> str:
    has_sign = cell.get("office:value-type") in ("currency", "percentage")
    if has_sign or cell.get("calcext:value-type") == "error":
        return text
    if "table:formula" in cell:
        if not text and "office:value-type" not in cell:
            return NO_STORED_VALUE
        if text.startswith("#"):
            return text
    is_rounded = text.isdigit() and text != cell.get("office:value", text)
    return text if is_rounded else ""


def _times(attributes: Attributes, key: str) -> int:
    return max(1, int(attributes[key][:20])) if key in attributes else 1
