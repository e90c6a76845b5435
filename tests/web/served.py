"""A game that is served on loopback from a thread, and a client that speaks as the page does."""

import asyncio
import html
import json
import re
import threading
from http.client import HTTPConnection
from itertools import count
from typing import NamedTuple
from urllib.parse import urlsplit

from hexfront_engine.games.game import Game
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.saves_folder import Saves
from hexfront_web.keys import keys_of, new_secret
from hexfront_web.server import Server

_IDS = count()
LONG_NAMES = ("W" * 24, "Bartholomew O'Shaughness", "<b>Wolfgang</b> & Sons", "Mary Jo")


class Response(NamedTuple):
    status: int
    text: str
    headers: dict


class Served:
    def __init__(self, game, url=None, port=0):
        self.game, self.port, self._url = game, port, url
        self.crashes, self.sat = [], []
        self._thread, self._connections = None, []
        self.start()

    def start(self):
        game = Game(Saves(self.game.saves.folder), self.game.name)
        self.server = Server(game, self.crashes.append, "127.0.0.1", self.port, self._url)
        self.port, started = self.server.port, threading.Event()

        async def serve():
            live, stopping = LiveGame(game), asyncio.Event()
            loop = asyncio.get_running_loop()
            self._stop = lambda: loop.call_soon_threadsafe(stopping.set)
            self.room = self.server.start(live)
            self.room.on_sit = self.sat.append
            following = asyncio.create_task(live.follow())
            started.set()
            await stopping.wait()
            following.cancel()
            await self.server.stop()

        self._thread = threading.Thread(target=lambda: asyncio.run(serve()))
        self._thread.start()
        started.wait()

    def stop(self):
        for connection in self._connections:
            connection.close()
        if self._thread.is_alive():
            self._stop()
            self._thread.join()

    @property
    def keys(self):
        """As `hexfront phones` would find them."""
        self.game.catch_up()
        return keys_of(self.game)

    def link(self, holder):
        return self.server.site.join_url(self.keys.new_link(holder))

    def send(self, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        raw = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        connection.request("GET" if raw is None else "POST", path, raw, headers or {})
        return connection

    def stream(self, path):
        self._connections.append(self.send(path))
        return Events(self._connections[-1].getresponse())

    def ask(self, address, body=None, **headers):
        connection = self.send(urlsplit(address).path, body, headers)
        response = connection.getresponse()
        found = Response(response.status, response.read().decode(), dict(response.headers))
        connection.close()
        return found

    def sit(self, holder):
        address = self.ask(self.link(holder), {"visit": new_secret()}).text
        return Client(self, address.removeprefix(".."))


class Client:
    def __init__(self, served, path):
        self.served, self.path = served, path

    @property
    def page(self):
        return self.served.ask(self.path).text

    @property
    def seen(self):
        return json.loads(re.search(r"id=\"now\".*? value='(.*?)'", self.page)[1])

    def tap(self, order="", seen=None, **fields):
        tap = {"id": str(next(_IDS)), "order": order, "seen": seen or self.seen} | fields
        response = self.served.ask(f"{self.path}/tap", tap)
        assert response.status == 200, response.text
        return json.loads(response.text)

    def show(self, name, /, **fields):
        fields = {field: str(value) for field, value in fields.items()}
        return self.served.ask(f"{self.path}/show/{name}", {"fields": fields})

    def listen(self, query=""):
        return self.served.stream(f"{self.path}/events?{query}")


class Events:
    def __init__(self, response):
        self.response = response

    def next(self, beats=False):
        """The name and data of an event. None once the stream has ended."""
        while line := self.response.readline().decode():
            name, data = line.split()[1], self.response.readline().decode().removeprefix("data: ")
            self.response.readline()
            if beats or name != "beat":
                return name, json.loads(data)
        return None


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def attributes(markup, name):
    return [html.unescape(value) for _, value in re.findall(rf"""{name}=(["'])(.*?)\1""", markup)]


def orders_of(game):
    return Game(game.saves, game.name, Viewer(reveal=True)).history.orders()
