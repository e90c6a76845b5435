"""Orders from a screen or a phone that has not seen the latest."""

import pytest

from hexfront_engine.games.staleness import client_version
from tests.helpers import ENGAGE, give, refusal, shown

ANN, BO = range(2)


def on_screen(game):
    game.catch_up()
    return client_version(game.history, on_screen=True)


@pytest.mark.parametrize(
    ("order", "meanwhile", "news"),
    [
        ("move C1 C2 2", "next; next", "Round 2: Ann gained"),
        ("move C1 C2 2", "move C1 C2 2", "Ann moved 2 from C1 to C2"),
        ("move C1 C2 2", "set C1 Ann 9", "Ann has 9 tokens in C1"),
        ("move C1 C2 2", "undo", "This was taken back"),
        ("move C1 C2 2", "undo; set C1 Ann 8", "Ann has 8 tokens in C1"),
        ("resign Ann", "next", "Ann finished moving"),
        ("computer Ann guard", "next", "Ann finished moving"),
        ("computer Ann guard", "computer Ann guard; computer Ann off", "does not play for Ann"),
    ],
)
def test_a_held_order_is_refused_with_the_news(new, seat, order, meanwhile, news):
    table, ann = new("set C1 Ann 7"), seat(ANN)
    seen = on_screen(ann)
    give(table, meanwhile)
    assert news in refusal(ann, order, seen)


@pytest.mark.parametrize(
    "meanwhile", ["as Ann move C1 B1 1", "set C4 Bo 3", "note hello", "undo", "computer Bo guard"]
)
def test_a_move_outlasts_its_players_own_orders_and_changes_elsewhere(new, seat, meanwhile):
    table, ann = new("note first"), seat(ANN)
    seen = on_screen(ann)
    give(table, meanwhile)
    ann.give("move C1 C2 2", seen)
    assert shown(ann)["hexes"]["C2"]["tokens"] == 2


def test_two_players_mark_units_at_once(new, seat):
    new(ENGAGE)
    ann, bo = seat(ANN), seat(BO)
    seen = on_screen(bo)
    ann.give("destroy Bo 1", on_screen(ann))
    assert bo.give("destroy Ann 1", seen).says
