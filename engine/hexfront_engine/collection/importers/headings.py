"""The headings that people write, and the field that each one means."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from hexfront_engine.errors import Malformed
from hexfront_engine.text import folded, listed, unaccented

# Where a table has two headings for one field, the earlier one here is used.
_USUAL = {
    "name": "name, unit name, figure name, mech name, chassis, unit, figure, miniature, mech, "
    "battlemech, mek, mini, model name, model, design, piece, item, nom, nazwa, einheit, "
    "название, имя, 名前",
    "model": "model",
    "variant": "variant, configuration, model code, designation",
    "points": "points, pts, point value, point cost, points cost, point, pt, points value, "
    "pts cost, pts value, pv, punkte, puntos, punkty, punti, очки, ポイント, cost",
    "tons": "tons, tonnage, tonnes, ton, mass, tonnen, weight, wt",
    "copies": "copies, qty, quantity, owned, qty owned, quantity owned, count, have, amount, own, "
    "got, how many, stock, collection, qnty, qt, pcs, anzahl, menge, quantite, cantidad, ilosc, "
    "количество",
    "id": "id, figure id, unit id, collector number, collector no, code, collector, collectors, "
    "catalog, catalogue, cat no, figure number, figure no, fig no, unit number, sku, ref",
    "faction": "faction, house, affiliation, allegiance, fraktion",
    "type": "type, unit type, category, kind",
    "rank": "rank, experience",
    "unique": "unique",
    "infiltrate": "infiltrate, infiltrator, infiltration",
    "bv": "bv, bv2, battle value, base bv",
}
_HEADINGS = {field: headings.split(", ") for field, headings in _USUAL.items()}
FIELDS = tuple(field for field in _HEADINGS if field != "bv")
"""What a column can be taken for. A BV only shows which game a list is for."""

# Words that may stand beside a usual heading without changing what it means.
_ASIDES = {
    field: frozenset(f"the my of in per unit figure fig mini miniature mech {words}".split())
    for field, words in {
        "name": "full display s",
        "points": "each ea base printed build value cost model total",
        "tons": "t metric each",
        "copies": "number no num nr i it total models minis figures miniatures box on hand",
        "id": "number no num nr s",
        "faction": "name",
        "variant": "name",
        "unique": "is",
        "infiltrate": "has can",
    }.items()
}
_NOT_THE_GAMES = re.compile(r"[$€£¥]|\b(?:usd|eur|gbp|c ?bills?|paid|g|grams?|kg|oz|lbs?|class)\b")
_NOT_OWNED = {"painted", "unpainted", "wanted", "want", "needed", "need", "missing", "sold"}
_NOT_OWNED |= {"trade", "spare", "wish", "to", "max", "ammo", "weapon", "click", "clicks"}
_PERHAPS_COPIES = {"collected", "acquired", "inventory", "models", "minis", "figures", "stuck"}
_A_NUMBER = {"", "no", "nr", "num", "number", "n", "x"}


class Meaning(NamedTuple):
    rank: int
    """The lowest is the likeliest."""
    usual: str
    """The usual heading that it comes down to."""


def plain(heading: str) -> str:
    """ "pointsEach", "points_each" and "Points (each):" are all "points each"."""
    heading = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|ID)", " ", heading[:80])
    heading = re.sub(r"#\s*$", " number", heading)
    return " ".join(re.sub(r"[\W_]", " ", unaccented(heading)).split())


def bare(heading: str) -> str:
    """Return the plain form of a heading, without what follows in brackets."""
    return plain(re.sub(r"[(\[].*", "", heading[:80]))


@lru_cache(maxsize=1_000)
def meanings(heading: str) -> dict[str, Meaning]:
    """The fields that a heading could stand for."""
    whole, unqualified = plain(heading), bare(heading)
    is_money_or_grams = _NOT_THE_GAMES.search(heading[:80].lower().replace("-", " "))
    found = {}
    for field in _HEADINGS:
        meaning = _meaning(field, whole) or _meaning(field, unqualified)
        if not meaning or (is_money_or_grams and field in ("points", "tons")):
            continue
        if field == "copies" and _NOT_OWNED.intersection(whole.split()):
            continue
        if field == "points" and "total" in whole.split():
            meaning = meaning._replace(rank=1_000)
        found[field] = meaning
    return found


@lru_cache
def _plain_headings(field: str) -> list[str]:
    return [plain(heading) for heading in _HEADINGS[field]]


def _meaning(field: str, heading: str) -> Meaning | None:
    usual = _plain_headings(field)
    if heading in usual:
        return Meaning(2 * usual.index(heading), heading)
    words = heading.split()
    known = [word for word in usual if word in words]
    if known and set(words) <= {*known, *_ASIDES.get(field, ())}:
        return Meaning(2 * usual.index(known[0]) + 1, known[0])
    return None


def could_be_copies(heading: str) -> bool:
    """Whether a heading hints at copies but is too vague to take, like "Qty at the club"."""
    words = set(plain(heading).split())
    counts = words & {"copies", "qty", "quantity", "owned", "own", "have"}
    return plain(heading) in _PERHAPS_COPIES or (bool(counts) and not words & _NOT_OWNED)


def is_status(heading: str) -> bool:
    return not {"status", "ownership"}.isdisjoint(plain(heading).split())


def is_just_a_number(heading: str) -> bool:
    """Whether a heading is like "#" or "No.", which may stand over ids, copies or row numbers."""
    return bool(heading) and plain(heading) in _A_NUMBER


def find(wanted: str, header: Sequence[str]) -> int | None:
    """The column that a player means, by its heading or else by its number."""
    for form in (folded, plain):
        forms = [form(heading) for heading in header]
        if form(wanted) and form(wanted) in forms:
            return forms.index(form(wanted))
    if re.fullmatch("[0-9]{1,3}", wanted) and 1 <= int(wanted) <= len(header):
        return int(wanted) - 1
    return None


def chosen_columns(typed: Iterable[str]) -> dict[str, str]:
    """Parse choices written as FIELD=HEADING."""
    columns = {}
    for choice in typed:
        word, equals, heading = choice.partition("=")
        fields = [field for field in meanings(word) if field in FIELDS]
        if not equals or not fields:
            raise Malformed(
                f"'{choice[:60]}' is not like FIELD=HEADING, "
                f"where FIELD is {listed(FIELDS, 'or', len(FIELDS))}."
            )
        columns[fields[-1]] = heading.strip()
    return columns
