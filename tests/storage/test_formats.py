"""Saves of format 1 must open, whole, in every release. Never rewrite these fixtures."""

import json
import shutil

import pytest

from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules.campaign import battles, outcomes
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.seats.visibility import Viewer
from hexfront_engine.storage.collections import Collections
from tests.helpers import FIXTURES, PURCHASE, RESOLVE, give, make_setup, shown, stock, why_not

OLD = FIXTURES / "format-1"
LONG = "next;" * 52 + "note Zoë & 李;"
GAMES = {
    "mid-move": (f"{LONG} move C1 C2 3; set B1 Bo 2; move C1 B1 1", "next"),
    "mid-battle": (
        f"{PURCHASE} as Ann buy Ann scout; buy Bo 19; as Bo next; as Ann result Ann 23",
        "accept",
    ),
    "mid-overrun": (
        f"{PURCHASE} overrun Bo; bid 100; pass; field Atlas; next; next; next; "
        "shrine 1206; destroy Ann 2",
        "next",
    ),
    "finished": (f"{RESOLVE} next; resign Bo", "note well played"),
    "undone": (f"{RESOLVE} next; undo; undo; undo", "redo"),
    "overrun-alone": ("bid 200; bid 180", "pass"),
}
FIGURES = """id,name,points,tons,copies,faction,type,rank,unique,infiltrate
X1,Scout,23,,2,Reds,vehicle,elite,no,yes
,Home-made,,60,1,,,,,"""


def write_as_today(saves, name):
    stock(saves, "Ann", FIGURES)
    Collections(saves).share("Bo", "Ann")
    manage.create(saves, name, make_setup(overrun=name == "overrun-alone"))
    give(Game(saves, name), GAMES[name][0])


def holds(value, recorded):
    """Later releases may add keys."""
    if isinstance(recorded, dict):
        return all(holds(value[key], recorded[key]) for key in recorded)
    if isinstance(recorded, list):
        return len(value) == len(recorded) and all(map(holds, value, recorded))
    return value == recorded


@pytest.mark.parametrize("name", GAMES)
def test_an_old_save_opens_undoes_to_the_start_and_plays_on(saves, name):
    shutil.copytree(OLD / "saves", saves.folder)
    game = Game(saves, name, Viewer(reveal=True))
    recorded = json.loads((OLD / "positions.json").read_text())[name]
    assert holds(shown(game), recorded)
    orders = len(game.history.points) - 1
    give(game, "undo;" * orders)
    assert why_not(game, "undo") == "There is nothing to undo."
    assert shown(game).get("round", 1) == 1
    give(game, "redo;" * orders)
    assert holds(shown(game), recorded)
    game.give(GAMES[name][1])
    assert len(Game(saves, name, Viewer(reveal=True)).history.points) == orders + 2


def test_old_collections_open(saves):
    shutil.copytree(OLD / "saves", saves.folder)
    scout, mech = Collections(saves).of("bo")
    assert (scout.id, scout.points, scout.copies, scout.infiltrate, mech.tons) == (
        "X1",
        23,
        2,
        True,
        60,
    )


def test_a_save_opens_and_undoes_alike_when_the_rules_change_under_it(new, saves, monkeypatch):
    game = new(RESOLVE + "next; move C5 C4; next")
    positions = [game.history.at(point.number).position for point in game.history.points]
    monkeypatch.setattr(battles, "POINTS_PER_COMMAND", 1)
    monkeypatch.setattr(outcomes, "tokens_given_up", lambda *_, **__: 0)
    monkeypatch.setattr(GameState, "income", lambda *_: 99)
    game = Game(saves, "war")
    while len(positions) > 1:
        assert game.state.position == positions.pop()
        game.give("undo")
    assert game.state.position == positions[0]
