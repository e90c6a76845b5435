"""A design in a .ssw file of Solaris Skunk Werks."""

import re
from contextlib import suppress
from html import unescape
from html.parser import HTMLParser

from hexfront_engine.collection.importers import cells
from hexfront_engine.collection.importers.listing import Listing
from hexfront_engine.errors import Malformed

_HEAD = 20_000
"""The design is named within this many characters of the start."""
_MOST_CONFIGURATIONS = 500
_LOADOUT = re.compile(r"""<loadout\s(?:[^<>]{0,300}?\s)?name=(["'])([^<>]{0,300}?)\1""")


class _RootFound(Exception):
    """The rest of the file need not be parsed."""


class _RootReader(HTMLParser):
    """Unlike an XML parser, this copes with the broken attributes that some SSW files have."""

    root: dict[str, str] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "mech":
            self.root = {key: value or "" for key, value in attrs}
        raise _RootFound


def read(text: str, listing: Listing) -> None:
    """An OmniMech is one entry for each of its configurations, as in MegaMek."""
    reader = _RootReader()
    with suppress(_RootFound, AssertionError):  # The second is for a declaration that it lacks.
        reader.feed(text[:_HEAD])
    root = reader.root
    if not root.get("name") or "tons" not in root:
        raise Malformed(
            "It does not start with a <mech> that has a name and tons, so it is not an SSW design."
        )
    base = {"name": f"{root['name']} {root.get('model', '')}", "tons": root["tons"]}
    is_omni = root.get("omnimech", "").lower() == "true"
    loadouts = [unescape(name) for _, name in _LOADOUT.findall(text)] if is_omni else []
    if len(loadouts) > _MOST_CONFIGURATIONS:
        raise Malformed(f"An OmniMech can have at most {_MOST_CONFIGURATIONS} configurations.")
    for loadout in dict.fromkeys(loadouts or [""]):
        entry = cells.miniature(base | {"name": f"{base['name']} {loadout}"})
        listing.entries.append(entry)
