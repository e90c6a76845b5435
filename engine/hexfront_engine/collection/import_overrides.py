"""Letting the player overrule an import: any entry can be switched off, and any title on."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from hexfront_engine.collection.importers.listing import Listing, Remark
from hexfront_engine.collection.miniature import Miniature


class Switch(NamedTuple):
    key: str
    """Stays the same when other lines of the list are edited."""
    entry: Miniature
    is_on: bool
    title: Remark | None = None
    """The line, if it was read as a title."""

    @property
    def label(self) -> str:
        if self.title:
            return f"{self.entry.described}, which looks like a title"
        return self.entry.described + (f" ×{self.entry.copies}" if self.entry.copies != 1 else "")


def switches(listings: Sequence[Listing], chosen: Mapping[str, bool]) -> list[Switch]:
    """List the titles, and then the entries. `chosen` has those that the player has set."""
    every = [switch for _, each in _by_listing(listings, chosen) for switch in each]
    return sorted(every, key=lambda switch: not switch.title)


def switched(listings: Sequence[Listing], chosen: Mapping[str, bool]) -> list[Listing]:
    """Return the lists as they are to be imported."""
    changed = []
    for listing, each in _by_listing(listings, chosen):
        switched_on = [switch.title for switch in each if switch.title and switch.is_on]
        left_out = [remark for remark in listing.left_out if remark not in switched_on]
        left_out += [Remark("switched off", "", s.label) for s in each if not (s.title or s.is_on)]
        entries = [switch.entry for switch in each if switch.is_on]
        changed.append(replace(listing, entries=entries, left_out=left_out))
    return changed


def _by_listing(
    listings: Sequence[Listing], chosen: Mapping[str, bool]
) -> Iterator[tuple[Listing, list[Switch]]]:
    seen = Counter[int]()

    def switch(entry: Miniature, title: Remark | None = None) -> Switch:
        digest = zlib.crc32(entry.as_json().encode())
        seen[digest] += 1
        key = f"switch-{digest:x}-{seen[digest]}"
        return Switch(key, entry, chosen.get(key, title is None), title)

    for listing in listings:
        titles = [switch(remark.entry, remark) for remark in listing.left_out if remark.entry]
        yield listing, [*titles, *map(switch, listing.entries)]
