"""A game's entries as they are stored: JSON texts, fifty to a document.

Opening a long game then parses only the entries that are looked at, and an order rewrites one
document. Some pages start with a whole position, so that none is far to replay.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic_core import from_json, to_json

from hexfront_engine.storage import changes

PAGE = 50
_ENTRIES_PER_START = 8
"""A page has a start only after this many times its size in entries, however large a force gets."""

Pages = dict[str, dict[str, Any]]
"""The pages by document id, counted from "1"."""


def first(start: dict[str, Any], text: str) -> Pages:
    return {"1": {"entries": [text], "start": to_json(start).decode()}}


def total(pages: Pages) -> int:
    return (len(pages) - 1) * PAGE + len(pages[str(len(pages))]["entries"])


def text(pages: Pages, index: int) -> str:
    page, place = divmod(index, PAGE)
    return str(pages[str(page + 1)]["entries"][place])


def texts(pages: Pages, start: int = 0) -> list[str]:
    ids = range(start // PAGE + 1, len(pages) + 1)
    return [text for id in ids for text in pages[str(id)]["entries"]][start % PAGE :]


def fields_after(pages: Pages, index: int) -> dict[str, Any]:
    """Return the position after an entry. No rule runs."""
    return next(replay(pages, [index]))


def replay(pages: Pages, indexes: Iterable[int]) -> Iterator[dict[str, Any]]:
    """Yield the position after each of some entries, in rising order. Each overwrites the last."""
    fields: dict[str, Any] = {}
    following = -1
    for index in indexes:
        id = _latest_start(pages, index // PAGE + 1)
        if following < (id - 1) * PAGE:
            fields, following = from_json(pages[str(id)]["start"]), (id - 1) * PAGE
        for number in range(following, index + 1):
            changes.apply(from_json(text(pages, number)).get("changes", {}), fields)
        following = index + 1
        yield fields


def continued(pages: Pages, kept: int, more: list[str]) -> Pages:
    """The first `kept` entries, and then some more. Pages that stay as they are are shared."""
    last, place = divmod(kept - 1, PAGE)
    new = {str(id): pages[str(id)] for id in range(1, last + 2)}
    room = PAGE - place - 1
    page = new[str(last + 1)]
    new[str(last + 1)] = page | {"entries": page["entries"][: place + 1] + more[:room]}
    for offset in range(room, len(more), PAGE):
        new[str(len(new) + 1)] = {"entries": more[offset : offset + PAGE], **_next_start(new)}
    return new


def _latest_start(pages: Pages, id: int) -> int:
    while "start" not in pages[str(id)]:
        id -= 1
    return id


def _next_start(pages: Pages) -> dict[str, str]:
    start = to_json(fields_after(pages, total(pages) - 1)).decode()
    since = texts(pages, (_latest_start(pages, len(pages)) - 1) * PAGE)
    return {"start": start} if sum(map(len, since)) >= _ENTRIES_PER_START * len(start) else {}
