"""Undoing, closing and calling time at one of several tables."""

import pytest

from hexfront_engine.views.options import Options
from tests.helpers import give, refusal

BATTLE = "set C2 Ann 6; set C3 Bo 4; move C2 C3; march; battle C3;"


def everything_shown_to(game):
    game.catch_up()
    history = game.history
    return str([(entry.says, history.at(number).position) for number, entry in history.points])


@pytest.mark.parametrize("opening", [BATTLE, "march; raid Ann Bo"])
def test_a_purchase_stays_hidden_when_its_fight_is_closed(new, seat, opening):
    table = new(f"{opening}; as Bo buy Bo 19 Secret; close", together=True)
    assert "Secret" not in everything_shown_to(table) + everything_shown_to(seat(0))
    assert "Secret" in everything_shown_to(seat(1))


def test_the_table_sees_what_it_buys_once_a_closed_battle_is_opened_again(new):
    table = new(f"{BATTLE} as Bo buy Bo 19 Secret; close; battle C3; buy Bo 9 Plain", together=True)
    assert [unit.name for unit in table.state.position.fights[0].battle.defender.units] == ["Plain"]
    assert "Secret" not in everything_shown_to(table)


def test_a_result_that_was_undone_at_its_table_is_no_battle_of_the_past(new):
    game = new(f"{BATTLE} result Ann 10; at Ann undo", together=True)
    assert game.history.battles == []
    give(game, "result Bo 10; next")
    assert [(past.battle.number, past.battle.winner) for past in game.history.battles] == [(1, 1)]


def test_a_second_roll_says_that_the_first_was_undone_at_its_table(new):
    game = new(f"{BATTLE} roll; at Ann undo", together=True)
    assert any("An earlier roll for C3 was undone" in text for text in game.give("roll").says)


def test_time_called_on_two_beaten_sides_keeps_each_loss_with_its_side(new, seat):
    bought = "buy Ann 30; buy Bo 10; next; next; next; destroy Ann 1; destroy Bo 1"
    game = new(BATTLE + bought, together=True)
    game.give(Options(seat(0).history).call_time.require()[0])
    assert [side.outcome.lost_points for side in game.state.position.fights[0].battle.sides] == [
        30,
        10,
    ]


def test_undo_does_not_reopen_the_match_of_someone_who_has_left(new):
    game = new("pair Ann Bo; pair Cy Di; next; result Ann; resign Bo", players=4, event=True)
    assert refusal(game, "at Bo undo").startswith("Bo has left, so the match cannot be reopened.")
