"""A design to a file: MegaMek's .mtf and Solaris Skunk Werks' .ssw."""

import re
from codecs import BOM_UTF8
from contextlib import suppress
from html import unescape
from html.parser import HTMLParser
from itertools import takewhile

from hexfront_engine.collection.importers import cells
from hexfront_engine.collection.importers.listing import Listing
from hexfront_engine.errors import Malformed

_HEAD = 20_000
"""Both formats name the design within this many characters of their start."""
_MOST_CONFIGURATIONS = 500
_MTF_KEY = re.compile(r"\n[ \t]*(chassis|model|clanname|mass|version)[ \t]*:(.*)", re.IGNORECASE)
_MTF_KEY_BYTES = re.compile(_MTF_KEY.pattern.encode(), re.IGNORECASE)
_LOADOUT = re.compile(r"""<loadout\s(?:[^<>]{0,300}?\s)?name=(["'])([^<>]{0,300}?)\1""")


def needed_of_mtf(raw: bytes) -> bytes:
    """The lines that are read. Telling the encoding of the rest would double the time."""
    head = b"\n" + raw[:_HEAD].removeprefix(BOM_UTF8).replace(b"\r", b"\n")
    keys = {key[1].lower(): key for key in reversed(list(_MTF_KEY_BYTES.finditer(head)))}
    if b"mass" not in keys:
        return raw
    if b"chassis" in keys:
        return b"".join(key[0] for key in keys.values())
    return head[: max(key.end() for key in keys.values())]


def read_mtf(text: str, listing: Listing) -> None:
    head = "\n" + text[:_HEAD].replace("\r", "\n")
    keys = {key.lower(): value.strip() for key, value in reversed(_MTF_KEY.findall(head))}
    if "chassis" not in keys and "version" in keys:
        keys["chassis"], keys["model"] = _bare_chassis_and_model(head)
    if not keys.get("chassis") or "mass" not in keys:
        raise Malformed(
            f"It has no {'mass' if keys.get('chassis') else 'chassis'} line, "
            "so it is not a MegaMek 'Mech."
        )
    clan = f"({keys['clanname']})" if keys.get("clanname") else ""
    name = f"{keys['chassis']} {clan} {keys.get('model', '')}"
    listing.entries.append(cells.miniature({"name": name, "tons": keys["mass"]}))


def _bare_chassis_and_model(head: str) -> list[str]:
    """Old files have them on the lines after the version. The model may be missing."""
    version = next(key for key in _MTF_KEY.finditer(head) if key[1].lower() == "version")
    lines = map(str.strip, head[version.end() :].split("\n"))
    filled = (line for line in lines if line and not line.startswith("#"))
    return [*takewhile(lambda line: ":" not in line, filled), "", ""][:2]


class _RootFound(Exception):
    """The rest of the file need not be parsed."""


class _RootReader(HTMLParser):
    """Unlike an XML parser, this copes with the broken attributes that some SSW files have."""

    root: dict[str, str] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "mech":
            self.root = {key: value or "" for key, value in attrs}
        raise _RootFound


def read_ssw(text: str, listing: Listing) -> None:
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
        cells.add_misreading(listing, base, entry)
