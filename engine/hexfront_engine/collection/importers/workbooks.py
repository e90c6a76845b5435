"""XLSX and ODS spreadsheets, read as they show on the screen."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from hexfront_engine import limits
from hexfront_engine.collection.importers import cells, tables
from hexfront_engine.collection.importers.cells import Record
from hexfront_engine.collection.importers.listing import Listing
from hexfront_engine.collection.importers.rows import Row
from hexfront_engine.collection.importers.workbook_survey import MOST_CELLS, Digits, Sheet, survey
from hexfront_engine.errors import Malformed
from hexfront_engine.text import count

Grid = list[list[str]]

_UNREADABLE = (
    CalamineError,
    ExpatError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    ValueError,
)


def read(raw: bytes, chosen: Mapping[str, str], listing: Listing) -> list[Record]:
    """Every table on every sheet that is not hidden."""
    try:
        grids = _grids(raw)
    except _UNREADABLE as error:
        raise Malformed(f"It is not a spreadsheet that can be read ({error}).") from error
    records, sizes = list[Record](), dict[str, int]()
    for name, grid in grids.items():
        if grid is None:
            listing.leave_out("hidden sheets", "", name)
            continue
        rows = list(_rows(grid, f"{name} row" if len(grids) > 1 else "row"))
        found = tables.read(rows, chosen, listing, name)
        if found is not None:
            records += found
            sizes[name] = len(found)
        elif rows:
            listing.leave_out(
                "sheets with no heading for a name, or none for points or tons (see --column)",
                name,
                tables.offer_headings(rows[:100], listing),
            )
        else:
            listing.leave_out("empty sheets", "", name)
        if len(records) > limits.IMPORT_ROWS:
            raise cells.too_many_rows()
    if not sizes:
        hidden = " Hidden sheets are not read." if None in grids.values() else ""
        raise Malformed(f"No sheet has a table that can be read.{hidden} {tables.NEEDS_A_HEADER}")
    if sum(map(bool, sizes.values())) > 1:
        for name, size in sizes.items():
            listing.note("several sheets (hide one to leave it out)", name, count(size, "row"))
    tables.settle_blank_copies(records, listing)
    return records


def _grids(raw: bytes) -> dict[str, Grid | None]:
    """Return the text of each sheet by name, with None for a hidden one."""
    surveyed = survey(zipfile.ZipFile(io.BytesIO(raw)))
    if not surveyed:
        raise ValueError("it has no sheets")
    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    grids: dict[str, Grid | None] = {}
    for about in book.sheets_metadata:
        grids[about.name] = None
        if about.visible == SheetVisibleEnum.Visible:
            details = surveyed[about.name]
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            grids[about.name] = _as_shown(values, details)
    return grids


def _as_shown(values: Sequence[Sequence[object]], sheet: Sheet) -> Grid:
    grid = [[*map(_text, row), *[""] * (sheet.columns - len(row))] for row in values]
    grid += [[""] * sheet.columns for _ in range(sheet.rows - len(grid))]
    for (row, column), digits in sheet.digits.items():
        if isinstance(value := values[row][column], float) and abs(value) < 1e12:
            grid[row][column] = _rounded(value, digits)
    for (row, column), text in sheet.shown.items():
        grid[row][column] = text
    _fill_merged(grid, sheet)
    return grid


def _fill_merged(grid: Grid, sheet: Sheet) -> None:
    filled = 0
    for (top, left), (bottom, right) in sheet.merged:
        if top >= sheet.rows or left >= sheet.columns:
            continue
        width = min(right + 1, sheet.columns) - left
        for row in grid[top : bottom + 1]:
            row[left : left + width] = [grid[top][left]] * width
            filled += max(width, 1)
        if filled > MOST_CELLS:
            raise Malformed(f"Its merged ranges cover more than the limit of {MOST_CELLS:,} cells.")


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # A spreadsheet shows no more digits than this, which hides the dust that formulas leave.
        return f"{cell:.11g}"
    return cell.value if isinstance(cell, CellError) else str(cell).strip()


def _rounded(value: float, digits: Digits) -> str:
    if digits.sign:
        return f"{100 * value:g}%" if digits.sign == "%" else f"{digits.sign}{value:.2f}"
    step = Decimal(1).scaleb(-min(digits.after_point, 10))
    number = Decimal(_text(value)).quantize(step, ROUND_HALF_UP).normalize()
    return f"{number:f}".zfill(digits.before_point)


def _rows(grid: Grid, label: str) -> Iterator[Row]:
    after_gap = False
    for number, row in enumerate(grid, 1):
        if any(row):
            yield Row(f"{label} {number}", row, after_gap)
        after_gap = not any(row)
