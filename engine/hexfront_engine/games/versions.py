"""The one list of a game's other versions, or of the collections', and bringing one back."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from datetime import datetime
from typing import NamedTuple

from hexfront_engine.errors import Damaged, HexfrontError, Missing, Refused, TooNew
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.position import Position
from hexfront_engine.seats.visibility import without_any_secret
from hexfront_engine.storage import kept_versions, pages, undone_play
from hexfront_engine.storage.backups import Backups
from hexfront_engine.storage.collections import overview
from hexfront_engine.storage.journal import Journal
from hexfront_engine.storage.meta import Kept
from hexfront_engine.storage.saves_folder import COLLECTIONS, Saves, game_name, holds_of, same_name
from hexfront_engine.storage.tinydb_file import TinyDBFile, loaded
from hexfront_engine.storage.version_folder import Version, Why
from hexfront_engine.text import folded
from hexfront_engine.views.guidance.just_played import where_play_stood

REASONS: dict[Why, str] = {
    "backup": "backup",
    "undone": "undone play",
    "overwritten": "overwritten",
    "replaced": "before a recovery",
    "rewritten": "before a large change",
    "spare": "before damage or loss",
    "deleted": "deleted",
    "vanished": "its save vanished",
    "abandoned": "undone play",
    "conflict": "a sync tool's copy",
    "upgraded": "before the upgrade",
}


class Listed(NamedTuple):
    """A row of the list. It tells nothing of any force."""

    name: str
    number: int
    when: datetime
    why: Why
    stood: str
    is_good: bool = True
    is_another_game: bool = False
    """The version is of a different game from the one that has this name now."""

    @property
    def reason(self) -> str:
        return REASONS[self.why]


def find(saves: Saves, typed: str) -> str:
    """The name of the collections or of a game, even one whose save is gone."""
    if folded(typed) == COLLECTIONS:
        return COLLECTIONS
    name = game_name(typed)
    try:
        return saves.find(name)
    except Missing:
        if found := same_name(name, [*saves.vanished(), *deleted_names(saves)]):
            return found
        raise


def deleted_names(saves: Saves) -> list[str]:
    set_aside = {orphan.name for orphan in kept_versions.set_aside_earlier(saves)}
    gone = {name for name in set_aside if not saves.path(name).exists()} - set(saves.vanished())
    return sorted(gone.union(saves.deleted()))


def listing(saves: Saves, typed: str) -> list[Listed]:
    """List what can be brought back, newest first, without duplicates or copies of the present."""
    name = find(saves, typed)
    backups = Backups(saves, name)
    try:
        present = _present(saves, name, backups, only_reading=True)
    except TooNew:
        present = None
    kept_versions.adopt(saves, name)
    game = Journal.of(present) if present and name != COLLECTIONS else None
    seen = {present.content_key} if present else set()
    rows, orphans = [], undone_play.orphans(backups.folder, _whole_games(backups, present))
    # Where a backup has a twin, it is the twin that has a reason worth showing.
    for version in sorted(backups.folder.newest_first(), key=lambda v: v.why == "backup"):
        key, row = _row(name, version, game)
        if key is not None and key not in seen and version not in orphans:
            seen.add(key)
            rows.append(row)
    return sorted(rows, key=lambda row: (row.when, row.number), reverse=True)


def deleted_games(saves: Saves) -> list[Listed]:
    """The last version of each game that was deleted, newest first."""
    rows = []
    for name in deleted_names(saves):
        kept_versions.adopt(saves, name)
        if versions := _best_first(Backups(saves, name)):
            rows.append(_row(name, versions[0], None)[1])
    return sorted(rows, key=lambda row: row.when, reverse=True)


def recover(saves: Saves, typed: str, number: int | None = None) -> str:
    """Bring back a version or, for a damaged or lost file, the newest good one."""
    name = find(saves, typed)
    saves.make()
    with saves.locked(name):
        backups = Backups(saves, name)
        present = _present(saves, name, backups)
        kept_versions.adopt(saves, name)
        latest = None if present else next(iter(backups.keep_spares("spare")), None)
        if number is not None:
            version = _numbered(name, backups, number)
        elif present:
            raise Refused(
                f"'{name}' is not damaged, so nothing was changed. To bring back another "
                "version, give its number, which 'hexfront versions' lists."
            )
        else:
            version = latest or _newest_good(name, backups)
        # The newest spare may be one that cannot be read.
        is_latest = version == latest and _is_newest_spare(backups, version)
        said = _bring_back(saves, name, backups, version, present)
    if present or number is not None or version.why == "deleted":
        return said
    if is_latest:
        return f"{said} At most the latest {'change' if name == COLLECTIONS else 'order'} was lost."
    return f"{said} That copy is from {version.when:%Y-%m-%d %H:%M}, and anything later was lost."


def contents(saves: Saves, name: str, number: int) -> tuple[Journal, pages.Pages, int]:
    """A game with a version's setup, the version's entries, and how many are in force."""
    backups = Backups(saves, name)
    present = _present(saves, name, backups, only_reading=True)
    return _contents(backups, _numbered(name, backups, number), present)


def state_of(saves: Saves, row: Listed) -> GameState | None:
    """A version's map, without any force. None for collections, or if it is unreadable."""
    if row.name != COLLECTIONS:
        with suppress(HexfrontError):
            game, entries, done = contents(saves, row.name, row.number)
            position = Position.model_validate(pages.fields_after(entries, done - 1))
            return without_any_secret(GameState(game.setup, position))
    return None


