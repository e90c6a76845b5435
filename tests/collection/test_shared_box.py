import pytest

from hexfront_engine.collection.purchase.catalogue import Catalogue
from hexfront_engine.games.game import Game
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.collections import Collections
from tests.helpers import PURCHASE, give, stock

SHORT = "The shared box has 1 copy of Tank (30 points): Ann has taken 1, and Bo 1."


@pytest.fixture(autouse=True)
def box(saves):
    stock(saves, "Ann", "name,points,copies\nTank,30,1\nFoot,5,3")
    Collections(saves).share("Bo", "Ann")


def warnings(game, orders):
    return [game.state.say(warning) for warning in give(game, orders).warnings]


def spare(game, seat):
    for_sale = Catalogue(game.state, seat, game.collections, [])
    return {entry.name: copies for entry, copies in for_sale.spare(for_sale.entries)}


def test_fill_avoids_and_a_warning_names_what_the_other_side_has_taken(new):
    game = new(f"{PURCHASE} buy Ann Tank; buy Ann Foot")
    assert spare(game, 1) == {"Tank": 0, "Foot": 2}
    assert warnings(game, "buy Bo Foot") == []
    assert warnings(game, "buy Bo Tank") == [SHORT]


def test_sides_with_a_box_each_do_not_mind_one_another(new, saves):
    Collections(saves).share("Bo", "Bo")
    stock(saves, "Bo", "Tank 30 pts")
    game = new(f"{PURCHASE} buy Ann Tank")
    assert spare(game, 1) == {"Tank": 1}
    assert warnings(game, "buy Bo Tank") + warnings(game, "next") == []


def test_a_hidden_force_is_ignored_until_it_is_revealed(new, saves):
    new(PURCHASE)
    give(Game(saves, "war", Viewer(seat=0)), "buy Ann Tank; next")
    assert Game(saves, "war").preview("buy Bo Tank").warnings == []
    bo = Game(saves, "war", Viewer(seat=1))
    assert spare(bo, 1) == {"Tank": 1, "Foot": 3}
    assert warnings(bo, "buy Bo Tank") == []
    assert bo.preview("next").warnings == []
    assert warnings(bo, "next") == [
        "The shared box has 1 copy of Tank (30 points): Bo has taken 1, and Ann 1."
    ]
