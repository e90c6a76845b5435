import shutil

import pytest

from hexfront_engine.games.game import Game
from hexfront_engine.rules import orders
from hexfront_engine.views.guidance.amending import propose
from hexfront_engine.views.history.records import war_records
from tests.helpers import FIXTURES, PURCHASE, RESOLVE, give, refusal, shown

FOUGHT = f"{RESOLVE} next; next;"
"""Ann lost 23 points and holds C3 with 3. Bo lost 38, which was all 4. It is Ann's turn."""


@pytest.mark.parametrize(
    ("before", "order", "reason"),
    [
        ("", "amend 1 Ann 5", "There is no battle 1. The map has had 0 battles."),
        (FOUGHT, "amend 0 Ann 5", "There is no battle 0. The map has had 1 battle."),
        (PURCHASE, "amend 1 Ann 5", "Battle 1 is still open."),
        (RESOLVE, "amend 1 Ann 5", "belongs to the move, choose or purchase phase"),
        (PURCHASE + "roll; next", "amend 1 Ann 5", "settled by a roll"),
        (
            PURCHASE + "overrun Ann; bid 9; pass; next; next; concede Bo; next",
            "amend 1 Ann 5",
            "settled by Overrun",
        ),
        (FOUGHT, "amend 1 Cy 5", "Cy was not in battle 1, which was Ann against Bo."),
        (FOUGHT, "amend 1 Bo 41", "Bo had 40 points, and cannot lose 41."),
        (FOUGHT, "amend 1 Ann 5 C5", "C5 is not Ann's."),
        (FOUGHT, "amend 1 Ann 5 Z9", "There is no hex Z9"),
        (FOUGHT + "resign Bo", "amend 1 Bo 5", "Bo has resigned"),
        (FOUGHT + "turn Bo; set C4 Bo 1; move C4 C3", "amend 1 Ann 5 C3", "C3 is under attack."),
        (FOUGHT, orders.Amend(1, 0, 5, "C3", ("active", "active")), "do not come to 5 points"),
    ],
)
def test_refusals(new, before, order, reason):
    assert reason in refusal(new(before, players=3), order)


def test_a_result_that_replaced_a_roll_can_be_amended(new):
    game = new(PURCHASE + "roll; result Ann 10; next; amend 1 Ann 20 C3")
    assert shown(game)["hexes"]["C3"]["tokens"] == 4


def test_the_rules_and_ways_back_are_those_of_that_moment(new):
    game = new(FOUGHT + "rule rounding remainder; rule token-points 50; set C4 Bo 0")
    give(game, "amend 1 Ann 31 C3; amend 1 Bo 10")
    assert shown(game)["hexes"]["C3"]["tokens"] == 2
    assert game.history.record(1).side(1).outcome.tokens_left == 0


@pytest.mark.parametrize(("loss", "tokens", "movable"), [(0, 8, 3), (40, 4, 3), (59, 2, 2)])
def test_as_many_tokens_can_move_as_before(new, loss, tokens, movable):
    game = new(FOUGHT + f"set C2 Ann 2; move C2 C3; amend 1 Ann {loss} C3")
    hex = shown(game)["hexes"]["C3"]
    assert (hex["tokens"], hex["movable"]) == (tokens, movable)


def test_the_record_shows_the_latest_amendment_until_it_is_undone(new):
    game = new(FOUGHT + "amend 1 Ann 0 C3; amend 1 Ann 44 C3")
    outcome = game.history.battles[0].battle.attacker.outcome
    assert (outcome.lost_points, outcome.amended_from, outcome.tokens_left) == (44, 23, 1)
    assert war_records(game.history)[0].suffered == 44
    give(game, "undo; undo")
    assert game.history.record(1).side(0).outcome.amended_from is None


def test_the_chosen_retreat_outlasts_an_amendment_to_no_survivors(new):
    game = new(PURCHASE + "set C4 Bo 0; set B3 Bo 0; result Ann 0 10; retreat Bo B3; next")
    give(game, "amend 1 Bo 40 B3")
    assert game.history.record(1).side(1).outcome.retreat is None
    proposal = propose(game.state, game.history.record(1), 1, 20)
    assert proposal.new_sum.endswith("2 tokens fall back to B3")
    assert proposal.order.hex == "B3"
    game.give(proposal.order)
    assert game.history.record(1).side(1).outcome.retreat == "B3"


def test_a_proposal_from_fates_has_both_sums_and_the_hex_where_the_survivors_are(new):
    game = new(FOUGHT + "move C3 B3")
    proposal = propose(game.state, game.history.record(1), 0, ["destroyed", "neutered"])
    assert proposal.old_sum == "6 tokens = 60 points; lost 23 → 30; 3 tokens hold C3"
    assert proposal.new_sum == "6 tokens = 60 points; lost 44 → 50; 1 token holds C3"
    assert (proposal.tokens, proposal.hexes) == (-2, ["B3", "C1"])
    game.give(proposal.order)
    assert [unit.status for unit in game.history.record(1).side(0).units] == [
        "destroyed",
        "neutered",
    ]
    assert game.history.orders()[-1] == "amend 1 Ann 44 B3"


def test_a_battle_saved_in_format_1_can_be_amended(saves):
    shutil.copytree(FIXTURES / "format-1/saves", saves.folder)
    game = Game(saves, "finished")
    said = [event.text for _, entry in game.history.points for event in entry.says]
    assert "Battle 1 at C3 is resolved." in said
    give(game, "undo; amend 1 Ann 9 C3")
    assert shown(game)["hexes"]["C3"]["tokens"] == 5
    assert game.history.battles[0].battle.settled_by == "fight"


def test_after_the_hex_has_changed_hands_the_refusal_names_those_that_will_do(new):
    game = new(f"{RESOLVE} next; set C3 Bo 1")
    assert refusal(game, "amend 1 Ann 0 C3") == "C3 is not Ann's. Name a hex: C2 or C1."
    assert refusal(game, "amend 1 Ann 24 C3").endswith("so no hex is needed.")
    assert "lost 23 points, as recorded." in game.give("amend 1 Ann 23").says[0]
