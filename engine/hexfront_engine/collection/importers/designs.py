"""One 'Mech to a file: MegaMek's .mtf and Solaris Skunk Werks' .ssw."""

from contextlib import suppress
from html.parser import HTMLParser
from itertools import takewhile

from hexfront_engine.collection.importers import cells
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.errors import Malformed

_HEAD = 20_000
"""Both formats say what is needed within this many characters of their start."""


def read_mtf(text: str) -> Miniature:
    lines = [
        line.strip() for line in text[:_HEAD].splitlines() if not line.lstrip().startswith("#")
    ]
    keys: dict[str, str] = {}
    for key, colon, value in (line.partition(":") for line in lines):
        if colon:
            keys.setdefault(key.strip().lower(), value.strip())
    if "chassis" not in keys and "version" in keys:
        # Old files have the chassis and then the model, which may be empty, on bare lines.
        start = next(at for at, line in enumerate(lines) if line.lower().startswith("version"))
        bare = [*takewhile(lambda line: ":" not in line, filter(None, lines[start + 1 :])), "", ""]
        keys["chassis"], keys["model"] = bare[:2]
    if not keys.get("chassis") or "mass" not in keys:
        raise Malformed(
            f"It has no {'mass' if keys.get('chassis') else 'chassis'} line, "
            "so it is not a MegaMek 'Mech."
        )
    clan = f"({keys['clanname']})" if keys.get("clanname") else ""
    return cells.miniature(
        {"name": f"{keys['chassis']} {clan} {keys.get('model', '')}", "tons": keys["mass"]}
    )


class _RootReader(HTMLParser):
    """Unlike an XML parser, this copes with the broken attributes that some SSW files have."""

    root: dict[str, str] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self.root is None:
            self.root = {key: value or "" for key, value in attrs} if tag == "mech" else {}


def read_ssw(text: str) -> Miniature:
    reader = _RootReader()
    with suppress(AssertionError):  # How it reports a declaration that it does not know.
        reader.feed(text[:_HEAD])
    root = reader.root or {}
    if not root.get("name") or "tons" not in root:
        raise Malformed(
            "It does not start with a <mech> that has a name and tons, so it is not an SSW design."
        )
    return cells.miniature(
        {"name": f"{root['name']} {root.get('model', '')}", "tons": root["tons"]}
    )
