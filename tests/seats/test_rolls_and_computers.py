"""What seats may do with a roll, and with a player whom the computer plays."""

from contextlib import suppress

import pytest
from hypothesis import given, settings

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.seats.viewer import Viewer
from tests.helpers import (
    DEPTH,
    ENGAGE,
    PURCHASE,
    RESOLVE,
    dice,
    fresh_game,
    give,
    make_setup,
    refusal,
    shown,
)
from tools.player import wild_order

ANN, BO, CY = range(3)
BO_AWAY, ANN_AWAY = "computer Bo guard;", "computer Ann guard;"
TWO_ATTACKS = "set C2 Ann 6; set C3 Bo 4; set B2 Bo 1; move C2 C3 3; move C2 B2; next;"


@pytest.mark.parametrize(
    ("before", "who", "order", "reason"),
    [
        ("", ANN, "amend 1 Ann 5", "Only the table can amend"),
        ("", ANN, "rule rounds 1", "Only the table can change a house rule"),
        ("", ANN, "join Di C3", "Only the table can seat"),
        ("", ANN, "finish", "Only the table can finish"),
        ("", ANN, "computer Bo easy", "cannot call in the computer for Bo"),
        ("", BO, "auto", "the computer does not play for them"),
        (PURCHASE, CY, "roll", "Cy is not in this battle"),
        (PURCHASE + BO_AWAY, CY, "roll", "Cy is not in this battle"),
        (PURCHASE + ANN_AWAY + BO_AWAY, CY, "roll Ann 1", "Cy is not in this battle"),
        (PURCHASE + ANN_AWAY + BO_AWAY, CY, "next", "Cy is not in this battle"),
        (PURCHASE + "as Ann roll", ANN, "accept", "Only Bo can accept"),
        (PURCHASE + "as Ann roll; as Bo accept", BO, "undo", "made a draw"),
        (PURCHASE + "as Ann roll; as Bo accept", ANN, "roll", "belongs to the purchase phase"),
        (ANN_AWAY + "as Bo auto", BO, "undo", "moved for the computer, so only the table"),
        (ANN_AWAY + "as Bo auto; undo", BO, "redo", "only the table can redo"),
        (ANN_AWAY, ANN, "move A1 A2", "The computer plays for Ann"),
        (ANN_AWAY, ANN, "next", "The computer plays for Ann"),
        (ANN_AWAY, BO, "next", "It is Ann's turn to act"),
        ("as Ann computer Ann easy", ANN, "undo", "The computer plays for Ann"),
        (TWO_ATTACKS + ANN_AWAY, BO, "battle C3", "It is Ann's turn to act"),
        (PURCHASE + BO_AWAY, BO, "roll", "The computer plays for Bo"),
        (PURCHASE + BO_AWAY, BO, "buy Bo 5", "The computer plays for Bo"),
        (PURCHASE + BO_AWAY, BO, "concede Bo", "The computer plays for Bo"),
        (PURCHASE + BO_AWAY + "as Ann result Ann", BO, "accept", "The computer plays for Bo"),
        (RESOLVE + BO_AWAY, BO, "next", "The computer plays for Bo"),
    ],
)
def test_what_a_seat_may_not_do(new, seat, before, who, order, reason):
    new(before, players=3)
    assert reason in refusal(seat(who), order)


@pytest.mark.parametrize(
    ("before", "who", "given", "phase"),
    [
        (PURCHASE, ANN, "roll", "purchase"),
        (PURCHASE + "as Ann roll", BO, "accept", "resolve"),
        (PURCHASE + BO_AWAY, ANN, "roll", "resolve"),
        (PURCHASE + BO_AWAY, ANN, "roll; next", "move"),
        (PURCHASE + BO_AWAY, ANN, "roll Ann 6", "purchase"),
        (PURCHASE + BO_AWAY, ANN, "result Ann", "purchase"),
        (PURCHASE + BO_AWAY, ANN, "overrun", "purchase"),
        (PURCHASE + BO_AWAY, ANN, "buy Ann 5; next", "purchase"),
        (ENGAGE + BO_AWAY, ANN, "destroy Bo 1; destroy Bo 2; next", "engage"),
        (PURCHASE + ANN_AWAY + BO_AWAY, CY, "roll; next", "move"),
        (PURCHASE + ANN_AWAY + BO_AWAY, BO, "roll; next", "move"),
        (TWO_ATTACKS + ANN_AWAY, CY, "next", "purchase"),
        (PURCHASE + BO_AWAY, BO, "note Back!; computer Bo off; concede Bo", "resolve"),
    ],
)
def test_how_far_one_seat_can_take_a_battle(new, seat, before, who, given, phase):
    new(before, players=3)
    game = seat(who)
    give(game, given)
    assert shown(game)["phase"] == phase


@pytest.mark.parametrize(("player", "stands"), [("Ann", False), ("Bo", False), ("Cy", True)])
def test_the_computer_for_a_side_withdraws_offers_and_readiness(new, player, stands):
    game = new(f"{PURCHASE} as Ann next; as Ann roll; computer {player} easy", players=3)
    assert (bool(shown(game)["ready"]), bool(shown(game)["offer"])) == (stands, stands)


def test_the_computer_is_shown_as_ready_in_resolve(new):
    position = shown(new(RESOLVE + BO_AWAY))
    assert (position["ready"], position["waiting_for"]) == (["Bo"], ["Ann"])


def test_a_seat_whose_joining_was_undone_gives_no_orders(new, seat):
    table = new("join Cy A3")
    cy = seat(CY)
    table.give("undo")
    assert "no longer in the game" in refusal(cy, "note hello")


@settings(max_examples=15 * DEPTH)
@given(dice)
def test_no_seat_rolls_alone_against_a_person_or_draws_again(saves, dice):
    game = fresh_game(saves, make_setup(3))
    give(game, PURCHASE)

    def try_all_sorts(seats):
        for _ in range(40):
            eager = (orders.Roll(), orders.Accept(), orders.Undo(), orders.Redo(), orders.Next())
            order = dice.choice([*eager, wild_order(game.state, dice)])
            with suppress(Refused):
                game.give(order, viewer=Viewer(dice.choice(seats)))
            yield game.state

    for state in try_all_sorts([ANN, CY]):
        # With Ann away, her seat and Cy's still cannot roll against Bo.
        assert not state.open_battle or state.battle.settled_by != "roll"

    game = fresh_game(saves, make_setup(3))
    give(game, PURCHASE + "as Ann roll; as Bo accept")
    drawn = game.history.orders()
    for _ in try_all_sorts([ANN, BO, CY]):
        assert game.history.orders()[: len(drawn)] == drawn
