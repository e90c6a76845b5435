"""Short ways to read a list, and to see what came of it."""

from hexfront_engine.collection import importers
from hexfront_engine.collection.import_report import import_report
from hexfront_engine.collection.importers.listing import Choices
from hexfront_engine.collection.merging import Merge
from hexfront_engine.errors import Malformed


def pasted(text, **columns):
    (listing,) = importers.read_pasted(text, Choices(columns))
    return listing


def saved(folder, name, content, /, encoding=None, **columns):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    (listing,) = importers.read_paths([folder / name], Choices(columns, encoding))
    return listing


def read_file(path):
    (listing,) = importers.read_paths([path])
    if listing.refusal:
        raise Malformed(listing.refusal)
    return listing.entries


def brief(entries):
    """Such as "X1:Foot 7p x2 @Reds; Heron 45t"."""
    return "; ".join(
        "".join(
            (
                f"{entry.id}:" if entry.id else "",
                entry.name,
                f" {entry.points}p" if entry.points else f" {entry.tons}t",
                f" x{entry.copies}" if entry.copies != 1 else "",
                f" @{entry.faction}" if entry.faction else "",
                " unique" if entry.unique else "",
            )
        )
        for entry in entries
    )


def result(listing):
    return listing.refusal or brief(listing.entries)


def told(*listings, collection=(), **options):
    sections = import_report(listings, Merge(collection, listings), **options)
    return "\n".join("\n  ".join([section.title, *section.lines]) for section in sections)
