"""The difference between two positions, as JSON: from a dotted path to its new value.

A saved order is replayed by applying these, never by running the rules again.
"""

from typing import Any

Changes = dict[str, Any]
"""None removes what is at a path. An index one past the end of a list appends."""


def between(before: Any, after: Any, path: str = "") -> Changes:
    if before == after:
        return {}
    if isinstance(before, list) and isinstance(after, list) and len(after) >= len(before):
        before, after = dict(enumerate(before)), dict(enumerate(after))
    elif not (isinstance(before, dict) and isinstance(after, dict)):
        return {path: after}
    changes: Changes = {}
    for key in before | after:
        changes |= between(before.get(key), after.get(key), f"{path}.{key}" if path else key)
    return changes


def apply(changes: Changes, fields: dict[str, Any]) -> None:
    for path, value in changes.items():
        *way, last = path.split(".")
        holder: Any = fields
        for key in way:
            holder = holder[int(key) if isinstance(holder, list) else key]
        if isinstance(holder, list):
            holder[int(last) : int(last) + 1] = [value]
        elif value is None:
            del holder[last]
        else:
            holder[last] = value
