"""Joining late, and being played by the computer."""

from random import Random

import pytest

from hexfront_engine.games import manage
from hexfront_engine.games.computer_turn import planned_auto
from hexfront_engine.games.game import Game
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign.players import open_hexes
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.views.guidance import just_played
from hexfront_engine.views.options import Options
from tests.helpers import ATTACK, PURCHASE, give, refusal, shown

SIX_MORE = "join C A1; join D A2; join E A3; join F E1; join G E2; join H E3;"


@pytest.mark.parametrize(
    ("before", "order", "reason"),
    [
        (ATTACK, "join Cy A3", "the attack on C3 is waiting"),
        ("set A3 Bo 2", "join Cy A3", "A3 holds 2 tokens."),
        ("join Cy A3; resign Cy", "join Di A3", "A3 is Cy's capital."),
        (SIX_MORE + "resign H", "join Ivy C3", "All 8 seats are taken"),
        ("", "join none A3", "cannot be called 'none'"),
        ("", "join Cy Young A3", 'double quotes: join "Cy Young" A3'),
        ("", "join Cy van Young a3 7", 'double quotes: join "Cy van Young" a3 7'),
        ("", "join Cy A3 B3", "'B3' is not a whole number"),
        ("", "join Cy A3 100000", "at most 99,999 tokens"),
        ("", "computer Bo expert", "Write guard, easy, hard or off."),
        ("join Cy A3; resign Cy", "computer Cy easy", "Cy has resigned"),
        (PURCHASE + "overrun", "computer Bo easy", "has no place in Overrun"),
        ("finish", "computer Bo easy", "The game is over."),
        (PURCHASE + "computer Ann easy", "auto", "belongs to the move phase"),
    ],
)
def test_refusals(new, before, order, reason):
    assert reason in refusal(new(before), order)


def test_a_newcomer_takes_an_owned_hex_and_the_mean_of_those_still_in(new):
    game = new('set C5 none; set E1 Cy 10; set C3 Ann 0; join "Di Di" C3', players=3)
    assert shown(game)["hexes"]["C3"]["owner"] == "Di Di"
    assert shown(game)["hexes"]["C3"]["tokens"] == 7
    assert game.history.orders()[-1] == 'join "Di Di" C3'


def test_the_mean_may_be_more_than_could_be_typed(new):
    game = new("set B1 Ann 99999; set B2 Ann 99999; set B4 Bo 99999; join Cy A3")
    assert shown(game)["hexes"]["A3"]["tokens"] == 150_001


def test_each_position_has_the_players_and_rules_of_its_time(new):
    game = new("next; next; join Cy A3; rule rounds 5")
    history, now = game.history, game.state.setup
    assert (now.names, now.colours, now.board.capitals[2], now.rules.rounds) == (
        ["Ann", "Bo", "Cy"],
        ["red", "blue", "green"],
        "A3",
        5,
    )
    assert history.at(2).setup is now.as_made
    assert history.at(3).setup.rules.rounds is None
    assert history.at(3).board is now.board
    assert GameState(now, game.state.position).setup is now
    assert history.trend("hexes")[2] == [0, 1]


def test_a_join_is_named_in_its_preview_and_its_undo(new):
    game = new()
    assert game.preview("join Cy A3").says == ["Cy joined, with 2 tokens and a capital in A3."]
    assert give(game, "join Cy A3; undo").says[0].startswith("Took back: Cy joined")
    assert game.state.setup.names == ["Ann", "Bo"]


def test_a_plan_made_beforehand_is_played_as_one_step_and_replays_as_moves(new):
    game = new("computer Ann hard")
    before, order = game.state.position, planned_auto(game.state, Random(1))
    game.give(order)
    moves = [(move.start, move.end, move.tokens) for move in order.plan.moves]
    assert game.state.position.last_moves == moves != []
    assert game.state.position.intent == order.plan.intent
    assert game.history.orders()[1:] == [*(f"move {a} {b} {n}" for a, b, n in moves), "next"]
    game.give("undo")
    assert game.state.position == before


def test_a_plan_is_held_to_its_position_and_to_the_rules(new):
    game = new("computer Ann guard")
    order = planned_auto(game.state, Random(1))
    leap = orders.PlannedTurn(game.state.position, [orders.Move("C1", "C4")], "")
    assert "A token moves one hex" in refusal(game, orders.Auto(leap))
    game.give("set C3 Bo 1")
    assert "moved on while the computer was thinking" in refusal(game, order)


def test_the_last_moves_stay_until_the_next_move(new):
    game = new("move C1 C2 3; move C1 B1; next")
    assert game.state.say(just_played.last_moves(game.state)) == "Ann moved 3 C1→C2 and 2 C1→B1."
    game.give("move C5 C4")
    assert game.state.say(just_played.last_moves(game.state)) == "Bo moved 5 C5→C4."


def test_a_rename_reaches_a_newcomer_in_the_log_and_the_replay(new, saves):
    new("join Cy A3; set A2 Cy 1")
    manage.rename_player(saves, "war", 2, "Cy Young")
    game = Game(saves, "war")
    assert game.history.orders() == ['join "Cy Young" A3', 'set A2 "Cy Young" 1']
    assert game.state.setup.as_made.names == ["Ann", "Bo"]
    give(game, "undo; undo; join Di A3")
    assert game.state.setup.names == ["Ann", "Bo", "Di"]


def test_a_newcomer_is_offered_a_free_corner_before_the_centre(new):
    assert open_hexes(new(players=3).state)[0] in ("A3", "C1", "E3")


def test_a_newcomer_is_offered_a_hex_with_dots_first(new):
    game = new(players=5)
    offered = Options(game.history).join.choices
    dots = [game.state.board.hexes[hex].dots > 0 for hex in offered]
    assert dots == sorted(dots, reverse=True)
    assert not all(dots)
