"""Play that was undone, kept as a version that holds only its own entries.

It names the entry that it came after. That one is in the save or in another version, since
whatever leaves the save is kept.
"""

from collections.abc import Iterable
from contextlib import suppress

from pydantic_core import from_json

from hexfront_engine.errors import Damaged, Missing
from hexfront_engine.storage import pages
from hexfront_engine.storage.digests import digest, entry_id
from hexfront_engine.storage.tinydb_file import Fields, TinyDBFile, loaded
from hexfront_engine.storage.version_folder import Version, VersionFolder


def keep(
    folder: VersionFolder, after: str, entries: list[str], stood: str, instead: str = ""
) -> Version | None:
    """Keep entries that followed another, unless the entry that comes `instead` just repeats them.

    The same play at another time is kept once, but never at the cost of an entry that some
    version needs to follow on from.
    """
    anchors = {_anchor(version) for version in _all(folder)}
    if anchors.intersection(map(entry_id, entries)):
        essence = digest("\n".join(entries))
    else:
        essence = _essence(entries)
        if instead and essence == _essence([instead]):
            return None
    file = TinyDBFile(folder.folder, "undone play")
    tables = file.read() | {"play": {"1": {"stood": stood, "entries": entries}}}
    return folder.keep(file.serialised(tables), f"{entry_id(after)}.{essence}", "undone", anew=True)


def read(version: Version) -> Fields:
    """Return a version's document: its `entries`, and where play `stood` after them."""
    return loaded(version.path, "undone play").tables["play"]["1"]


def has_all(folder: VersionFolder, entries: set[str], game: TinyDBFile) -> bool:
    """Whether each entry is kept as undone play, or was given again and so needs no keeping."""
    kept = {text for version in _all(folder) for text in _entries_if_good(version)}
    if not (lacking := entries - kept):
        return True
    if {_anchor(version) for version in _all(folder)}.intersection(map(entry_id, lacking)):
        return False
    given = {_essence([text]) for text in (*kept, *pages.texts(game.tables["pages"]))}
    return all(_essence([text]) in given for text in lacking)


def orphans(folder: VersionFolder, games: Iterable[TinyDBFile]) -> list[Version]:
    """Return the undone play that cannot be brought back, since what it followed is in no file."""
    left, known, games = _all(folder), set[str](), iter(games)
    while left and (game := next(games, None)):
        known.update(map(entry_id, pages.texts(game.tables["pages"])))
        while joined := [version for version in left if _anchor(version) in known]:
            known.update(entry_id(text) for version in joined for text in _entries_if_good(version))
            left = [version for version in left if version not in joined]
    return left


def rebuilt(
    folder: VersionFolder, version: Version, games: Iterable[TinyDBFile]
) -> tuple[TinyDBFile, pages.Pages]:
    """The first of these whole games that the play leads back to, and its pages with the play."""
    ways_back = _ways_back(folder, version)
    for game in games:
        texts = pages.texts(game.tables["pages"])
        for index in reversed(range(len(texts))):
            if entries := ways_back.get(entry_id(texts[index])):
                return game, pages.continued(game.tables["pages"], index + 1, entries)
    raise Damaged(
        f"Version {version.number} cannot be brought back: the play before it is in no file."
    )


def _ways_back(folder: VersionFolder, version: Version) -> dict[str, list[str]]:
    """Map each entry that the play can be joined to, to all the entries after that one."""
    leading_to: dict[str, list[tuple[str, list[str], int]]] = {}
    for other in _all(folder):
        entries = _entries_if_good(other)
        for index, text in enumerate(entries):
            leading_to.setdefault(entry_id(text), []).append((_anchor(other), entries, index))
    ways = {_anchor(version): read(version)["entries"]}
    waiting = list(ways)
    while waiting:
        anchor = waiting.pop()
        for earlier, entries, index in leading_to.get(anchor, ()):
            if earlier not in ways:
                ways[earlier] = entries[: index + 1] + ways[anchor]
                waiting.append(earlier)
    return ways


def _all(folder: VersionFolder) -> list[Version]:
    return [version for version in folder.newest_first() if version.why == "undone"]


def _anchor(version: Version) -> str:
    return version.key.partition(".")[0]


def _entries_if_good(version: Version) -> list[str]:
    with suppress(Damaged, Missing):
        return list(read(version)["entries"])
    return []


def _essence(entries: list[str]) -> str:
    return digest(repr([from_json(text) | {"at": 0, "id": ""} for text in entries]))
