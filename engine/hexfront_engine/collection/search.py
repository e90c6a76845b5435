"""Finding a miniature: exactly for an order, and forgivingly while someone types."""

from collections.abc import Callable, Sequence

from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.errors import Ambiguous
from hexfront_engine.text import folded, listed

_MARGIN = 8
"""How far, out of 100, a near miss may score below the best."""
_ENOUGH = 5
"""With fewer plain matches than this, near misses are offered too."""


def look_up(typed: str, *lists: Sequence[Miniature]) -> Miniature | None:
    """The one entry with this name or id or, failing that, with this as part of one."""
    text = folded(typed)
    tests: tuple[Callable[[Miniature], bool], ...] = (
        lambda entry: text in (entry.kinship[0], folded(entry.id)),
        lambda entry: text in entry.kinship[0] or text in folded(entry.id),
    )
    for test in tests:
        for entries in lists:
            fits = list(filter(test, entries))
            if len(fits) > 1:
                raise Ambiguous(
                    f"'{typed}' could be {listed((fit.described for fit in fits), 'or')}."
                )
            if fits:
                return fits[0]
    unquoted = typed.strip('"')
    return look_up(unquoted, *lists) if unquoted not in ("", typed) else None


def search(typed: str, entries: Sequence[Miniature]) -> list[Miniature]:
    """Entries that have every word typed, those that start with them first. Then near misses."""
    text = folded(typed)
    if not text:
        return list(entries)
    found = list(entries)
    for word in text.split():
        found = [entry for entry in found if word in entry.keywords]
    found.sort(key=lambda entry: (not entry.keywords.startswith(text), text not in entry.keywords))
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
