"""What release 0.1 read in a table, so that importing it again updates those entries."""

from collections.abc import Mapping, Sequence

from hexfront_engine.collection.export import unguarded
from hexfront_engine.collection.importers import headings

# It knew only these, and took the first that a table had.
_KNOWN = {
    "name": "name, unit name, figure name, mech name, chassis, unit, figure, miniature, mech, "
    "model",
    "variant": "variant, model",
    "points": "points, pts, point value, point cost, points cost, point, pt, cost",
    "tons": "tons, tonnage, tonnes, ton, mass, weight",
    "copies": "copies, qty, quantity, owned, qty owned, quantity owned, count, have, amount",
    "id": "id, figure id, unit id, collector number, collector no, code",
    "faction": "faction, house, affiliation",
    "rank": "rank, experience",
}


class EarlierColumns:
    def __init__(self, header: Sequence[str]) -> None:
        bare = [headings.bare(heading.replace("#", " ")) for heading in header]  # # was no word.
        self._taken: dict[str, int] = {}
        for field, known in _KNOWN.items():
            if found := [heading for heading in known.split(", ") if heading in bare]:
                self._taken[field] = bare.index(found[0])

    def differ_from(self, taken: Mapping[str, int]) -> bool:
        """Whether a row may have become an entry of another name, cost, id or faction."""
        if "name" not in self._taken or self._taken.keys().isdisjoint(("points", "tons")):
            return False  # It refused the table.
        if "model" in taken or "variant" in taken:
            return True
        return any(taken.get(field) != self._taken.get(field) for field in _KNOWN)

    def read(self, row: Sequence[str]) -> dict[str, str]:
        fields = {field: unguarded(row[at]) for field, at in self._taken.items()}
        if fields.get("points") and fields.get("tons"):
            # Beside tons, a cost was in C-bills. Beside points, a weight was a class.
            del fields["points" if fields["tons"][0].isdigit() else "tons"]
        variant = fields.pop("variant", "")
        if fields.get("tons") and not fields["name"].endswith(variant):
            fields["name"] += f" {variant}"
        return fields
