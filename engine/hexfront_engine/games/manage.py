"""Whole games: making, listing, renaming, deleting and branching them."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from random import Random
from typing import NamedTuple

from hexfront_engine import system
from hexfront_engine.errors import Damaged, HexfrontError, Missing, TooNew
from hexfront_engine.games import versions
from hexfront_engine.games.game import Game
from hexfront_engine.games.notice import Notice
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.play import start
from hexfront_engine.rules.setup import Setup
from hexfront_engine.storage import disk, kept_versions, pages
from hexfront_engine.storage.backups import Backups
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.digests import digest
from hexfront_engine.storage.entry import Entry
from hexfront_engine.storage.journal import Journal
from hexfront_engine.storage.saves_folder import Saves, game_name, same_name
from hexfront_engine.storage.version_folder import Version
from hexfront_engine.text import folded
from hexfront_engine.views.guidance import hints
from hexfront_engine.views.history.history import History
from hexfront_engine.wall_clock import now


class Summary(NamedTuple):
    """A row in a list of games. One that cannot be opened has the trouble instead of a state."""

    name: str
    state: GameState | None = None
    played: datetime | None = None
    trouble: HexfrontError | None = None
    notice: Notice | None = None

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
        game = Game(saves, name)
    except HexfrontError as trouble:
        return Summary(name, trouble=trouble)
    return Summary(name, game.state, game.history.last_played, notice=game.notice)


def fresh_seed() -> int:
    return Random().randrange(10**9)


def create(saves: Saves, name: str, setup: Setup) -> str:
    position, events = start(setup)
    entry = Entry(at=now(), says=events, round=1, starts_turn=True)
    return _add(saves, name, lambda journal: journal.begin(setup, position, entry))


def branch(saves: Saves, name: str, history: History, point: int) -> str:
    """Make a new game out of the past of another, which stays as it is."""
    past = pages.continued(history.journal.storage.tables["pages"], point + 1, [])
    return _add(saves, name, lambda journal: journal.become(history.journal, past, point + 1))


def branch_version(saves: Saves, name: str, number: int) -> str:
    """Make a new game out of a kept version, beside the game that has its name."""
    contents = versions.contents(saves, name, number)
    return _add(saves, saves.suggest(name), lambda journal: journal.become(*contents))


def rename(saves: Saves, name: str, wish: str) -> str:
    name, new = saves.find(name), game_name(wish)
    saves.require_allowed(new)
    with saves.locked(name, new):
        if new == name:
            return new
        if folded(new) != folded(name):
            _claim(saves, new)
        # Under the new name, it could get the id of a game that it was branched from.
        with suppress(Damaged, TooNew):
            _upgraded(saves, name)
        own, old = _versions_of(saves, name), saves.versions(name)
        with disk.explained("rename", saves.path(name)):
            disk.rename(saves.path(name), saves.path(new))
            system.sync_folder(saves.folder)
        if (folder := saves.versions(new)).folder != old.folder:
            folder.take_over(old, own)
        kept_versions.follow_rename(saves, name, new)
    return new


def rename_player(
    saves: Saves, name: str, seat: int, wish: str, *, same_person: bool = False
) -> None:
    """Rename a player. Collections go by name, so only with `same_person` do they keep theirs."""
    name = saves.find(name)
    with saves.locked(name):
        backups, journal = _opened(saves, name)
        # With undone orders too, so that redoing a join cannot make two namesakes.
        last = journal.position_after(journal.total - 1)
        setup = journal.setup.in_force(last)
        renamed = setup.renamed(seat, wish)
        old, new = setup.names[seat], renamed.in_force(last).names[seat]
        # First, so that if the collections are busy, the whole of this can be tried again.
        if same_person and could_keep_collection(saves, old, new):
            Collections(saves).share(new, old)
        with backups.writing(journal.storage, "backup"):
            journal.change_setup(renamed)


def could_keep_collection(saves: Saves, old: str, new: str) -> bool:
    """Whether the old name has a collection that the new name, having none, could use."""
    with suppress(HexfrontError):
        collections = Collections(saves)
        return bool(collections.of(old)) and not collections.of(new)
    return False


def identify(saves: Saves, name: str) -> str:
    """Return the game's id, which a save that has none gets by being written."""
    with saves.locked(name):
        return _upgraded(saves, name).id


def delete(saves: Saves, name: str) -> None:
    """Delete a game, keeping its last version. Of a linked save, only the link is removed."""
    name = versions.find(saves, name)
    saves.make()
    with saves.locked(name):
        folder = saves.versions_beside(name)
        if last := _last_version(saves, name, Backups(saves, name)):
            folder.keep(*last, "deleted", anew=True)
        with disk.explained("delete", saves.path(name)):
            disk.remove(saves.path(name))
        folder.remove_spares(folder.spares())


def _opened(saves: Saves, name: str) -> tuple[Backups, Journal]:
    backups, journal = Backups(saves, name), Journal(saves.path(name))
    backups.catch_up(journal.storage)
    journal.parse()
    return backups, journal


def _upgraded(saves: Saves, name: str) -> Journal:
    backups, journal = _opened(saves, name)
    if not journal.id:
        with backups.writing(journal.storage):
            journal.change_setup(journal.setup)
    return journal


def _last_version(saves: Saves, name: str, backups: Backups) -> tuple[bytes, str] | None:
    """The bytes and the key of the save or, if it is damaged or gone, of its newest good copy."""
    try:
        file = _opened(saves, name)[1].storage
    except TooNew:
        with disk.explained("read", saves.path(name)):
            raw = disk.read(saves.path(name))
        return raw, digest(repr(raw))
    except (Damaged, Missing):
        if saves.path(name).exists():
            kept_versions.keep_damaged(saves, name)
        copies = [*backups.keep_spares("spare"), *backups.folder.newest_first()]
        if (newest := next(backups.readable(copies), None)) is None:
            return None
        file = newest
    assert file.raw
    return file.raw, file.content_key


def _versions_of(saves: Saves, name: str) -> list[Version]:
    """Return a game's versions, without those of earlier games that had its name."""
    rows = versions.listing(saves, name)
    others = {row.number for row in rows if row.is_another_game}
    for row in rows if others else ():
        if row.why == "undone":  # It must stay with the game that it follows on from.
            with suppress(HexfrontError):
                game, _, _ = versions.contents(saves, name, row.number)
                if not game.is_same_game(_opened(saves, name)[1]):
                    others.add(row.number)
    return [v for v in saves.versions(name).newest_first() if v.number not in others]


def _claim(saves: Saves, wish: str) -> str:
    """Return an unused name. If a game of that name vanished, keep its last copy first."""
    name = saves.unused(wish)
    if gone := same_name(name, saves.gone()):
        backups = Backups(saves, gone)
        backups.keep_spares("vanished")
        backups.folder.remove_spares(backups.folder.spares())
        if gone != name:
            saves.versions(name).take_over(backups.folder, backups.folder.newest_first())
    return name


def _add(saves: Saves, wish: str, write: Callable[[Journal], None]) -> str:
    name = saves.unused(wish)
    saves.make()
    saves.require_allowed(name)
    with saves.locked(name):
        _claim(saves, name)
        journal = Journal(saves.path(name))
        with Backups(saves, name).writing(journal.storage):
            write(journal)
    return name
