"""Orders and pages, as the script sends and gets them."""

import gzip
import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from html.parser import HTMLParser
from itertools import product
from pathlib import Path
from random import Random

import pytest

import hexfront_web
from hexfront_engine.errors import HexfrontError
from hexfront_engine.games import game as game_module
from hexfront_engine.games.game import Game
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.disk import write_atomically
from hexfront_engine.storage.saves_folder import Saves
from hexfront_web import fragments, limits
from hexfront_web.collection_work import CollectionWork
from hexfront_web.keys import WATCH
from hexfront_web.page import PhonePage
from hexfront_web.request_context import RequestContext
from tests.helpers import ENGAGE, FIXTURES, PLAY, PURCHASE, box_of, give, stock
from tests.web.served import LONG_NAMES, attributes, orders_of, words
from tools.player import play_on

RELEASED = FIXTURES / "format-1"
FIELDS = [
    "start",
    "end",
    "hex",
    "winner",
    "words",
    "order",
    "seat",
    "kind",
    "rows",
    "place",
    "type",
    "faction",
    "old",
    "list",
]


def test_a_phone_is_a_seat_and_never_the_table(new, serve):
    game = new(PURCHASE)
    bo, before = serve(game).sit(1), orders_of(game)
    for order, reason in {
        "buy Ann 5": "This is Bo's seat: it cannot buy for Ann.",
        "as Ann next": "Only the table can give an order as another player.",
        "set C1 Bo 9": "Only the table can correct the books.",
        "undo": "A seat cannot undo during purchase. It can drop a unit.",
        "": "The order is empty.",
    }.items():
        answer = bo.tap(order)
        assert (answer["done"], answer["says"]) == (False, reason)
    assert orders_of(game) == before


def test_an_order_counts_once_also_across_a_restart(new, serve):
    game = new()
    served = serve(game)
    ann = served.sit(0)
    tap = {"order": "move C1 C2 1", "id": "once", "seen": ann.seen}
    assert ann.tap(**tap) == ann.tap(**tap)
    served.stop()
    served.start()
    assert ann.tap(**tap)["says"] == "That order was already given."
    assert orders_of(game) == ["move C1 C2 1"]


def test_a_stale_order_is_refused_with_the_news(new, serve):
    game = new(PURCHASE)
    ann = serve(game).sit(0)
    seen = ann.seen
    game.give("concede Bo")
    says = ann.tap("next", seen=seen)["says"]
    assert says.startswith("The game has moved on, so 'next' was not given. Bo conceded.")


def test_others_are_answered_while_an_order_waits_for_the_lock(new, serve, saves):
    served = serve(new())
    ann, bo = served.sit(0), served.sit(1)
    with ThreadPoolExecutor() as pool:
        with saves.locked("war"):
            waiting = pool.submit(ann.tap, "move C1 C2")
            while not (served.room.live.view.waiting or waiting.done()):
                assert served.ask("/static/icon.svg").status == 200
            assert "Ann has 5 tokens that can move" in words(bo.page)
        assert waiting.result()["done"]


@pytest.mark.parametrize(
    ("orders", "options", "question"),
    [
        ("", {}, "Ann has not moved."),
        ("set C2 Bo 3; move C1 B1", {}, "Ann's capital C1 is empty, beside Bo in C2."),
        (PURCHASE, {}, "bought nothing, and would be beaten."),
        (f"{PLAY} next", {"overrun": True}, "Turn 1 was scored just now."),
    ],
)
def test_it_asks_before_a_costly_mistake(new, serve, monkeypatch, orders, options, question):
    monkeypatch.setattr("hexfront_engine.views.guidance.mistakes.HURRY_MS", 600_000)
    game = new(orders, **options)
    ann, before = serve(game).sit(0), orders_of(game)
    assert question in words(ann.tap("next")["asks"])
    assert orders_of(game) == before
    assert ann.tap("next", sure=True)["done"]


