"""Ending on points, and the standings."""

import pytest

from hexfront_engine.views.guidance import captions
from hexfront_engine.views.options import Options
from hexfront_engine.views.summaries import standings
from tests.helpers import ATTACK, give, refusal, shown


@pytest.mark.parametrize(
    ("before", "winner", "places"),
    [
        (
            "set B2 Cy 1; set A1 Ann 9",
            "Cy",
            [
                "1 Cy: Ahead of Ann on dots, 7 to 5",
                "2 Ann: Behind Cy on dots, 5 to 7",
                "3 Bo: Behind Ann on tokens, 0 to 4, with dots level",
            ],
        ),
        (
            "set A1 Bo 1; set C3 Ann 50; set C2 Ann 1; set B2 Ann 1; resign Cy",
            "Bo",
            [
                "1 Bo: Ahead of Ann by holding their own capital",
                "2 Ann: Behind Bo for want of a capital",
                "3 Cy: Resigned",
            ],
        ),
        (
            "set B2 Ann 0",
            "Ann",
            [
                "1 Ann: Ahead of Bo on dots, 7 to 5",
                "2 Bo: Behind Ann on dots, 5 to 7. Tied with Cy",
                "2 Cy: Behind Ann on dots, 5 to 7. Tied with Bo",
            ],
        ),
        (
            "set A1 none; set C3 Ann 0",
            None,
            [
                "1 Bo: Level with Cy on capitals, dots and tokens",
                "1 Cy: Level with Bo on capitals, dots and tokens",
                "3 Ann: Out, with no capital and no tokens",
            ],
        ),
    ],
)
def test_capitals_count_first_then_dots_then_tokens(new, before, winner, places):
    game = new(f"{before}; finish", players=3)
    names = game.state.setup.names
    assert shown(game)["winner"] == winner
    assert places == [
        game.state.say(f"{row.place} {names[row.seat]}: {row.why}")
        for row in standings.rows(game.state)
    ]


def test_with_everyone_out_nobody_wins_on_points(new):
    assert shown(new("set C1 none; set C5 none; set C3 Bo 0; finish"))["winner"] is None


def test_a_draw_names_everyone_who_is_level(new):
    game = new("next; next; next", players=3)
    assert "Ann, Bo and Cy are level" in game.state.say(game.give("finish").says[-1])


@pytest.mark.parametrize(
    ("before", "at_home", "winner"),
    [
        ("next; next", 5, None),
        ("next; next; set C1 Ann 3", 0, "Bo"),
        ("next; next; set C1 Bo 7", 7, "Bo"),
        ("next; next; set C2 Ann 1; move C2 C1", 11, "Ann"),
    ],
)
def test_finish_takes_back_the_gain_of_a_turn_without_a_move(new, before, at_home, winner):
    position = shown(new(f"{before}; finish"))
    assert (position["hexes"]["C1"]["tokens"], position["winner"]) == (at_home, winner)


def test_the_table_can_end_with_this_round_instead_of_finishing(new):
    game = new("next; next; move C1 C2")
    (order,) = Options(game.history).end_with_round.choices
    game.give(order)
    assert Options(game.history).end_with_round.why_not == "This round is the last already."
    give(game, "next; next")
    assert (shown(game)["phase"], shown(game)["round"]) == ("over", 2)


def test_finish_waits_for_an_attack(new):
    assert "the attack on C3 is waiting" in refusal(new(ATTACK), "finish")


def test_a_later_round_than_the_last_is_played_out(new):
    game = new("turn Ann 7")
    assert game.give("rule rounds 3").says[0].endswith("This round, 7, is the last.")
    game.give("next")
    assert captions.round_label(game.state) == "Round 7 (the last)"
    game.give("next")
    assert (shown(game)["phase"], shown(game)["round"], shown(game)["active"]) == ("over", 7, "Bo")


@pytest.mark.parametrize(
    ("fall", "winner"), [("set C1 none; set C2 Ann 3", "Bo"), ("set C5 none; set C4 Bo 3", "Ann")]
)
def test_the_last_round_ends_a_pending_last_stand(new, fall, winner):
    game = new(f"next; {fall}; next", rules={"last-stand": "on", "rounds": "1"})
    assert (shown(game)["winner"], game.state.position.ending) == (winner, "points")


def test_a_newcomer_has_a_turn_in_the_last_round(new):
    game = new("next; join Cy A3; next", rules={"rounds": "1"})
    assert (captions.round_label(game.state), shown(game)["active"]) == ("Round 1 of 1", "Cy")


@pytest.mark.parametrize(
    ("before", "said"),
    [
        ("", "Ann, Bo and Cy have not had their turn in round 1. Nobody would win on points."),
        ("move A1 A2 1", "Bo and Cy have not had their turn in round 1. Ann would win on points."),
        ("next; next", "Cy has not had their turn in round 1. Nobody would win on points."),
        ("next; next; move E1 E2", "Cy would win on points."),
    ],
)
def test_before_finish_it_says_who_has_not_had_their_turn(new, before, said):
    state = new(before, players=3).state
    assert state.say(standings.before_finishing(state)) == said
