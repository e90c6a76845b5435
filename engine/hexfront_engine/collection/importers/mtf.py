"""A design in a .mtf file of MegaMek."""

import re
from codecs import BOM_UTF8
from itertools import takewhile

from hexfront_engine.collection.importers import cells
from hexfront_engine.collection.importers.listing import Listing
from hexfront_engine.errors import Malformed

_HEAD = 20_000
"""The design is named within this many characters of the start."""
_KEY = re.compile(r"\n[ \t]*(chassis|model|clanname|mass|version)[ \t]*:(.*)", re.IGNORECASE)
_KEY_BYTES = re.compile(_KEY.pattern.encode(), re.IGNORECASE)


def needed_part(raw: bytes) -> bytes:
    """Cut a file down to the lines that are read, which makes guessing its encoding quicker."""
    head = b"\n" + raw[:_HEAD].removeprefix(BOM_UTF8).replace(b"\r", b"\n")
    keys = {key[1].lower(): key for key in reversed(list(_KEY_BYTES.finditer(head)))}
    if b"mass" not in keys:
        return raw
    if b"chassis" in keys:
        return b"".join(key[0] for key in keys.values())
    return head[: max(key.end() for key in keys.values())]


def read(text: str, listing: Listing) -> None:
    head = "\n" + text[:_HEAD].replace("\r", "\n")
    keys = {key.lower(): value.strip() for key, value in reversed(_KEY.findall(head))}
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
    """Read the unlabelled chassis and model that old files have after the version."""
    version = next(key for key in _KEY.finditer(head) if key[1].lower() == "version")
    lines = map(str.strip, head[version.end() :].split("\n"))
    filled = (line for line in lines if line and not line.startswith("#"))
    return [*takewhile(lambda line: ":" not in line, filled), "", ""][:2]