def test_games_that_differ_only_in_a_hidden_force_send_the_same_bytes(
    new, serve, saves, tmp_path, monkeypatch
):
    new(PURCHASE)
    later = game_module.now() + 1
    monkeypatch.setattr(game_module, "now", lambda: later)
    stock(saves, "Bo", box_of(9))
    Collections(saves).share("Ann", "Bo")
    shutil.copytree(saves.folder, tmp_path / "twin")
    twins = {
        saves.folder: ["buy Ann 7"],
        tmp_path / "twin": ["buy Ann Foot 0", "buy Ann 23 Spy", "infiltrate Ann 2", "buy Ann 1"],
    }
    sent = []
    for folder, purchases in twins.items():
        served = serve(Game(Saves(folder), "war"))
        ann, bo, watcher = served.sit(0), served.sit(1), served.sit(WATCH)
        streams = [bo.listen(), watcher.listen()]
        heard = [stream.next() for stream in streams]
        seen = bo.seen
        for order in (*purchases, "next"):
            assert ann.tap(order)["done"]
        news = [stream.next() for stream in streams]
        assert all("Ann is ready" in words(data["parts"]["dock"]) for _, data in news)
        heard += [news, bo.tap("buy Bo 9", seen=seen), streams[0].next(), bo.tap("drop Ann 1")]
        heard += [bo.tap(order) for order in ("buy Bo Foot 0", "destroy Ann 2", "redo")]
        for phone in (bo, watcher):
            heard.append(phone.page)
            heard += [phone.show(name).text for name in (*fragments.QUICK, *fragments.SLOW)]
            heard += [phone.show(name).text for name in ("shop", "fill", "shortages")]
            heard += [phone.show("log", words="Ann").text, phone.show("unit", seat=0, place=1).text]
            heard += [phone.show(name, words="Spy").text for name in ("log", "units", "entries")]
            for order in ("next", "drop Ann 2", "roll", "buy Bo Foot 0", "result Bo", "concede Bo"):
                heard.append(phone.show("preview", order=order).text)
            for address in attributes(phone.show("log").text, "data-sheet"):
                heard.append(phone.show("past", order=address.partition("=")[2]).text)
        sent.append(heard)
    assert sent[0] == sent[1]


def test_phones_are_told_once_that_the_save_was_overwritten(new, serve, saves):
    ann = serve(new("move C1 C2 1")).sit(0)
    older = saves.path("war").read_bytes()
    ann.tap("move C1 B1 1")
    stream = ann.listen()
    stream.next()
    write_atomically(saves.path("war"), older)
    assert "4 tokens that can move" in words(stream.next()[1]["parts"]["dock"])
    name, notice = stream.next()
    assert (name, "overwritten by another copy" in notice) == ("notice", True)
    assert "overwritten" not in ann.page


def test_a_page_that_is_up_to_date_is_sent_only_heartbeats(new, serve, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 0.01)
    monkeypatch.setattr(limits, "STREAM_SECONDS", 0.3)
    ann = serve(new()).sit(0)
    stream = ann.listen(f"has={attributes(ann.page, 'data-version')[0]}")
    assert set(iter(lambda: stream.next(beats=True), None)) == {("beat", 0)}


def test_buying_from_a_collection_keeps_each_figures_details(new, serve, saves):
    game = new(f"{ENGAGE} result Ann; next; turn Ann; set C2 Ann 9; set C3 Bo 4; move C2 C3; next")
    stock(saves, "Ann", "id,name,points,faction,infiltrate\nX1,Spy,9,Reds,yes\nX2,Spy,9,Blues,no")
    ann = serve(game).sit(0)
    again, spy = attributes(ann.show("shop", words="spy", faction="Reds").text, "data-add")
    assert ann.tap(add=json.loads(spy))["done"]
    assert "owns 1 copy of Spy" in ann.tap(add=json.loads(spy))["says"]
    assert ann.tap(add=json.loads(again))["done"]
    units = Game(saves, "war", Viewer(0)).state.side(0).units
    assert [unit.name for unit in units] == ["Spy", "Spy", "Scout car", "Battle armor"]
    assert (units[0].id, units[0].faction, units[0].infiltrate) == ("X1", "Reds", True)


