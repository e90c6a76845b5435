"""Who may come in: the links that were handed out, and the keys that they were spent on.

Only hashes are kept, in a file apart from the save. The server and `hexfront phones` both use it.
"""

import base64
import hashlib
import hmac
import secrets
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Literal

from pydantic import BaseModel, ValidationError

from hexfront_engine.errors import Busy, Missing, Refused
from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage import disk, lock
from hexfront_web import addresses, limits
from hexfront_web.addresses import Site

Holder = int | Literal["watch"]
"""A seat, or the spare screens."""

WATCH: Holder = "watch"
_KEY_BYTES = 16

NO_SUCH_LINK = (
    "This link has been used, has lapsed, or was never good. Ask the table for a new one."
)


class Grant(BaseModel):
    """What a link or a key is good for."""

    holder: Holder
    occupant: str | None = None
    """Who had the seat when it was given."""
    lapses: float | None = None
    """When a link stops working, in seconds since 1970."""
    served: bool = False
    """Whether a link has been good on a running server, and so ends with that server."""

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.holder) if isinstance(self.holder, int) else Viewer(watching=True)


class KeyFile(BaseModel):
    game: str
    """The game's id, so that a later game of the same name inherits nothing."""
    host: str | None = None
    port: int | None = None
    url: str | None = None
    """With `host` and `port`, where the game was last served."""
    links: dict[str, Grant] = {}
    keys: dict[str, Grant] = {}


def new_secret() -> str:
    return secrets.token_urlsafe(_KEY_BYTES)


def _hashed(secret: str) -> str:
    # A secret has 128 random bits, so it needs neither a salt nor a slow hash.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _key_from(link: str, visit: str) -> str:
    """Derive a key, so that a page that asks again gets the same one though none is stored."""
    raw = hmac.digest(link.encode(errors="replace"), visit.encode(errors="replace"), "sha256")
    return base64.urlsafe_b64encode(raw[:_KEY_BYTES]).decode().rstrip("=")


class Keys:
    """The links and keys of a game that has an id. Writing may raise `Busy`, as the game's does."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.path = game.saves.spare / "phones" / f"{game.name}.json"
        self._raw = b""
        self.kept = KeyFile(game=game.history.journal.id)
        self.catch_up()

    def catch_up(self) -> bool:
        """Read the file again, and return whether it had changed."""
        raw = b""
        with suppress(Missing), disk.explained("read", self.path):
            raw = disk.read(self.path)
        if raw == self._raw:
            return False
        self._raw, self.kept = raw, KeyFile(game=self.kept.game)
        with suppress(ValidationError):  # A damaged file lets nobody in, and costs only a scan.
            if (kept := KeyFile.model_validate_json(raw)).game == self.kept.game:
                self.kept = kept
        return True

    # Asking.

    def for_link(self, link: str) -> Grant | None:
        return self._if_good(self.kept.links.get(_hashed(link)))

    def for_key(self, key: str) -> Grant | None:
        return self._if_good(self.kept.keys.get(_hashed(key)))

    def has_phone(self, holder: Holder) -> bool:
        return any(self._if_good(key) for key in self.kept.keys.values() if key.holder == holder)

    def in_words(self, holder: Holder) -> str:
        if holder == WATCH:
            return "in use" if self.has_phone(holder) else "not in use"
        return "has a phone" if self.has_phone(holder) else "no phone"

    @property
    def site(self) -> Site:
        """Where the game was last served or, failing that, would be."""
        if self.kept.url:
            return Site.of(self.kept.url)
        return Site.at(addresses.likeliest_host(None), addresses.FIRST_PORT)

    def has_changed_hands(self, given: Grant) -> bool:
        journal = self._game.history.journal
        return isinstance(given.holder, int) and journal.occupant(given.holder) != given.occupant

    def _if_good(self, given: Grant | None) -> Grant | None:
        if given is None or self.has_changed_hands(given):
            return None
        return given if given.lapses is None or time.time() < given.lapses else None

    # Handing out, and taking back.

    def new_link(self, holder: Holder) -> str:
        """Make a link in place of the holder's last. Their phone stays until the link is spent."""
        link, journal = new_secret(), self._game.history.journal
        occupant = journal.occupant(holder) if isinstance(holder, int) else None
        given = Grant(holder=holder, occupant=occupant, served=self.is_served())
        with self._changing() as kept:
            kept.links = _without(kept.links, holder) | {_hashed(link): given}
        return link

    def let_lapse(self, link: str) -> None:
        with self._changing() as kept:
            if given := kept.links.get(_hashed(link)):
                given.lapses = time.time() + limits.LINK_SECONDS

    def spend(self, link: str, visit: str) -> str:
        """Trade a link for the key of the page that `visit` names. A watch link is not used up."""
        key = _key_from(link, visit)
        self.catch_up()
        if self.for_key(key):
            return key
        self._require_link(link)  # Before the lock, so that a stranger never takes it.
        with self._changing() as kept:
            given = self._require_link(link)
            if given.holder == WATCH:
                watching = [hashed for hashed, each in kept.keys.items() if each.holder == WATCH]
                if len(watching) >= limits.WATCH_KEYS:
                    del kept.keys[watching[0]]
            else:
                del kept.links[_hashed(link)]
                kept.keys = _without(kept.keys, given.holder)
            kept.keys[_hashed(key)] = Grant(holder=given.holder, occupant=given.occupant)
        return key

    def _require_link(self, link: str) -> Grant:
        if given := self.for_link(link):
            return given
        raise Refused(NO_SUCH_LINK)

    def withdraw(self, holder: Holder) -> None:
        with self._changing() as kept:
            kept.links, kept.keys = _without(kept.links, holder), _without(kept.keys, holder)

    # Serving.

    def serving_lock(self) -> AbstractContextManager[None]:
        """Return the lock to hold while serving. Taking it raises `Busy` if it is held already."""
        self._make_folder()
        return lock.locked(self.path.with_suffix(".served"), patience=0)

    def is_served(self) -> bool:
        with suppress(Busy), self.serving_lock():
            return False
        return True

    def begin_serving(self, host: str, port: int, url: str) -> None:
        """Record the address. Keep links made while nothing served, and drop an old server's."""
        with self._changing() as kept:
            kept.host, kept.port, kept.url = host, port, url
            kept.links = {hashed: link for hashed, link in kept.links.items() if not link.served}
            for link in kept.links.values():
                link.served = True

    @contextmanager
    def _changing(self) -> Iterator[KeyFile]:
        self._make_folder()
        with lock.locked(self.path, self._game.saves.patience):
            self.catch_up()
            draft = self.kept.model_copy(deep=True)
            yield draft
            raw = draft.model_dump_json().encode()
            with disk.explained("write", self.path):
                disk.write_durably(self.path, raw)
            self._raw, self.kept = raw, draft

    def _make_folder(self) -> None:
        self._game.saves.make()
        with disk.explained("make", self.path.parent):
            disk.make_folder(self.path.parent)


def keys_of(game: Game) -> Keys:
    if not game.history.journal.id:
        manage.identify(game.saves, game.name)
        game.catch_up()
    return Keys(game)


def _without(grants: dict[str, Grant], holder: Holder) -> dict[str, Grant]:
    return {hashed: given for hashed, given in grants.items() if given.holder != holder}
