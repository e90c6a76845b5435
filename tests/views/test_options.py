"""What the options list is what the game accepts."""

from contextlib import suppress

import pytest
from hypothesis import given, settings

from hexfront_engine.errors import Refused
from hexfront_engine.games.game import Game
from hexfront_engine.rules import orders
from hexfront_engine.rules.house_rules import HouseRules
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.views.options import Options, UnitPlace
from tests.helpers import BOUGHT, DEPTH, ENGAGE, PURCHASE, dice, fresh_game, odd_setups, why_not
from tools.player import any_order

PLAIN = {
    "accept": orders.Accept(),
    "drop_out": orders.Pass(),
    "next": orders.Next(),
    "finish": orders.Finish(),
    "roll": orders.Roll(),
    "auto": orders.Auto(),
    "redo": orders.Redo(),
    "undo": orders.Undo(),
}
FOR_UNITS = {kind.verb: kind for kind in orders.UnitOrder.__subclasses__()}


def options(game):
    return Options(game.history)


def accepted(game, candidates, make):
    return [each for each in candidates if not why_not(game, make(each))]


def check(game):
    offered, state = options(game), game.state
    for name, order in PLAIN.items():
        assert getattr(offered, name).why_not == why_not(game, order), name
    hexes, seats = list(state.board.hexes), state.setup.seats
    moves = [(start, end) for start in hexes for end in state.board.neighbours(start)]
    assert accepted(game, moves, lambda move: orders.Move(*move)) == [
        (start, end) for start in offered.move.choices for end in offered.reach(start)
    ]
    assert accepted(game, hexes, orders.OpenBattle) == list(offered.open_battle.choices)
    ways = [(seat, hex) for seat in seats for hex in hexes]
    assert set(accepted(game, ways, lambda way: orders.Retreat(*way))) == {
        (order.seat, order.hex) for order in offered.retreat.choices
    }
    places = [UnitPlace(seat, place) for seat in seats for place in range(1, 12)]
    places = [place for place in places if place.seat not in game.history.hidden]
    for name, kind in FOR_UNITS.items():
        listed = {unit for unit in getattr(offered, name).choices if unit.place < 12}
        assert set(accepted(game, places, lambda unit, kind=kind: kind(*unit))) == listed, name
    assert set(accepted(game, seats, orders.Concede)) <= set(offered.concede.choices)
    assert set(accepted(game, seats, orders.Resign)) <= set(offered.resign.choices)
    assert accepted(game, seats, lambda seat: orders.Computer(seat, "easy")) == list(
        offered.computer.choices
    )
    assert set(accepted(game, seats, lambda seat: orders.Roll(seat, 1))) == set(
        offered.roll_by_hand.choices
    )
    assert set(accepted(game, hexes, lambda hex: orders.Join("Zed", hex))) == set(
        offered.join.choices
    )
    usual = HouseRules().spelled()
    assert accepted(game, usual, lambda key: orders.SetRule(key, usual[key])) == list(
        offered.set_rule.choices
    )
    check_amending(game, offered)


def check_amending(game, offered):
    for fight in game.history.battles:
        number = fight.battle.number
        unchanged = [
            orders.Amend(number, s.seat, s.outcome.lost_points) for s in fight.battle.sides
        ]
        sides = [order.seat for order in unchanged if not why_not(game, order)]
        assert sides == list(offered.amend_battle(number).choices)


@pytest.mark.long
@settings(max_examples=8 * DEPTH)
@given(odd_setups(), dice)
def test_the_options_agree_with_the_game_for_every_viewer(saves, setup, dice):
    table = fresh_game(saves, setup)
    viewers = [Viewer(), Viewer(watching=True), *map(Viewer, setup.seats)]
    for _ in range(70):
        with suppress(Refused):
            table.give(any_order(table.state, dice), viewer=dice.choice([None, *viewers]))
        check(Game(saves, table.name, dice.choice(viewers)))


@pytest.mark.parametrize(
    ("before", "viewer", "forces"),
    [
        (PURCHASE, Viewer(), [0, 1]),
        (PURCHASE, Viewer(1), [1]),
        (PURCHASE, Viewer(2), []),
        (BOUGHT + "next", Viewer(0), [0]),
        (ENGAGE, Viewer(0), [0, 1]),
        (ENGAGE, Viewer(watching=True), []),
        (PURCHASE + "result Ann", Viewer(), []),
        (PURCHASE + "overrun Bo; bid 50; pass", Viewer(), [1]),
        (PURCHASE + "overrun Bo; bid 50; pass", Viewer(0), []),
    ],
)
def test_whose_forces_a_viewer_can_work_on(new, saves, before, viewer, forces):
    new(before, players=3)
    assert list(options(Game(saves, "war", viewer)).forces) == forces


def test_whether_next_is_offered_tells_nothing_of_a_hidden_force(new, seat):
    new(PURCHASE + "as Ann next")
    assert options(seat(1)).next.why_not is None
    assert (options(seat(0)).main_action, options(seat(1)).main_action.label) == (None, "Ready")