def _newest_good(name: str, backups: Backups) -> Version:
    for version in _best_first(backups):
        if _row(name, version, None)[1].is_good:
            return version
    raise Refused(f"There is no good backup of '{name}', so nothing was changed.")


def _best_first(backups: Backups) -> list[Version]:
    """Order the versions for recovery: newest first, with undone play last."""
    return sorted(backups.folder.newest_first(), key=lambda v: v.why in ("undone", "abandoned"))


def _is_newest_spare(backups: Backups, version: Version) -> bool:
    newest = backups.readable(backups.folder.spares()[:1])
    return any(file.content_key == version.key for file in newest)


def _present(
    saves: Saves, name: str, backups: Backups, *, only_reading: bool = False
) -> TinyDBFile | None:
    """Load the file, or return None if it is damaged or gone. Displaced play is kept either way."""
    file = TinyDBFile(saves.path(name), holds_of(name))
    try:
        backups.catch_up(file, only_reading=only_reading)
        if name != COLLECTIONS:
            Journal.of(file)
    except (Damaged, Missing):
        with suppress(HexfrontError):
            backups.keep_spares("spare")
        return None
    return file


def _numbered(name: str, backups: Backups, number: int) -> Version:
    for version in backups.folder.newest_first():
        if version.number == number:
            if not _row(name, version, None)[1].is_good:
                raise Refused(f"Version {number} cannot be read, so nothing was changed.")
            return version
    raise Refused(f"'{name}' has no version {number}. 'hexfront versions' lists those it has.")


def _row(name: str, version: Version, present: Journal | None) -> tuple[str | None, Listed]:
    """Return a key that identical versions share, or None to leave it unlisted, and its row."""
    row = Listed(name, version.number, version.when, version.why, "")
    try:
        if version.why == "undone":
            play = undone_play.read(version)
            key = None if present and _ends_with(present, play["entries"]) else version.key
            return key, row._replace(stood=play["stood"])
        file = loaded(version.path, holds_of(name))
        if name == COLLECTIONS:
            return file.content_key, row._replace(stood=overview(file))
        journal = Journal.of(file)
        stood = where_play_stood(journal, journal.done - 1)
    except TooNew:
        return version.path.name, row._replace(stood="needs a newer Hexfront", is_good=False)
    except HexfrontError:
        return None, row._replace(stood="cannot be read", is_good=False)
    if present and not present.is_same_game(journal):
        stood = f"another game, of {', '.join(journal.setup.names)}: {stood}"
        return file.content_key, row._replace(stood=stood, is_another_game=True)
    return file.content_key, row._replace(stood=stood)


def _ends_with(game: Journal, entries: list[str]) -> bool:
    start = max(0, game.done - len(entries))
    return [game.fingerprint(index) for index in range(start, game.done)] == entries


def _contents(
    backups: Backups, version: Version, present: TinyDBFile | None
) -> tuple[Journal, pages.Pages, int]:
    if version.why == "undone":
        file, entries = undone_play.rebuilt(backups.folder, version, _whole_games(backups, present))
        return Journal.of(file), entries, pages.total(entries)
    game = Journal.of(loaded(version.path, "game"))
    return game, game.storage.tables["pages"], game.done


def _whole_games(backups: Backups, present: TinyDBFile | None) -> Iterator[TinyDBFile]:
    if present:
        yield present
    yield from backups.readable([v for v in backups.folder.newest_first() if v.why != "undone"])


def _bring_back(
    saves: Saves, name: str, backups: Backups, version: Version, present: TinyDBFile | None
) -> str:
    """Write a version as the successor of the present file, so that open terminals follow it."""
    path = saves.path(name)
    if name == COLLECTIONS:
        source = loaded(version.path, "collections")
    else:
        game, entries, done = _contents(backups, version, present)
        source = game.storage
    file = copy(present or next(backups.readable(backups.folder.spares()), source))
    file.path = path
    also = ""
    if present:
        kept = Kept("replaced", backups.keep(present, "replaced", anew=True).number, file.revision)
        also = f" What it replaced is kept as version {kept.number}."
    else:
        kept = Kept("recovered", version.number, file.revision)
        if path.exists():
            also = f" The damaged file is kept as {kept_versions.keep_damaged(saves, name)}."
    with backups.writing(file):
        if name == COLLECTIONS:
            file.write(source.read())
            stood = overview(file)
        else:
            journal = Journal.of(file)
            id = game.id or (journal.id if journal.is_same_game(game) else "")
            journal.become(game, entries, done, id=id, kept=kept)
            stood = where_play_stood(journal, done - 1)
    return f"Recovered '{name}'. It is back at {stood}{also}"