def test_the_computers_turn_and_rolling_every_battle(new, serve, saves):
    game = new("computer Ann hard")
    bo = serve(game).sit(1)
    assert "auto" in attributes(bo.page, "data-order")
    assert bo.tap("auto")["done"]
    assert "Bo’s turn" in words(bo.page)
    give(game, "set B3 Ann 1; set D3 Ann 1; set C4 Bo 9; move C4 B3 4; move C4 D3 4; next")
    assert "Roll B3, D3 onto the map" in words(bo.page)
    assert bo.tap(roll_all=True)["done"]
    assert re.search(r"Rolled: \w+ won B3 with \d left and \w+ won D3", words(bo.page))
    assert [f.battle.settled_by for f in Game(saves, "war").history.battles] == ["roll", "roll"]


def test_an_idea_changes_nothing_and_a_unit_is_found_by_name(new, serve):
    game = new()
    served = serve(game)
    ann, bo = served.sit(0), served.sit(1)
    assert "An idea: " in ann.show("idea").text
    assert bo.show("idea").text == "It is Ann's turn to act, not Bo's."
    assert not orders_of(game)
    give(game, ENGAGE)
    assert attributes(bo.show("units", words="armor").text, "data-sheet") == ["unit?seat=0&place=2"]


def test_a_player_edits_only_their_own_collection(new, serve, saves):
    def owned():
        return [entry.described for entry in Collections(saves).of("Bo")]

    bo = serve(new()).sit(1)
    assert "needs points" in bo.tap(change="keep", fields={"name": "Tank"})["says"]
    assert bo.tap(change="keep", fields={"name": "Tank", "points": "41"})["done"]
    pasted = {"list": "X12 Scout Car 23 pts. (Militia)"}
    assert "Nothing is imported yet" in bo.show("account", **pasted).text
    assert "1 new" in bo.tap(change="import", fields=pasted)["says"]
    assert owned() == ["Tank (41 points)", "Scout Car (X12, 23 points, Militia)"]
    undo = {"change": "undo", "fields": {"has": attributes(bo.show("totals").text, "value")[0]}}
    assert bo.tap(**undo)["says"] == "Undone: removed Scout Car."
    assert "changed meanwhile" in bo.tap(**undo)["says"]
    assert bo.tap(change="remove", fields={"old": '{"name":"Tank","points":41}'})["done"]
    assert (owned(), Collections(saves).players()) == ([], ["Bo"])


class Names(HTMLParser):
    """Of every tag and attribute."""

    def __init__(self):
        super().__init__()
        self.found = set()

    def handle_starttag(self, tag, attrs):
        self.found |= {tag, *(name for name, _ in attrs)}


@pytest.mark.parametrize("overrun", [False, True])
def test_every_stage_is_drawn_for_everyone_and_names_stay_text(new, saves, overrun):
    players = ["<evil>&", "' evil='1", "</title><evil>"][: 2 if overrun else 3]
    game = new('note "><evil evil>', name="<evil>'", players=players, overrun=overrun)
    stock(saves, players[0], 'name,points,faction\n"x""><evil>",9,"x""><evil>"')
    live, dice = LiveGame(game), Random(5)
    every = fragments.QUICK | fragments.SLOW | CollectionWork(saves).details
    names, stages = Names(), set()
    while game.history.journal.done < 200 and "over" not in stages:
        if game.state.stage not in stages:
            stages.add(game.state.stage)
            for viewer in (*map(Viewer, game.state.setup.seats), Viewer(watching=True)):
                view = live.view_for(viewer)
                names.feed(PhonePage(view).whole())
                latest = str(next(view.history.backwards()).entry.digest)
                fields = {"seat": "0", "place": "1", "hex": "1113", "order": latest}
                odd = [dict.fromkeys(FIELDS, junk) for junk in ("", "0", "99", '"><evil>')]
                for detail, asked in product(every.values(), [fields, *odd]):
                    with suppress(HexfrontError):  # Anything else would be a crash.
                        names.feed(detail(RequestContext(view, asked)))
        play_on(game, dice, entries=game.history.journal.done + 1)
    assert stages >= ({"bid", "play"} if overrun else {"purchase", "engage", "resolve"})
    assert not [name for name in names.found if "evil" in name or name == "style"]


