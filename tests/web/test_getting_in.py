"""Links and keys, and what a request without one gets."""

import json
import re
import socket
import time

import pytest

from hexfront_engine.errors import Refused
from hexfront_engine.games import manage, versions
from hexfront_engine.games.game import Game
from hexfront_engine.seats.viewer import Viewer
from hexfront_web import limits
from hexfront_web.keys import WATCH, new_secret
from hexfront_web.server import Server
from tests.web.served import Client, orders_of, words


def assert_refused(response, reason, status=404):
    assert response.status == status, response.text
    assert reason in response.text
    assert not re.search(r"\b(war|Ann|Bo)\b", response.text)


def test_only_the_button_spends_a_link_and_it_can_be_pressed_again(new, serve):
    served = serve(new())
    link = served.link(0)
    served.ask(link)
    page = served.ask(link).text
    assert "Sit as Ann" in page
    assert not served.keys.has_phone(0)
    visit = {"visit": re.search(r'id="sit" value="(.*?)"', page)[1]}
    first = served.ask(link, visit).text
    assert served.ask(link, visit).text == first
    assert served.sat == [0]
    assert "as Ann" in served.ask(first.removeprefix("..")).text
    assert_refused(served.ask(link), "has been used")
    assert_refused(served.ask(link, {"visit": new_secret()}), "has been used")


def test_a_link_lapses_two_minutes_after_it_is_hidden(new, serve, monkeypatch):
    served = serve(new())
    link, hidden_at = served.link(0), time.time()
    served.keys.let_lapse(link.rpartition("/")[2])
    monkeypatch.setattr(time, "time", lambda: hidden_at + 110)
    assert served.ask(link).status == 200
    monkeypatch.setattr(time, "time", lambda: hidden_at + 150)
    assert_refused(served.ask(link), "has lapsed")
    assert_refused(served.ask(link, {"visit": new_secret()}), "has lapsed")


def test_keys_and_the_port_outlive_the_server_and_its_links_do_not(new, serve):
    served = serve(new())
    ann, unused = served.sit(0), served.link(1)
    served.stop()
    made_meanwhile = served.link(WATCH)
    served.port = None
    served.start()
    assert unused.startswith(served.server.site.url)
    assert ann.tap("move C1 C2")["done"]
    assert_refused(served.ask(unused), "has been used")
    assert served.ask(made_meanwhile).status == 303


def test_neither_a_key_nor_a_link_is_written_down(new, serve, saves):
    served = serve(new())
    ann, link = served.sit(0), served.link(1)
    ann.tap("move C1 C2")
    written = b"".join(path.read_bytes() for path in saves.folder.rglob("*") if path.is_file())
    for secret in (ann.path.rpartition("/")[2], link.rpartition("/")[2]):
        assert len(secret) == 22
        assert secret.encode() not in written
    assert not served.keys.path.stat().st_mode & 0o077


def test_withdrawing_closes_the_stream_and_replacing_tells_the_old_phone(new, serve):
    served = serve(new())
    old, bo = served.sit(0), served.sit(1)
    streams = old.listen(), bo.listen()
    assert [stream.next()[0] for stream in streams] == ["parts", "parts"]
    replacement = served.sit(0)
    assert streams[0].next() == ("gone", "This seat has moved to another phone.")
    served.keys.withdraw(1)
    assert "has withdrawn" in streams[1].next()[1]
    assert streams[1].next() is None
    for phone in (old, bo):
        for path, body in (("", None), ("/events", None), ("/tap", {}), ("/show/log", {})):
            assert_refused(served.ask(phone.path + path, body), "lets nobody in")
    assert replacement.tap("move C1 C2")["done"]


def test_a_watch_link_serves_many_screens_until_it_is_withdrawn(new, serve):
    served = serve(new())
    link = served.link(WATCH)
    (address,) = {served.ask(link).headers["location"] for _ in range(3)}
    watcher = Client(served, address.removeprefix(".."))
    assert all(watcher.listen().next() for _ in range(limits.SEAT_STREAMS + 2))
    assert "data-order" not in watcher.page
    assert watcher.tap("note hello")["says"] == "A watcher gives no orders."
    assert watcher.tap(change="undo")["says"] == "A watcher gives no orders."
    assert watcher.show("entries").text == "A watcher gives no orders."
    served.keys.withdraw(WATCH)
    assert_refused(served.ask(link), "has been used")
    assert_refused(served.ask(watcher.path), "lets nobody in")


@pytest.mark.parametrize("how", ["rename", "undone join", "recovery"])
def test_a_key_ends_when_its_seat_changes_hands(new, serve, saves, how):
    game = new("move C1 C2; next; join Cy A2")
    served = serve(game)
    cy, ann = served.sit(2), served.sit(0)
    stream = cy.listen()
    stream.next()
    if how == "rename":
        manage.rename_player(saves, "war", 2, "Di")
    elif how == "undone join":
        game.give("undo")
    else:
        versions.recover(saves, "war", saves.versions("war").newest_first()[0].number)
    assert "changed hands" in stream.next()[1]
    if how == "undone join":
        game.give("join Cy A2")
    assert_refused(served.ask(cy.path), "lets nobody in")
    assert served.ask(ann.path).status == (404 if how == "recovery" else 200)


def test_no_other_game_takes_a_key(new, serve, saves):
    game = new("move C1 C2")
    served = serve(game)
    ann = served.sit(0)
    branch = Game(saves, manage.branch(saves, "fork", game.history, 1))
    assert_refused(serve(branch).ask(ann.path), "lets nobody in")
    served.stop()
    manage.delete(saves, "war")
    assert_refused(serve(new()).ask(ann.path), "lets nobody in")


