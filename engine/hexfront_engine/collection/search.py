"""Finding a miniature: exactly for an order, and forgivingly while someone types."""

import re
from collections.abc import Callable, Sequence

from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.errors import Ambiguous
from hexfront_engine.text import folded, listed, unaccented

_WORD = re.compile(r"\w+")
_TWO_NAMES = re.compile(r"([^()]+) \(([^()]+)\)(.*)")
_MARGIN = 8
"""How far, out of 100, a near miss may score below the best."""
_ENOUGH = 5
"""With fewer plain matches than this, near misses are offered too."""


def look_up(typed: str, *lists: Sequence[Miniature]) -> Miniature | None:
    """The one entry that fits best, from the first list that has one."""
    for fits_it in _tests(typed):
        for entries in lists:
            fits = list(filter(fits_it, entries))
            # On the table, nothing tells 'Mechs of one name and weight apart.
            if len({fit.name_and_cost if fit.tons else id(fit) for fit in fits}) > 1:
                raise Ambiguous(
                    f"'{typed}' could be {listed((fit.described for fit in fits), 'or')}."
                )
            if fits:
                return fits[0]
    unquoted = typed.strip('"')
    return look_up(unquoted, *lists) if unquoted not in ("", typed) else None


def _tests(typed: str) -> tuple[Callable[[Miniature], bool], ...]:
    """The ways in which an entry can fit, the closest first."""
    text, plain = folded(typed), unaccented(typed)
    words = _WORD.findall(plain)
    return (
        lambda entry: text in (entry.name_and_cost.name, folded(entry.id)),
        lambda entry: plain in _spellings(entry.name),
        lambda entry: text in entry.name_and_cost.name or text in folded(entry.id),
        lambda entry: bool(plain) and any(plain in name for name in _spellings(entry.name)),
        lambda entry: bool(words) and _has_words(entry, words),
    )


def _spellings(name: str) -> list[str]:
    """ "Mad Cat (Timber Wolf) Prime" is also "mad cat prime" and "timber wolf prime"."""
    plain = unaccented(name)
    if match := _TWO_NAMES.fullmatch(plain):
        first, second, model = match.groups()
        return [plain, first + model, second + model]
    return [plain]


def _has_words(entry: Miniature, words: Sequence[str]) -> bool:
    """Whether an entry's description has every word. A number or a short word must be whole."""
    text = f"{entry.keywords} {entry.cost} {'points' if entry.points else 'tons'}"
    whole = _WORD.findall(text)
    return all(word in (whole if len(word) < 3 or word.isdigit() else text) for word in words)


def search(typed: str, entries: Sequence[Miniature]) -> list[Miniature]:
    """Entries that have every word typed, those that start with them first. Then near misses."""
    text = unaccented(typed)
    if not text:
        return list(entries)
    found = list(entries)
    for word in text.split():
        found = [entry for entry in found if word in entry.keywords]
    found.sort(key=lambda entry: _distance(text, entry))
    if len(found) >= _ENOUGH or len(text) < 3:
        return found
    from rapidfuzz import fuzz, process  # noqa: PLC0415

    keywords = [entry.keywords for entry in entries]
    near = process.extract(
        text[:60], keywords, scorer=fuzz.partial_ratio, score_cutoff=72, limit=40
    )
    plain = set(map(id, found))
    close = (entries[at] for _, score, at in near if score >= near[0][1] - _MARGIN)
    return found + [entry for entry in close if id(entry) not in plain]


def _distance(text: str, entry: Miniature) -> int:
    if entry.keywords.startswith(text):
        return 0
    if "(" in entry.name and any(name.startswith(text) for name in _spellings(entry.name)):
        return 1
    return 2 if text in entry.keywords else 3
