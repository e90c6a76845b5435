import asyncio
import json
import re
import socket
import time
from urllib.error import HTTPError, URLError
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import pytest
import zxingcpp

from hexfront_tui import preferences
from hexfront_web import addresses
from hexfront_web.keys import keys_of, new_secret
from tools.painter import paint
from tools.phones import free_port
from tools.terminal import ENTER, HEXFRONT, Terminal


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    monkeypatch.setattr(addresses, "own_addresses", lambda: ["127.0.0.1"])
    monkeypatch.setattr(addresses, "FIRST_PORT", 0)


def fetch(url, body=None):
    return build_opener(ProxyHandler({})).open(url, body and json.dumps(body).encode(), 30)


def sit_down(link):
    return urljoin(link, fetch(link, {"visit": new_secret()}).read().decode())


def link_on(screen):
    return re.search(r"http://\S+/j/\S+", screen.text)[0]


async def test_a_code_seats_a_phone_which_plays_until_the_game_screen_closes(new, sit):
    game = new()
    async with sit(game) as table:
        await table.press("P")
        assert "Ann no phone" in table.words
        await table.press("enter")
        address = await asyncio.to_thread(sit_down, link_on(table))
        await table.see("Ann has a phone", without="/j/")
        assert [note.message for note in table.app._notifications] == ["Ann sat down."]
        stream = await asyncio.to_thread(fetch, f"{address}/events")
        await table.see("Ann ● connected")
        await table.press("escape", "d")
        while "moved 5 from C1" not in (await asyncio.to_thread(stream.readline)).decode():
            assert not stream.isclosed()
        await table.press("P")
        assert "Ann ● connected" in table.words
        await table.press("escape", "G")
        await asyncio.to_thread(stream.read)
        while keys_of(game).is_served():
            await asyncio.sleep(0.02)
        with pytest.raises(URLError, match="refused"):
            await asyncio.to_thread(fetch, address)


async def test_replacing_and_withdrawing_ask_first(new, sit):
    game = new()
    keys = keys_of(game)
    key = keys.spend(keys.new_link(1), new_secret())
    async with sit(game) as table:
        await table.press("P", "2")
        assert "Bo has a phone. Replace it" in table.words
        await table.press("y")
        link = link_on(table)
        await table.press("escape")
        keys.catch_up()
        assert keys.for_link(link.rpartition("/")[2]).lapses <= time.time() + 120
        await table.press("x")
        assert "Withdraw Bo's phone?" in table.words
        assert keys.for_key(key)
        await table.press("y")
        assert "Bo no phone" in table.words
        with pytest.raises(HTTPError, match="404") as refusal:
            await asyncio.to_thread(fetch, urljoin(link, f"../p/{key}"))
        refusal.value.close()
        await table.press("5")
        assert "There is no seat 5." in table.words


async def test_it_says_what_to_try_and_moves_to_another_address(new, sit, monkeypatch):
    async with sit(new(), size=(80, 24)) as table:
        await table.press("P")
        for advice in ("mobile data", "hotspot", "firewall", "no private network"):
            assert advice in table.words
        monkeypatch.setattr(addresses, "own_addresses", lambda: ["localhost", "127.0.0.1"])
        await table.press("a", "1")
        await table.see("http://localhost:")
        await table.press("w")
        assert b"Watching" in (await asyncio.to_thread(fetch, link_on(table))).read()


async def test_a_port_in_use_is_told_and_the_game_goes_on(new, sit):
    with socket.create_server(("127.0.0.1", 0)) as other:
        async with sit(new()) as table:
            table.app.serve_port = other.getsockname()[1]
            await table.press("P")
            await table.see("is in use by another program or game.")
            await table.press("d")
            assert table.last_order == "move C1 C2"


async def test_a_seat_cannot_serve(new, seat, sit, saves):
    new()
    async with sit(seat(0)) as ann:
        await ann.press("P")
        assert "Only the table" in ann.words
    assert not (saves.spare / "phones").exists()


@pytest.mark.parametrize(
    ("light", "size", "env"),
    [
        (None, (80, 24), {}),
        (True, (120, 40), {}),
        (None, (50, 24), {"NO_COLOR": "1"}),
    ],
)
def test_the_code_in_a_real_terminals_picture_is_a_link_that_works(new, light, size, env):
    new()
    preferences.remember("light", light)
    command = [HEXFRONT, "play", "war", "--host", "127.0.0.1", "--port", free_port()]
    with Terminal(command, size, env) as terminal:
        terminal.wait_for("Ann has 5")
        terminal.send(f"P{ENTER}")
        terminal.wait_for("Whoever scans it")
        terminal.wait_for("/j/")
        terminal.settle()
        (code,), (with_gaps,) = (
            zxingcpp.read_barcodes(paint(terminal.screen, gap)) for gap in (0, 4)
        )
        assert with_gaps.text == code.text
        assert b"as Ann" in fetch(sit_down(code.text)).read()
        terminal.wait_for("Ann sat down.")
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 0


async def test_the_news_of_who_sat_down_does_not_cover_the_next_code(new, sit):
    async with sit(new(), size=(80, 24)) as table:
        await table.press("P", "1")
        await asyncio.to_thread(sit_down, link_on(table))
        await table.see("Ann sat down.", without="/j/")
        await table.press("2")
        assert "Bo's seat" in table.words
        assert not table.app._notifications


async def test_every_player_of_a_large_event_can_get_a_code(new, sit):
    async with sit(new(players=[f"P{n}" for n in range(1, 33)], event=True), (80, 24)) as table:
        await table.press("P", "end", "up", "enter")
        assert "P32's seat" in table.words
