"""Importing lists into a collection. An import adds and updates, and never renames or removes."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence

from hexfront_engine import limits
from hexfront_engine.collection.importers.listing import Listing
from hexfront_engine.collection.miniature import Miniature, NameAndCost, VariantKey

_FEW = 50
"""Among more entries of one name and cost than this, only an exact match is looked for."""


class Merge:
    """A collection with lists imported into it, and how it differs from before."""

    def __init__(self, collection: Sequence[Miniature], listings: Sequence[Listing]) -> None:
        self.read = sum(len(listing.entries) for listing in listings)
        self.entries = list(collection)
        self._before = collection
        self._places = defaultdict[NameAndCost, dict[VariantKey, int]](dict)
        """Where each entry is in `entries`."""
        for place, entry in enumerate(self.entries):
            self._places[entry.name_and_cost][entry.variant_key] = place
        self._stated = Counter[int]()
        """By place, the copies that the lists have stated so far."""
        self._set_by_a_table = set[int]()
        self._repeated = set[int]()

        for listing in listings:
            self._import(listing)

        self.new = self.entries[len(collection) :]
        pairs = zip(collection, self.entries, strict=False)
        self.changed = [(old, new) for old, new in pairs if old != new]
        self.repeated = [self.entries[place] for place in sorted(self._repeated)]
        """Entries that the lists name several times, with their copies added up."""
        self.not_lowered = [
            (self.entries[place], copies)
            for place, copies in self._stated.items()
            if copies < self.entries[place].copies
        ]
        """Entries that keep their count, each with the lower one that lines gave."""

    def _import(self, listing: Listing) -> None:
        rows = defaultdict[NameAndCost, dict[VariantKey, list[Miniature]]](dict)
        for row in listing.entries:
            rows[row.name_and_cost].setdefault(row.variant_key, []).append(row)
        for key, variant in dict.fromkeys(
            (r.name_and_cost, r.variant_key) for r in listing.entries
        ):
            *earlier, row = alike = rows[key][variant]
            if earlier:  # What one list names twice is owned twice.
                row = row.updated(copies=min(sum(each.copies for each in alike), limits.COPIES))
            place = self._update(row, rows[key], listing.is_lines)
            rows[key].setdefault(self.entries[place].variant_key, [])  # No later row may claim it.
            if earlier:
                self._repeated.add(place)

    def _update(self, row: Miniature, listed: Container[VariantKey], is_line: bool) -> int:
        """Add a row, or update the entry that it is. Return that entry's place."""
        places = self._places[row.name_and_cost]
        variant = self._variant_meant(row, listed)
        place = places.pop(variant, len(self.entries))
        if place == len(self.entries):
            self.entries.append(row)
        fields = row.model_dump(exclude_unset=True, exclude={"name"})
        if "copies" in fields:
            fields["copies"] = self._count(place, row.copies, is_line)
        self.entries[place] = entry = self.entries[place].updated(**fields)
        places[entry.variant_key] = place
        return place

    def _variant_meant(self, row: Miniature, listed: Container[VariantKey]) -> VariantKey:
        """Return the row's own variant, or the one other that it could be and no row names."""
        places = self._places[row.name_and_cost]
        if row.variant_key in places or len(places) > _FEW:
            return row.variant_key
        alike = [
            variant
            for variant, place in places.items()
            if variant not in listed and _could_update(row, self.entries[place])
        ]
        return alike[0] if len(alike) == 1 else row.variant_key

    def _count(self, place: int, copies: int, is_line: bool) -> int:
        if place in self._stated:
            self._repeated.add(place)
        self._stated[place] += copies
        if not is_line:
            self._set_by_a_table.add(place)
        only_raises = place < len(self._before) and place not in self._set_by_a_table
        least = self._before[place].copies if only_raises else 0
        return min(max(least, self._stated[place]), limits.COPIES)


def _could_update(row: Miniature, entry: Miniature) -> bool:
    """One Elite may be another figure than four with no rank, so it must not replace them."""
    says_more = (row.faction and not entry.faction) or (row.rank and not entry.rank)
    counts_otherwise = "copies" in row.model_fields_set and row.copies != entry.copies
    return entry.could_be(row) and not (says_more and counts_otherwise)
