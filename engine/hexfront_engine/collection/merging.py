"""Importing lists into a collection. What a list states replaces what was there."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from hexfront_engine import limits
from hexfront_engine.collection.importers.listing import Listing
from hexfront_engine.collection.miniature import Miniature, NameAndCost, VariantKey

_FEW = 50
"""Among more entries of one name and cost than this, only an exact match is looked for."""


class Merge:
    """A collection with lists imported into it, and how it differs from before."""

    def __init__(self, collection: Sequence[Miniature], listings: Sequence[Listing]) -> None:
        self.read = sum(len(listing.entries) for listing in listings)
        self.repeated: list[Miniature] = []
        """Entries that one list names several times, with their copies added up."""
        self.entries = list(collection)
        self._places = defaultdict[NameAndCost, dict[VariantKey, int]](dict)
        for place, entry in enumerate(self.entries):
            self._places[entry.name_and_cost][entry.variant_key] = place
        for listing in listings:
            self._import(listing.entries)
        before = collection
        self.new = self.entries[len(before) :]
        self.changed = [
            (old, new) for old, new in zip(before, self.entries, strict=False) if old != new
        ]

    def _import(self, rows: Iterable[Miniature]) -> None:
        """What one list names twice is owned twice."""
        kin, once, repeated = defaultdict[NameAndCost, dict[VariantKey, Miniature]](dict), [], {}
        for row in rows:
            kinship, marks = row.name_and_cost, row.variant_key
            rivals = kin[kinship]
            if earlier := rivals.get(marks):
                row = earlier.updated(copies=min(earlier.copies + row.copies, limits.COPIES))
                repeated[kinship, marks] = row
            else:
                once.append((marks, rivals, self._places[kinship]))
            rivals[marks] = row
        self.repeated += repeated.values()
        for marks, rivals, places in once:
            self._add(marks, rivals, places)

    def _add(
        self, marks: VariantKey, rivals: dict[VariantKey, Miniature], places: dict[VariantKey, int]
    ) -> None:
        """Of one name and cost, `rivals` has the list's rows and `places` the entries."""
        row = rivals[marks]
        if marks not in places and 0 < len(places) <= _FEW:
            row = self._claim_vaguer_entry(row, rivals)
        if marks not in places:
            places[marks] = len(self.entries)
            self.entries.append(row)
        elif self.entries[places[marks]] != row:
            place = places.pop(marks)
            entry = self.entries[place] = self.entries[place].updated(
                **row.model_dump(exclude_unset=True)
            )
            places[entry.variant_key] = place
            rivals.setdefault(entry.variant_key, entry)  # So that no later row claims it.

    def _claim_vaguer_entry(self, row: Miniature, rivals: dict[VariantKey, Miniature]) -> Miniature:
        """Have a row update the one entry that it could be, if the list names that in no other."""
        places = self._places[row.name_and_cost]
        alike = [
            marks
            for marks, place in places.items()
            if marks not in rivals and self.entries[place].could_be(row)
        ]
        if len(alike) != 1:
            return row
        places[row.variant_key] = places.pop(alike[0])
        return row
