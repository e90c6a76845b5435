"""The difference between two positions, as JSON: from a dotted path to its new value.

A saved order is replayed by applying these, never by running the rules again.
"""

from collections.abc import Sequence
from typing import Any

Changes = dict[str, Any]
"""None removes a key. An index one past the end of a list appends."""

_REMOVE = "-"
"""After an index, it takes that item out of the list."""


def between(before: Any, after: Any, path: str = "") -> Changes:
    if before == after:
        return {}
    if isinstance(before, list) and isinstance(after, list):
        if len(after) < len(before):
            return _shortened(before, after, path)
        before, after = dict(enumerate(before)), dict(enumerate(after))
    elif not (isinstance(before, dict) and isinstance(after, dict)):
        return {path: after}
    changes: Changes = {}
    for key in before | after:
        changes |= between(before.get(key), after.get(key), f"{path}.{key}" if path else key)
    return changes


def _shortened(before: list[Any], after: list[Any], path: str) -> Changes:
    """Record a single removal as such, so that dropping a unit does not rewrite the force."""
    place = shared_start(before, after)
    if after and before[place + 1 :] == after[place:]:
        return {f"{path}.{place}{_REMOVE}": None}
    return {path: after}


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items two lists begin with alike."""
    differences = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def apply(changes: Changes, fields: dict[str, Any]) -> None:
    for path, value in changes.items():
        *way, last = path.split(".")
        holder: Any = fields
        for key in way:
            holder = holder[int(key) if isinstance(holder, list) else key]
        if isinstance(holder, list) and last.endswith(_REMOVE):
            del holder[int(last.removesuffix(_REMOVE))]
        elif isinstance(holder, list):
            holder[int(last) : int(last) + 1] = [value]
        elif value is None:
            holder.pop(last, None)
        else:
            holder[last] = value
