"""Changing a collection: by import, or one entry at a time."""

from collections.abc import Callable, Sequence
from typing import Protocol

from hexfront_engine.collection.importers.listing import Listing
from hexfront_engine.collection.merging import Merge
from hexfront_engine.collection.miniature import Miniature, require_within_limit
from hexfront_engine.errors import Refused
from hexfront_engine.text import count


class Editable(Protocol):
    def of(self, player: str) -> Sequence[Miniature]: ...
    def change(self, player: str, edit: Callable[[list[Miniature]], list[Miniature]]) -> None: ...


def preview_import(collections: Editable, player: str, listings: Sequence[Listing]) -> Merge:
    """What an import would do. Nothing is changed."""
    merge = Merge(collections.of(player), listings)
    require_within_limit(merge.entries)
    return merge


def import_listings(collections: Editable, player: str, listings: Sequence[Listing]) -> Merge:
    """Import the lists as one change to the collection as it is on the disk at this moment."""
    merges = []

    def edit(before: list[Miniature]) -> list[Miniature]:
        merges.append(Merge(before, listings))
        return merges[-1].entries

    collections.change(player, edit)
    return merges[-1]


def import_lists(collections: Editable, player: str, lists: list[list[Miniature]]) -> None:
    """Import entries that come from no file, and so need no report."""
    import_listings(collections, player, [Listing(entries=entries) for entries in lists])


def summary(merge: Merge, done: bool = True) -> str:
    has = "The collection has" if done else "Nothing is imported yet. The collection would have"
    return (
        f"Read {count(merge.read, 'entry', 'entries')}: {len(merge.new):,} new, "
        f"{len(merge.changed):,} changed. {has} {totals(merge.entries)}."
    )


def totals(entries: list[Miniature]) -> str:
    figures = points = mechs = 0
    for entry in entries:
        if entry.points:
            figures += entry.copies
            points += entry.points * entry.copies
        if entry.tons:
            mechs += entry.copies
    owned = count(figures, "figure")
    return f"{owned} worth {count(points, 'point')}, and " + count(mechs, "'Mech")


def replaced(
    entries: list[Miniature], old: Miniature | None, new: Miniature | None
) -> list[Miniature]:
    """Replace an entry. With no `old` this adds one, and with no `new` it removes one."""
    if old and old not in entries:
        raise Refused(f"{old.name} was changed from another terminal meanwhile. Look again.")
    at = entries.index(old) if old else len(entries)
    others = entries[:at] + entries[at + 1 :]
    if new and any(
        (e.name_and_cost, e.variant_key) == (new.name_and_cost, new.variant_key) for e in others
    ):
        raise Refused(f"{new.described} is already there. Change its copies instead.")
    return others[:at] + ([new] if new else []) + others[at:]