def test_a_damaged_key_file_lets_nobody_in_and_is_mended_by_a_scan(new, serve):
    served = serve(new())
    ann = served.sit(0)
    served.keys.path.write_text("{")
    assert_refused(served.ask(ann.path), "lets nobody in")
    assert served.sit(0).tap("move C1 C2")["done"]


def test_without_a_key_nothing_is_told_and_every_answer_is_guarded(new, serve):
    served = serve(new())
    for path in ("/", "/p", "/p/x", "/j/x", "/p/%00", "/static/keys.py", "/static/..%2fkeys.py"):
        for accept in ("text/html", "*/*"):
            assert_refused(served.ask(path, Accept=accept), "")
    for response in (served.ask("/"), served.ask(served.sit(0).path), served.ask("/", Host="x")):
        assert response.headers["cache-control"] == "no-store"
        assert response.headers["referrer-policy"] == "same-origin"
        assert "default-src 'none'" in response.headers["content-security-policy"]
        assert "unsafe" not in response.headers["content-security-policy"]


def test_a_wrong_host_or_origin_is_refused(new, serve):
    game = new()
    served = serve(game)
    ann = served.sit(0)
    tap = {"id": "1", "seen": ann.seen, "order": "move C1 C2"}
    for host in ("elsewhere.test", f"elsewhere.test:{served.port}", "127.0.0.1:1"):
        assert_refused(served.ask(ann.path, Host=host), "under this name", 400)
    for origin in ("null", "http://elsewhere.test", "http://127.0.0.1:1"):
        assert_refused(served.ask(f"{ann.path}/tap", tap, Origin=origin), "another site", 403)
    assert not orders_of(game)
    answer = served.ask(f"{ann.path}/tap", tap, Origin=served.server.site.origin)
    assert json.loads(answer.text)["done"]


def test_behind_a_proxy_with_or_without_its_prefix(new, serve):
    served = serve(new(), url="https://Games.test/war/")
    link = served.link(0)
    assert link.startswith("https://games.test/war/j/")
    proxied = {"Host": "games.test", "Origin": "https://games.test"}
    address = served.ask(link, {"visit": new_secret()}, **proxied).text.removeprefix("..")
    assert "as Ann" in served.ask(address, **proxied).text
    assert "as Ann" in served.ask(f"/war{address}", **proxied).text


def test_oversized_and_malformed_bodies_are_refused(new, serve):
    served = serve(new())
    ann = served.sit(0)
    stated = {"Content-Length": str(limits.BODY_BYTES + 1)}
    assert_refused(served.ask(f"{ann.path}/tap", b"", **stated), "1,000,000 bytes", 413)
    chunks = b"800\r\n" + b"x" * 0x800 + b"\r\n0\r\n\r\n"
    unstated = served.ask(served.link(1), chunks, **{"Transfer-Encoding": "chunked"})
    assert_refused(unstated, "1,000 bytes", 413)
    tap = {"id": "1", "seen": ann.seen}
    for body in (b"\xff", b"[]", {"id": "1"}, tap | {"add": [{"cost": -5}]}, tap | {"order": 7}):
        assert_refused(served.ask(f"{ann.path}/tap", body), "not what the page sends", 400)
    control = tap | {"add": [{"cost": 5, "faction": "\x1b[2J"}]}
    assert_refused(served.ask(f"{ann.path}/tap", control), "control character", 400)
    assert ann.tap("move C1 C2")["done"]


def test_streams_and_orders_are_limited_for_each_key(new, serve, monkeypatch):
    monkeypatch.setattr(limits, "ORDERS_A_SECOND", 0.01)
    monkeypatch.setattr(limits, "BURST_SECONDS", 300)
    served = serve(new())
    ann, bo = served.sit(0), served.sit(1)
    streams = [bo.listen(f"tab={tab}") for tab in range(limits.SEAT_STREAMS)]
    assert_refused(served.ask(f"{bo.path}/events"), "open 4 times", 429)
    assert bo.listen("tab=0").next(), "A page that connects again takes its own place."
    while streams[0].next():
        pass
    assert all(bo.tap(f"note {n}")["done"] for n in range(3))
    assert_refused(served.ask(f"{bo.path}/tap", {}), "orders a second", 429)
    assert ann.listen().next()
    assert ann.tap("move C1 C2")["done"]


def test_connections_that_ask_for_nothing_do_not_pile_up(new, serve, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_CONNECTIONS", 3)
    served = serve(new())
    ann = served.sit(0)
    stream = ann.listen()
    stream.next()
    idle = [socket.create_connection(("127.0.0.1", served.port), 30) for _ in range(6)]
    assert ann.tap("move C1 C2")["done"]
    assert "moved 5" in words(stream.next()[1]["parts"]["players"])
    assert idle[0].recv(1) == b""
    for each in idle:
        each.close()


def test_only_the_table_serves_and_only_once(new, serve, saves):
    served = serve(new())
    with pytest.raises(Refused, match=f"being served already, at http://127.0.0.1:{served.port}"):
        Server(Game(saves, "war"), print, "127.0.0.1", 0)
    for viewer in (Viewer(0), Viewer(watching=True)):
        with pytest.raises(Refused, match="Only the table"):
            Server(Game(saves, "war", viewer), print, "127.0.0.1", 0)
