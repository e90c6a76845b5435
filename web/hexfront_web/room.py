"""The phones that are round one live game: who is connected, and what each is shown."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress

from starlette.exceptions import HTTPException

from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.games.write_queue import WriteQueue
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.views.guidance import just_played
from hexfront_web import limits
from hexfront_web.guard import Rate
from hexfront_web.keys import NO_SUCH_LINK, WATCH, Grant, Holder, Keys
from hexfront_web.page import PhonePage
from hexfront_web.rendering import for_a_phone
from hexfront_web.streams import Stream
from hexfront_web.taps import Answer, written

_ANSWERS_KEPT = 20
_OTHER_TABLES_WAIT = 0.06
"""The seconds that other tables' pages wait, so that the table that changed is drawn first."""


class Phone:
    """What the server remembers of one key while it runs."""

    def __init__(self, given: Grant) -> None:
        self.viewer = given.viewer
        self.orders = Rate(limits.ORDERS_A_SECOND, "orders")
        self.reads = Rate(limits.READS_A_SECOND, "requests")
        self.slow_work = asyncio.Lock()
        """Held during slow work, so that one key never has more than one thread."""
        self._answers: dict[str, asyncio.Task[Answer]] = {}

    async def once(self, id: str, job: Callable[[], Coroutine[None, None, Answer]]) -> Answer:
        """Run a job once for each id, so that a retry gets the first try's answer.

        After a restart, the receipts in the save keep a retry from counting twice.
        """
        if id not in self._answers:
            if len(self._answers) == _ANSWERS_KEPT:
                del self._answers[next(iter(self._answers))]
            self._answers[id] = asyncio.create_task(job())
        return await asyncio.shield(self._answers[id])


class Room:
    def __init__(self, live: LiveGame, keys: Keys) -> None:
        self.live, self.keys = live, keys
        self.on_change: Callable[[], object] = lambda: None
        """Called when a key or a connection comes or goes."""
        self.on_sit: Callable[[int], object] = lambda seat: None
        self._writes = WriteQueue()
        self._streams: list[Stream] = []
        self._phones: dict[str, Phone] = {}
        self._pages: dict[Viewer, PhonePage] = {}
        self._notice, self._history = live.view.displaced, live.view.history

    def connected(self, holder: Holder) -> int:
        return sum(stream.given.holder == holder for stream in self._streams)

    def page_for(self, viewer: Viewer) -> PhonePage:
        if viewer not in self._pages:
            self._pages[viewer] = PhonePage(self.live.view_for(viewer))
        return self._pages[viewer]

    def phone_with(self, key: str) -> Phone | None:
        self.catch_up()
        given = None if self.live.is_gone else self.keys.for_key(key)
        return self._phones.setdefault(key, Phone(given)) if given else None

    # Keys.

    def grant_for(self, link: str) -> Grant | None:
        self.catch_up()
        return None if self.live.is_gone else self.keys.for_link(link)

    async def sit(self, link: str, visit: str) -> str:
        """Spend a link, and return the key."""
        given = self.grant_for(link)
        if self.live.is_gone:
            raise Refused(NO_SUCH_LINK)
        key = await written(self._writes.submit(lambda: self.keys.spend(link, visit)))
        self.keys_changed()
        if given and isinstance(given.holder, int) and not self.keys.for_link(link):
            self.on_sit(given.holder)
        return key

    def catch_up(self) -> None:
        """Take in what other programs have done to the game or to the keys."""
        self.live.catch_up()
        with suppress(HexfrontError):  # While the file cannot be read, the keys stay as they were.
            if self.keys.catch_up():
                self.keys_changed()

    def keys_changed(self) -> None:
        self._close_unwelcome()
        self.on_change()

    def _close_unwelcome(self) -> None:
        is_gone = self.live.is_gone
        for stream in [
            each for each in self._streams if is_gone or not self.keys.for_key(each.key)
        ]:
            stream.close(for_good=self._why_gone(stream.given))
            self.leave(stream)

    def _why_gone(self, given: Grant) -> str:
        if self.live.is_gone:
            return "This game was renamed, deleted or replaced. Ask the table for a new code."
        if self.keys.has_changed_hands(given):
            return "This seat has changed hands. Ask the table for a new code."
        if given.holder != WATCH and self.keys.has_phone(given.holder):
            return "This seat has moved to another phone."
        return "The table has withdrawn this screen. Ask there for a new code."

    # Streams.

    def enter(self, key: str, tab: str) -> Stream:
        given = self.keys.for_key(key)
        assert given
        for stream in [each for each in self._streams if (each.key, each.tab) == (key, tab)]:
            stream.close()
            self._streams.remove(stream)
        most = limits.WATCH_STREAMS if given.holder == WATCH else limits.SEAT_STREAMS
        if sum(stream.key == key for stream in self._streams) >= most:
            raise HTTPException(429, f"This page is open {most} times already. Close one of them.")
        self._streams.append(stream := Stream(key, given, tab))
        self.on_change()
        return stream

    def leave(self, stream: Stream) -> None:
        if stream in self._streams:
            self._streams.remove(stream)
            self.on_change()

    def game_changed(self) -> None:
        """Drop the cached pages and wake the streams. Each page is drawn when next needed."""
        self._pages.clear()
        self._close_unwelcome()
        before, self._history = self._history, self.live.view.history
        now = self._history.now
        fight = now.position.fight(next(self._history.backwards()).entry.fight)
        for stream in self._streams:
            if now.setup.has_tables and fight and stream.given.holder not in fight.seats:
                asyncio.get_running_loop().call_later(_OTHER_TABLES_WAIT, stream.wake)
            else:
                stream.wake()
            if undone := just_played.taken_back(before, self._history, stream.given.viewer.seat):
                stream.tell(for_a_phone(self.live.view.state, undone))
        notice = self.live.view.displaced
        # Play that was undone is no news to those who watched it go.
        if notice and notice != self._notice and notice.why != "undone":
            self._notice = notice
            for stream in self._streams:
                stream.tell(notice.told_to(stream.given.viewer))

    def close(self) -> None:
        for stream in self._streams:
            stream.close()
