"""Rolls, and battles whose budgets a house rule has changed."""

from random import Random

import pytest

from hexfront_engine.rules import orders
from hexfront_engine.rules.fight.odds import attacker_chance, draws
from hexfront_engine.rules.fight.outcomes import arithmetic
from hexfront_engine.rules.fight.rolling import story
from hexfront_engine.rules.play import apply
from hexfront_engine.views.reports import render
from hexfront_tui.drawing.text_map import map_as_text
from tests.helpers import BOUGHT, ENGAGE, PURCHASE, give, refusal, shown

BIG = "set C2 Ann 60; set C3 Bo 45; set C4 Bo 1; move C2 C3; next;"


def rolled(state, seed):
    draft = state.draft()
    apply(draft, orders.Roll(), Random(seed))
    return draft


def test_a_roll_is_the_draw_from_the_bag(new):
    state = new(f"set C4 Bo 1; {BOUGHT}").state
    for seed in range(50):
        battle = rolled(state, seed).battle
        *_, left = draws(6, 4, Random(seed))
        assert tuple(side.outcome.tokens_left for side in battle.sides) == left
        assert not any(side.units or side.outcome.retreat for side in battle.sides)


def test_each_roll_is_a_fresh_draw_and_redo_brings_back_the_same(new):
    game, ends = new(BIG), set()
    for _ in range(12):
        game.give("roll")
        first = game.state.position
        give(game, "undo; redo")
        assert game.state.position == first
        ends.add(game.history.orders()[-1])
        game.give("undo")
    assert len(ends) > 1


def test_a_preview_tells_nothing_of_the_draw(new):
    assert new(PURCHASE).preview("roll").says == []


def test_the_story_tells_of_a_comeback(new):
    state = new(PURCHASE).state
    stories = {state.say(story(rolled(state, seed).battle)) for seed in range(300)}
    assert stories >= {
        "Rolled: Ann's 6 against Bo's 4, in 4 draws. "
        "Ann had a chance of 86%, and won without a loss.",
        "Rolled: Ann's 6 against Bo's 4, in 7 draws. Ann had a chance of 86%, "
        "was down to 3 against 4, took 4 draws in a row, and won with 3 left.",
    }


def test_the_json_has_the_odds(new):
    assert shown(new(PURCHASE))["battle"]["odds"] == attacker_chance(6, 4)


@pytest.mark.parametrize(
    ("before", "order", "reason"),
    [
        (ENGAGE, "roll", "belongs to the purchase phase"),
        (PURCHASE, "roll Ann", "Write it as: roll or roll PLAYER TOKENS"),
        (PURCHASE, "roll Cy 1", "Cy is not in this battle"),
        ("", "rule token-points 0", "is a number from 1 to 100, not '0'"),
        ("", "rule token-points any", "is a number from 1 to 100, not 'any'"),
        ("", "rule battle-size 9", "is any or a number from 10 to 10,000, not '9'"),
        ("", "rule rounds 10000", "is any or a number from 1 to 9,999, not '10000'"),
        ("", "rule beaten 3", "is retreat, half or lost, not '3'"),
        ("", "rule speed 3", "'speed' is not a house rule"),
        (
            f"rule battle-size 300; {BIG} buy Bo 200",
            "set C3 Ann 90",
            "Bo has bought 200 points, and that would leave them a budget of 150.",
        ),
    ],
)
def test_refusals(new, before, order, reason):
    assert reason in refusal(new(before, players=3), order)


@pytest.mark.parametrize(
    ("rules", "settling", "told"),
    [
        (
            {"token-points": "25"},
            "result Ann 26",
            "60 tokens × 25 = 1,500 points; lost 26 → 50; 58",
        ),
        ({"battle-size": "600"}, "result Ann 23", "60 tokens = 600 points; lost 23 → 30; 57"),
        (
            {"battle-size": "300", "rounding": "remainder"},
            "result Ann 23",
            "60 tokens × size 300 ÷ 60 = 300 points; lost 23 → 20; 56",
        ),
        # A token is worth less than a point, and still only those drawn are lost.
        ({"battle-size": "10"}, "roll Ann 53", "60 tokens × size 10 ÷ 60 = 10 points; lost 1; 53"),
    ],
)
def test_the_sum_explains_its_rate(new, rules, settling, told):
    battle = new(BIG + settling, rules=rules).state.battle
    assert arithmetic(battle, battle.attacker) == f"{told} tokens hold C3"


def test_overruns_stake_is_in_tokens_at_any_rate(new):
    game = new(
        BIG + "overrun Ann; bid 9; pass; next; next; concede Ann", rules={"battle-size": "10"}
    )
    attacker = game.state.battle.attacker.outcome
    assert (attacker.given_up, attacker.lost_points) == (45, 7)


def test_a_tiny_stack_still_has_a_point(new):
    game = new("set C2 Ann 999; set C3 Bo 1; move C2 C3; next", rules={"battle-size": "10"})
    assert [side.budget for side in game.state.battle.sides] == [10, 1]


@pytest.mark.parametrize(
    "between", ["undo", "undo; buy Ann 5; drop Ann 1", "next; undo; undo; undo; note again; next"]
)
def test_a_roll_says_that_an_earlier_one_was_undone(new, between):
    game = new(f"{PURCHASE} roll; {between}")
    assert game.give("roll").says[-1] == "An earlier roll for C3 was undone."
    assert give(game, "undo; roll").says[-1] == "2 earlier rolls for C3 were undone."
    game.give("next")
    for suffix in (".html", ".md"):
        assert b"2 earlier rolls for C3 were undone." in render(
            "war", game.history, suffix, map_as_text
        )


def test_a_roll_that_stands_is_not_held_against_the_next_battle_there(new):
    game = new(f"{PURCHASE} roll; undo; redo; next; turn Ann 1; {PURCHASE}")
    assert "undone" not in " ".join(game.give("roll").says)
