"""Reading the lists and design files that players have.

Every line, row, sheet and file is either read, or named in its `Listing` as left out.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from hexfront_engine import limits
from hexfront_engine.collection.importers import (
    cells,
    headings,
    keywords,
    mtf,
    other_files,
    pasted,
    separated,
    ssw,
    tables,
)
from hexfront_engine.collection.importers.listing import (
    NO_CHOICES,
    Choices,
    Listing,
    NotAList,
    Progress,
    part_of,
    unwatched,
)
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.errors import HexfrontError, Malformed
from hexfront_engine.text import listed, sanitize
from hexfront_engine.text_files import INTERNATIONAL, as_text, encoding_of, read_bytes

_WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_TABLES = (".csv", ".tsv")
SUFFIXES = (*_TABLES, ".txt", ".md", *_WORKBOOKS, ".mtf", ".ssw")


def read_paths(
    paths: Iterable[Path], choices: Choices = NO_CHOICES, progress: Progress = unwatched
) -> list[Listing]:
    """Read files and folders. A bad file is refused whole, and does not stop the others."""
    listings, files = list[Listing](), list[tuple[Path, Listing | None]]()
    for path in paths:
        if not os.path.isdir(path):
            files.append((path, None))
            continue
        listings.append(folder := Listing(str(path)))
        with _refusal_kept(folder):
            files += [(file, folder) for file in _files_in(path, folder)]
    # Counts add up over the files, so one that is named twice must be read once.
    files = list({os.path.realpath(file): (file, inside) for file, inside in files}.values())
    for done, (file, inside) in enumerate(files):
        report = part_of(progress, done, len(files))
        report(0)
        listing = Listing(str(file))
        with _refusal_kept(listing):
            try:
                _read_file(file, choices, listing, report)
            except NotAList as other:
                if inside is None:
                    raise
                inside.leave_out(_kind_of_file(file.suffix.lower(), other), "", file.name)
                continue
        listings.append(listing)
    _require_chosen_columns(choices, listings)
    return listings


def read_pasted(
    text: str, choices: Choices = NO_CHOICES, progress: Progress = unwatched
) -> list[Listing]:
    listing = Listing()
    with _refusal_kept(listing):
        _read_text(text, choices, listing, progress)
    _require_chosen_columns(choices, [listing])
    return [listing]


def read_text(text: str) -> list[Miniature]:
    """Return the entries of a list that is known to be clean."""
    (listing,) = read_pasted(text)
    if listing.refusal:
        raise Malformed(listing.refusal)
    return listing.entries


@contextmanager
def _refusal_kept(listing: Listing) -> Iterator[None]:
    try:
        yield
    except HexfrontError as fault:
        _refuse(listing, str(fault))


def _refuse(listing: Listing, why: str) -> None:
    listing.discard()
    listing.refusal = sanitize(f"{listing.source or 'The list'} was not imported. {why}")


def _read_file(path: Path, choices: Choices, listing: Listing, progress: Progress) -> None:
    suffix = path.suffix.lower()
    if other := other_files.named_by(suffix):
        raise other
    raw = read_bytes(path, limits.IMPORT_BYTES)
    if suffix in _WORKBOOKS:
        from hexfront_engine.collection.importers import workbooks  # noqa: PLC0415

        cells.keep_all(workbooks.read(raw, choices.columns, listing), listing, progress)
        return
    other_files.refuse_by_bytes(raw)
    if suffix == ".mtf":
        raw = mtf.needed_part(raw)
    listing.encoding = choices.encoding or encoding_of(raw, INTERNATIONAL)
    try:
        text = as_text(raw, listing.encoding)
    except Malformed as fault:
        raise Malformed(f"{fault} If it is text, name its encoding with --encoding.") from fault
    if suffix == ".mtf":
        mtf.read(text, listing)
    elif suffix == ".ssw":
        ssw.read(text, listing)
    else:
        _read_text(text, choices, listing, progress, is_table=suffix in _TABLES)


def _read_text(
    text: str, choices: Choices, listing: Listing, progress: Progress, is_table: bool = False
) -> None:
    """Read a table with a header or, failing that, one miniature to a line."""
    lines = max(text.count("\n"), text.count("\r"))
    if len(text) > limits.IMPORT_BYTES or lines > 4 * limits.IMPORT_ROWS:
        raise cells.too_many_rows()
    if rows := separated.table_rows(text, choices.columns):
        records = tables.read(rows, choices.columns, listing, progress=part_of(progress, 0, 2))
        tables.settle_blank_copies(records or [], listing)
        if records is not None:
            cells.keep_all(records, listing, part_of(progress, 1, 2))
            return
    other_files.refuse_by_text(text)
    if not is_table:
        pasted.read(text, listing, progress)
        if listing.entries:
            return
    widest = tables.offer_headings(separated.likeliest_rows(text), listing)
    advice = tables.NEEDS_A_HEADER
    if not is_table:
        advice += f" Otherwise, write each line like: X12 {keywords.EXAMPLE}"
    if is_table or not listing.source:
        has = f" It has: {widest[:200]}." if listing.tables else ""
        raise Malformed(f"No miniatures were found.{has} {advice}")
    raise NotAList("text in which no miniatures were found", advice)


def _require_chosen_columns(choices: Choices, listings: list[Listing]) -> None:
    """Refuse every list if the player chose a heading that no table has."""
    headers = {table.headings: None for listing in listings for table in listing.tables}
    for wanted in filter(None, choices.columns.values()):
        if all(headings.find(wanted, header) is None for header in headers):
            known = {heading: None for header in headers for heading in header if heading}
            has = f"The headings are {listed(known, most=40)}." if known else "No table was found."
            for listing in listings:
                if listing.entries or listing.tables:
                    _refuse(listing, f"No column is called '{wanted[:60]}'. {has}")


def _files_in(folder: Path, listing: Listing) -> list[Path]:
    """Return a folder's files of readable kinds, and name the others as left out."""

    def unreadable(error: OSError) -> None:
        listing.leave_out("folders that cannot be opened", "", str(error.filename))

    files = []
    for inside, folders, names in os.walk(folder, onerror=unreadable):
        for name in sorted(folders):
            if name.startswith(".") or os.path.islink(os.path.join(inside, name)):
                folders.remove(name)
                listing.leave_out("hidden and linked folders", "", name)
        for name in sorted(names):
            suffix = os.path.splitext(name)[1].lower()
            # Names that start like these are the side files of macOS and of open Office documents.
            if name.startswith((".", "~$")):
                listing.leave_out("hidden and temporary files", "", name)
            elif suffix in SUFFIXES:
                files.append(os.path.join(inside, name))
            else:
                listing.leave_out(_kind_of_file(suffix, other_files.named_by(suffix)), "", name)
        if len(files) + len(listing.left_out) > limits.IMPORT_ROWS:
            raise Malformed(f"It has more than the limit of {limits.IMPORT_ROWS:,} files.")
    if not files:
        kinds = {remark.kind: None for remark in listing.left_out}
        has = f" It has {listed(kinds, most=4)}." if kinds else ""
        raise Malformed(f"It has no file of a kind that can be read: {' '.join(SUFFIXES)}.{has}")
    return [Path(file) for file in sorted(files, key=lambda file: file.split(os.sep))]


def _kind_of_file(suffix: str, other: NotAList | None) -> str:
    return f"{suffix} files, each {other.kind}" if other else "files of other kinds"
