"""Whole games: making, listing, renaming, deleting, branching and recovering them."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from random import Random
from typing import NamedTuple

from hexfront_engine.errors import Damaged, DiskTrouble, HexfrontError, Missing, Refused, TooNew
from hexfront_engine.games.game import Game, now
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.play import start
from hexfront_engine.rules.setup import Setup
from hexfront_engine.seats.visibility import TABLE
from hexfront_engine.storage import disk, kept_versions
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.entry import Entry
from hexfront_engine.storage.journal import Journal
from hexfront_engine.storage.saves_folder import COLLECTIONS, Saves, game_name, same_name
from hexfront_engine.storage.tinydb_file import TinyDBFile
from hexfront_engine.text import folded
from hexfront_engine.views import hints
from hexfront_engine.views.history import History


class Summary(NamedTuple):
    """A row in a list of games. One that cannot be opened has the trouble instead of a state."""

    name: str
    state: GameState | None = None
    played: datetime | None = None
    trouble: HexfrontError | None = None

    @property
    def status(self) -> str:
        if self.state:
            return self.state.say(hints.headline(self.state))
        match self.trouble:
            case Damaged():
                return "damaged"
            case Missing():
                return "vanished"
            case TooNew():
                return "from a newer Hexfront"
        return "cannot be read"

    @property
    def recoverable(self) -> bool:
        return isinstance(self.trouble, Damaged | Missing)


def summary(saves: Saves, name: str) -> Summary:
    try:
        history = Game(saves, name).history
    except HexfrontError as trouble:
        return Summary(name, trouble=trouble)
    return Summary(name, history.now, history.last_played)


def fresh_seed() -> int:
    return Random().randrange(10**9)


def create(saves: Saves, name: str, setup: Setup) -> str:
    position, events = start(setup)
    game_name(name)
    saves.make()
    with saves.locked():
        name = _claim(saves, name)
        journal = Journal(saves.path(name))
        journal.begin(setup, position, Entry(at=now(), says=events, round=1, starts_turn=True))
        _first_backup(saves, name, journal.storage.raw or b"", round=1)
    return name


def branch(saves: Saves, name: str, history: History, point: int) -> str:
    """Make a new game out of the past of another, which stays as it is."""
    with saves.locked():
        return _add(saves, name, history.journal.copy_up_to(point + 1))


def rename(saves: Saves, name: str, wish: str) -> str:
    with saves.locked():
        name = saves.find(name)
        new = game_name(wish) if folded(wish) == folded(name) else _claim(saves, wish)
        with disk.explained("rename", saves.path(name)):
            saves.path(name).rename(saves.path(new))
            disk.sync(saves.folder)
            if saves.backups(name).folder.is_dir():
                saves.backups(name).folder.rename(saves.backups(new).folder)
    return new


def rename_player(saves: Saves, name: str, seat: int, wish: str) -> None:
    with saves.locked():
        journal = Journal(saves.path(saves.find(name)))
        journal.load()
        old = journal.setup.names[seat]
        journal.change_setup(journal.setup.renamed(seat, wish))
    new, collections = journal.setup.names[seat], Collections(saves)
    # Collections go by name, and the player still owns the same miniatures.
    with suppress(HexfrontError):
        if collections.of(old) and not collections.of(new):
            collections.share(new, old)


def delete(saves: Saves, name: str) -> None:
    """Put a game on the shelf, from where `bring_back` fetches it."""
    with saves.locked():
        if name in saves.vanished():
            _shelve_backups(saves, name)
            return
        name = saves.find(name)
        if summary(saves, name).recoverable:
            kept_versions.put_away(saves, name, "damaged")
            _shelve_backups(saves, name)
        else:
            kept_versions.put_away(saves, name, "deleted")
            saves.backups(name).clear()


def bring_back(saves: Saves, kept: kept_versions.Kept) -> str:
    """Returns the game's name, which has a number added if the old one is taken."""
    saves.make()
    with saves.locked(), disk.explained("bring back", kept.path):
        name = _add(saves, saves.suggest(kept.name), kept.path.read_bytes())
        kept.path.unlink()
    return name


def kept_at(kept: kept_versions.Kept) -> str:
    """The point that a kept game stands at."""
    try:
        return _read(kept.name, kept.path)[1]
    except HexfrontError:
        return "cannot be read"


def recover(saves: Saves, typed: str) -> str:
    """Put the newest good backup in place of a damaged or vanished file, and say what was done."""
    if folded(typed) == COLLECTIONS:
        name = COLLECTIONS
    else:
        name = same_name(game_name(typed), saves.vanished()) or saves.find(typed)
    saves.make()
    with saves.locked():
        try:
            _read(name, saves.path(name))
        except (Damaged, Missing):
            raw, point = _newest_good(saves, name)
        else:
            raise Refused(f"'{name}' is not damaged, so nothing was changed.")
        said = f"Recovered '{name}'. It is back at {point}."
        if saves.path(name).exists():
            said += f" The damaged file is kept as {kept_versions.put_away(saves, name, 'damaged')}"
        with disk.explained("save", saves.path(name)):
            disk.write_durably(saves.path(name), raw)
    return said


def _read(name: str, path: Path) -> tuple[bytes, str]:
    """A file's bytes if it is good, and the point that it stands at."""
    if name == COLLECTIONS:
        storage = TinyDBFile(path, "collections")
        storage.load()
        return (
            storage.raw or b"",
            f"its state of {datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}",
        )
    journal = Journal(path)
    journal.load()
    history = History(journal, TABLE)
    headline = history.now.say(hints.headline(history.now))
    point = f"{headline}, as of {history.last_played:%Y-%m-%d %H:%M}"
    return journal.storage.raw or b"", point


def _newest_good(saves: Saves, name: str) -> tuple[bytes, str]:
    for path in saves.backups(name).newest_first():
        with suppress(Damaged):
            return _read(name, path)
    raise Refused(f"There is no good backup of '{name}', so nothing was changed.")


def _shelve_backups(saves: Saves, name: str) -> None:
    with suppress(Refused):
        kept_versions.keep(saves, name, _newest_good(saves, name)[0], "vanished")
    saves.backups(name).clear()


def _claim(saves: Saves, wish: str) -> str:
    """A name for a new file. A vanished game that had it must not lend the new one its backups."""
    name = saves.unused(wish)
    if vanished := same_name(name, saves.vanished()):
        _shelve_backups(saves, vanished)
    return name


def _add(saves: Saves, wish: str, raw: bytes) -> str:
    name = _claim(saves, wish)
    with disk.explained("save", saves.path(name)):
        disk.write_durably(saves.path(name), raw)
    _first_backup(saves, name, raw, round=0)
    return name


def _first_backup(saves: Saves, name: str, raw: bytes, round: int) -> None:
    # The game is made all the same, and its next turn reports the trouble if it lasts.
    with suppress(DiskTrouble):
        saves.backups(name).add(raw, round)
