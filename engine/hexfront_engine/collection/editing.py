"""Changing a collection: by import, or one entry at a time."""

from collections.abc import Callable
from typing import Protocol

from hexfront_engine.collection.miniature import Miniature, merged
from hexfront_engine.errors import Refused
from hexfront_engine.text import count


class Editable(Protocol):
    def change(self, player: str, edit: Callable[[list[Miniature]], list[Miniature]]) -> None: ...


def import_lists(collections: Editable, player: str, lists: list[list[Miniature]]) -> str:
    said = ""

    def edit(before: list[Miniature]) -> list[Miniature]:
        nonlocal said
        after = merged(before, lists)
        changed = sum(old != new for old, new in zip(before, after, strict=False))
        said = (
            f"Read {count(sum(map(len, lists)), 'entry', 'entries')}: "
            f"{len(after) - len(before):,} new, "
            f"{changed:,} changed. The collection has {totals(after)}."
        )
        return after

    collections.change(player, edit)
    return said


def totals(entries: list[Miniature]) -> str:
    figures = [entry for entry in entries if entry.points]
    mechs = sum(entry.copies for entry in entries if entry.tons)
    points = sum(entry.cost * entry.copies for entry in figures)
    owned = count(sum(entry.copies for entry in figures), "figure")
    return f"{owned} worth {count(points, 'point')}, and " + count(mechs, "'Mech")


def replaced(
    entries: list[Miniature], old: Miniature | None, new: Miniature | None
) -> list[Miniature]:
    """With no old entry this adds, and with no new one it removes."""
    if old and old not in entries:
        raise Refused(f"{old.name} was changed from another terminal meanwhile. Look again.")
    at = entries.index(old) if old else len(entries)
    others = entries[:at] + entries[at + 1 :]
    if new and any((e.kinship, e.marks) == (new.kinship, new.marks) for e in others):
        raise Refused(f"{new.described} is already there. Change its copies instead.")
    return others[:at] + ([new] if new else []) + others[at:]
