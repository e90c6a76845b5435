"""What a phone is told, what it can look back on, and when it is shut out."""

from contextlib import suppress
from typing import get_args

import pytest

from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules.log_line import Kind
from hexfront_engine.storage.disk import write_atomically
from hexfront_web.guard import Rate
from tests.helpers import BOUGHT, ENGAGE, PURCHASE, RESOLVE
from tests.web.served import attributes, words


def test_every_row_of_the_log_opens_under_every_filter(new, serve):
    ann = serve(new(f"{RESOLVE} next; note Hm; amend 1 Ann 0 C3")).sit(0)
    filters = [
        {},
        {"seat": 1},
        {"hex": "C3"},
        {"words": "ann"},
        *({"kind": k} for k in get_args(Kind)),
    ]
    opened = 0
    for fields in filters:
        for address in attributes(ann.show("log", rows=99, **fields).text, "data-sheet"):
            assert ann.show("past", order=address.partition("=")[2]).status == 200, fields
            opened += 1
        ann.served.room.phone_with(ann.path.split("/")[2]).reads = Rate(999, "requests")
    assert opened > 60


def test_a_past_battle_opens_whole_with_its_amendment(new, serve):
    ann = serve(new(f"{RESOLVE} next; amend 1 Ann 0 C3")).sit(0)
    assert attributes(ann.show("battles").text, "data-sheet") == ["battle?id=1"]
    told = words(ann.show("battle", id=1).text)
    assert all(text in told for text in ("Scout car", "Bike", "amended", "loses nothing"))


@pytest.mark.parametrize("settling", ["result Ann 23 31", "as Bo result Ann 23 31"])
def test_a_result_is_reopened_with_its_figures(new, serve, settling):
    ann = serve(new(f"{PURCHASE} {settling}")).sit(0)
    assert attributes(ann.show("losses", winner=0).text, "value") == ["23", "31"]


def test_the_slower_of_two_phones_that_press_one_button_gets_no_error(new, serve):
    game = new(f"{BOUGHT} next")
    served = serve(game)
    ann, bo = served.sit(0), served.sit(1)
    seen = bo.seen
    assert ann.tap("next")["done"]
    assert bo.tap("next", seen=seen) == {"done": True, "says": "", "warns": False, "asks": ""}
    assert Game(game.saves, "war").state.phase == "deploy"


def test_a_concession_is_held_to_the_cost_that_was_shown(new, serve):
    game = new(ENGAGE)
    ann = serve(game).sit(0)
    seen = ann.seen
    game.give("as Bo destroy Ann 1")
    assert "The game has moved on" in ann.tap("concede Ann", seen=seen)["says"]


def test_the_page_names_no_option_and_no_folder_and_its_toasts_are_short(new, serve, saves):
    ann = serve(new()).sit(0)
    for pasted in (
        "Name,Points,Lot\nTank,41,2\nScout,9,3",
        "Thing,Worth\nTank,41",
        "Name,Points,\nTank,41,x",
    ):
        assert "--" not in ann.show("account", list=pasted).text
    assert len(ann.tap(f"note {'x' * 1999}")["says"] + ann.tap("undo")["says"]) <= 240
    seen = ann.seen
    write_atomically(saves.path("war"), b"{")
    told = ann.tap("move C1 C2", seen=seen)["says"] + ann.page
    assert ("cannot save" in told, str(saves.folder) in told) == (True, False)


def test_taking_over_is_offered_on_ones_own_turn(new, serve):
    ann = serve(new("computer Ann easy")).sit(0)
    assert {"computer Ann off", "auto"} <= set(attributes(ann.page, "data-order"))


@pytest.mark.parametrize("fate", ["renamed", "deleted", "replaced"])
def test_a_game_that_is_gone_ends_its_phones_access_at_once(new, serve, saves, fate):
    served = serve(new())
    ann = served.sit(0)
    stream = ann.listen()
    stream.next()
    if fate == "renamed":
        manage.rename(saves, "war", "peace")
    else:
        manage.delete(saves, "war")
    successor = new() if fate == "replaced" else None
    with suppress(ConnectionError):
        assert ann.show("entries").status == 404
    assert "renamed, deleted or replaced" in stream.next()[1]
    while not served.server.has_ended:
        assert stream.next() is None
    if successor:
        assert serve(successor).sit(0).tap("note Hello")["done"]


def test_a_seats_pastes_cannot_grow_its_collection_without_end(new, serve, saves, monkeypatch):
    monkeypatch.setattr("hexfront_engine.limits.SEAT_COLLECTION_BYTES", 3_000)
    ann = serve(new()).sit(0)
    for points in range(1, 30):
        rows = "".join(f"\nX{n},Tank {n},{points}" for n in range(20))
        answer = ann.tap(change="import", fields={"list": f"id,name,points{rows}"})
    assert "A seat can keep 3,000 bytes" in answer["says"]
    assert saves.path("collections").stat().st_size < 12_000
