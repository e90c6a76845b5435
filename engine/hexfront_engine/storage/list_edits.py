"""The steps of a collection's undo: each replaces one stretch of its list of entries."""

import json

from hexfront_engine import limits
from hexfront_engine.storage.changes import shared_start

_STACK_BYTES = 10_000_000


def between(before: list[str], after: list[str]) -> str:
    """Return an edit as JSON: how many entries stay at the start and the end, and those between."""
    start = shared_start(before, after)
    end = shared_start(before[start:][::-1], after[start:][::-1])
    return json.dumps([start, end, after[start : len(after) - end]], ensure_ascii=False)


def applied(edit: str, entries: list[str]) -> list[str]:
    start, end, middle = json.loads(edit)
    return [*entries[:start], *middle, *entries[len(entries) - end :]]


def pushed(stack: list[str], edit: str) -> list[str]:
    """The stack with one more step, and without its oldest if it has grown too large."""
    stack = [*stack, edit][-limits.COLLECTION_UNDOS :]
    while len(stack) > 1 and sum(map(len, stack)) > _STACK_BYTES:
        del stack[0]
    return stack