def test_the_log_can_be_narrowed_to_a_hex(new, serve):
    ann = serve(new("move C1 C2 1; move C1 B1 1")).sit(0)
    rows = words(ann.show("log", hex="B1").text.partition('class="rows"')[2])
    assert ("B1" in rows, "C2" in rows) == (True, False)


def test_all_that_a_page_loads_is_under_50_kb_with_long_names_and_two_forces_of_22(new, serve):
    game = new(players=LONG_NAMES[:3])
    assert len(game.state.board.hexes) == 19
    give(game, "set B1 WWW 30; set B2 Bart 30; move B1 B2; next")
    give(game, "buy WWW 13 Storm Ridge Rifles; buy Bart 13 Storm Ridge Rifles;" * 22 + "next;" * 3)
    served = serve(game)
    first = served.sit(0)
    paths = [first.path, *(f"/static/{name}" for name in re.findall(r'static/(.*?)"', first.page))]
    sent = [served.send(path, headers={"Accept-Encoding": "gzip"}) for path in paths]
    loaded = [connection.getresponse().read() for connection in sent]
    assert gzip.decompress(loaded[0]).decode() == first.page
    assert sum(map(len, loaded)) < 50_000


def test_the_script_is_sent_as_it_was_written_and_the_stream_is_never_compressed(new, serve):
    served = serve(new())
    script = Path(hexfront_web.__file__).with_name("static") / "page.js"
    assert served.ask("/static/page.js").text == script.read_text("utf-8")
    stream = served.send(f"{served.sit(0).path}/events", headers={"Accept-Encoding": "gzip"})
    assert stream.getresponse().readline() == b"event: parts\n"
    stream.close()


@pytest.mark.parametrize(
    "players", [["Mary", "Mary Jo"], ["2", "1"], ["a;b", "#c"], ["O'Neil", "x\\"], ["as", "off"]]
)
def test_a_button_gives_its_order_whatever_the_players_are_called(new, serve, saves, players):
    game = new(players=players)
    for order in (f'set C2 "{players[0]}" 6', f'set C3 "{players[1]}" 4', "move C2 C3", "next"):
        game.give(order)
    served = serve(game)
    for seat in game.state.setup.seats:
        phone = served.sit(seat)
        [buy] = [each for each in attributes(phone.page, "data-order") if each.startswith("buy")]
        for name in ("Gone", '12" gun', "a; next"):
            assert phone.tap(f"{buy} 3 {name}")["done"]
        drop = attributes(phone.show("unit", seat=seat, place=1).text, "data-order")[-1]
        assert phone.tap(drop)["done"]
        units = Game(saves, "war", Viewer(seat)).state.side(seat).units
        assert [unit.name for unit in units] == ['12" gun', "a; next"]


@pytest.mark.parametrize("name", sorted(json.loads((RELEASED / "positions.json").read_text())))
def test_a_released_save_is_served_and_its_keys_last(saves, serve, name):
    shutil.copytree(RELEASED / "saves", saves.folder, dirs_exist_ok=True)
    served = serve(Game(saves, name))
    phone = served.sit(0)
    assert {phone.show(each).status for each in (*fragments.QUICK, *fragments.SLOW)} == {200, 409}
    served.stop()
    served.start()
    assert phone.tap("note Still here")["done"]
    assert "Still here" in phone.show("notes").text


def test_a_sheet_for_what_is_not_there_is_refused_plainly(new, serve):
    ann = serve(new(f"{PLAY} shrine 1113", name="duel", overrun=True)).sit(0)
    assert {ann.show("shrine", hex=hex).text for hex in ("1113", "x")} == {
        "No shrine stands there now."
    }
    bo = serve(new(ENGAGE)).sit(1)
    assert bo.show("losses", winner=7).text == "That player is not in this battle."
