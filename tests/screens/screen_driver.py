"""Someone at the keyboard."""

import asyncio

from textual import events
from textual.keys import _character_to_key

from hexfront_engine.games.game import Game
from hexfront_engine.seats.viewer import Viewer
from tests.helpers import shown


class ScreenDriver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        async with asyncio.timeout(10):  # An app that has crashed takes no more keys.
            await self.app.keys_waiting.join()
        await self.pilot.pause(0)
        while any(w.group == "in_background" and not w.is_finished for w in self.app.workers):
            await self.pilot.pause(0.005)
        await self.pilot.pause(0)

    async def press(self, *keys):
        """Without the wait for an idle processor that `Pilot.press` makes after every key."""
        for key in keys:
            character = key if len(key) == 1 else {"space": " "}.get(key)
            name = "space" if key == " " else _character_to_key(key) if len(key) == 1 else key
            await self.app.on_event(events.Key(name, character))
        await self.settle()

    async def type(self, text):
        await self.press(*text, "enter")

    async def paste(self, text):
        await self.app.on_event(events.Paste(text))
        await self.settle()

    def find(self, text):
        """The leftmost place where it stands, so that the map comes before the log."""
        lines = self.text.splitlines()
        return min((line.index(text), y) for y, line in enumerate(lines) if text in line)

    async def click(self, text):
        await self.pilot.click(offset=self.find(text))
        await self.settle()

    async def see(self, text, without="\0"):
        """For what comes from a worker or from another terminal."""
        async with asyncio.timeout(20):
            while text not in self.words or without in self.words:
                await self.pilot.pause(0.02)

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def words(self):
        return " ".join(self.text.split())

    @property
    def footer(self):
        return self.text.splitlines()[-1]

    @property
    def game(self):
        return self.app.screen_stack[1].live.game

    @property
    def position(self):
        """As it is on the disk."""
        return shown(Game(self.app.saves, self.game.name, Viewer(reveal=True)))

    @property
    def last_order(self):
        return self.game.history.orders()[-1]
