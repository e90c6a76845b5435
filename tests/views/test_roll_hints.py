import pytest

from hexfront_engine.views.guidance import just_played, roll_hints
from hexfront_engine.views.options import Options
from tests.helpers import shown

THREE_ATTACKS = (
    "set C2 Ann 40; set B2 Bo 9; set C3 Bo 2; set D2 Bo 5;"
    "move C2 B2 10; move C2 C3 3; move C2 D2; next;"
)


def battle(attackers, defenders):
    return f"set C2 Ann {attackers}; set C3 Bo {defenders}; move C2 C3; next;"


@pytest.mark.parametrize(
    ("before", "advice"),
    [
        (battle(10, 8), None),
        (
            battle(3, 2),
            "Bo has only 20 points: roll for it? "
            "Conceding costs Bo 2 tokens, all that they have there.",
        ),
        (
            "rule token-points 15;" + battle(2, 2),
            "Bo has only 30 points: roll for it? "
            "Conceding costs Bo 2 tokens, all that they have there.",
        ),
        ("rule token-points 50;" + battle(3, 2), None),
        (
            battle(5, 20),
            "Ann has only 50 points against 200: roll for it? "
            "Conceding costs Ann 1 token, with 4 falling back to C2.",
        ),
        (battle(10, 8) + "computer Bo easy", "The computer plays for Bo: roll for it?"),
        (battle(3, 2) + "roll", None),
    ],
)
def test_the_guide_offers_a_roll_for_a_battle_not_worth_a_table(new, before, advice):
    game = new(before)
    said = Options(game.history).roll_advice
    assert (said and game.state.say(said)) == advice


def test_waiting_battles_have_their_odds(new):
    state = new("set C2 Ann 8; set C3 Bo 10; move C2 C3").state
    assert [state.say(roll_hints.odds_in_words(each)) for each in roll_hints.waiting(state)] == [
        "Roll: Ann 21%, keeping about 4; Bo 79%, keeping about 7."
    ]


def test_roll_all_leaves_the_battle_that_is_worth_a_table(new):
    game = new(THREE_ATTACKS)
    (found,) = Options(game.history).roll_all.choices
    assert found.hexes == ["C3", "D2"]
    for order in found.orders:
        game.give(order)
    assert (shown(game)["phase"], shown(game)["battle"]["hex"]) == ("purchase", "B2")
    assert "the smaller side has 50 points" in Options(game.history).roll_all.why_not
    game.give("buy Ann 10")
    assert "Buying has begun" in Options(game.history).roll_all.why_not


def test_a_seat_rolls_them_all_only_against_the_computer(new, seat):
    table = new(THREE_ATTACKS)
    assert "cannot roll alone" in Options(seat(0).history).roll_all.why_not
    table.give("computer Bo guard")
    ann = seat(0)
    for order in Options(ann.history).roll_all.choices[0].orders:
        ann.give(order)
    assert (shown(ann)["phase"], len(ann.history.battles)) == ("move", 3)


@pytest.mark.parametrize(
    ("then", "told"),
    [
        ("", None),
        ("next", "Rolled: Bo won B2 with 4 left."),
        ("next; battle D2", None),
        (
            "next; battle D2; roll Ann 27; next",
            "Rolled: Bo won B2 with 4 left and Ann won D2 with 27 left.",
        ),
        ("next; battle D2; concede Bo; next", None),
        ("result Ann; next", None),
    ],
)
def test_rolls_that_went_onto_the_map_are_told_until_the_next_order(new, then, told):
    game = new(f"{THREE_ATTACKS} next; roll Bo 4; {then}")
    said = just_played.just_rolled(game.history)
    assert (said and game.state.say(said)) == told
