from random import Random

import pytest

from hexfront_engine.computer.player import plan
from hexfront_engine.errors import Refused
from hexfront_engine.rules.fight.odds import attacker_chance, draws
from hexfront_engine.rules.position import LEVELS
from tests.computer.positions import after_moves, position

TO_WIN = pytest.mark.parametrize("level", ["easy", "hard"])
EVERY_LEVEL = pytest.mark.parametrize("level", LEVELS)


def said(state, level):
    return state.say(plan(state, level, Random(0)).intent)


@EVERY_LEVEL
def test_it_opens_by_taking_its_home_ring(level):
    state = position()
    assert after_moves(state, level).income(0) == 13
    assert "takes" not in said(state, level), "The moves say that much themselves."


@TO_WIN
def test_it_walks_into_a_free_capital(level):
    state = position("set C4 Ann 1; set B4 Bo 30")
    assert after_moves(state, level).position.owners["C5"] == 0
    assert said(state, level).startswith("Ann walks into Bo's capital at C5.")


@TO_WIN
def test_it_merges_stacks_to_storm_a_capital_that_none_could_take_alone(level):
    state = position("set B4 Ann 12; set C4 Ann 12; set D4 Ann 12; set C5 Bo 20")
    assert attacker_chance(after_moves(state, level).position.attackers["C5"], 20) > 0.95
    assert said(state, level).startswith("Ann storms Bo's capital at C5.")


@pytest.mark.parametrize("level", ["guard", "hard"])
def test_it_saves_its_capital_from_all_that_could_merge_on_it(level):
    state = position("set C1 Ann 6; set C2 Ann 14; set B1 Bo 8; set D1 Bo 8; set C5 Bo 9")
    after = after_moves(state, level).position
    left = sum(8 for hex in ("B1", "D1") if after.attackers.get(hex, 0) < 11)
    assert attacker_chance(left, after.tokens.get("C1", 0)) < 0.2


def test_it_turns_back_for_an_army_that_is_two_steps_from_its_capital():
    state = position("set C1 Ann 1; set E1 Ann 40; set B2 Bo 30; set C5 Bo 60")
    assert after_moves(state, "hard").position.tokens.get("D1", 0) >= 25


def test_it_minds_the_gain_of_a_rival_whose_capital_is_next_door():
    state = position("set A1 Ann 12", rows="5a 9b 1/1 1")
    assert after_moves(state, "guard").position.tokens["A1"] >= 10


@EVERY_LEVEL
def test_it_retakes_its_capital(level):
    state = position("set C1 Bo 5; set C2 Ann 6; set B1 Ann 6; set C5 Bo 3")
    assert after_moves(state, level).position.attackers["C1"] >= 8
    assert said(state, level).startswith("Ann fights to retake their capital at C1.")


@EVERY_LEVEL
def test_it_marches_home_through_a_rivals_land_when_its_capital_is_lost(level):
    state = position(
        "set A1 Bo 2; set B1 Bo 0; set B2 Bo 0; set C2 Bo 0; set C3 Bo 0; set D2 Ann 20", players=3
    )
    tokens = after_moves(state, level).position.tokens
    assert tokens.get("C2", 0) + tokens.get("C3", 0) >= 10


def test_without_a_capital_it_does_not_hand_the_campaign_to_a_third():
    state = position("set A1 Bo 50; set C4 Ann 9", players=3)
    assert after_moves(state, "hard").has_capital(1)


def test_it_leaves_no_empty_capital_beside_an_attack_that_could_fail():
    state = position("set C1 Ann 0; set C2 Ann 9; set B1 Bo 1; set C3 Bo 0; set B2 Bo 0")
    for seed in range(5):
        after = after_moves(state, "hard", seed).position
        survives = 1 - attacker_chance(after.attackers.get("B1", 0), 1)
        assert survives * attacker_chance(1, after.tokens.get("C1", 0)) < 0.02


def test_it_leaves_an_even_fight_alone_when_a_third_would_profit():
    state = position("set B2 Ann 42; set B3 Bo 40; set E2 Cy 42", players=3)
    assert not after_moves(state, "hard").position.attackers


def test_it_joins_an_attack_that_is_waiting_and_moves_no_token_twice():
    state = position("set C2 Ann 9; set B2 Ann 14; set C3 Bo 10; move C2 C3; move C1 D1")
    after = after_moves(state, "hard").position
    assert after.attackers["C3"] > 12
    assert after.tokens["D1"] == 5


def test_reserves_go_forward():
    state = position("set C1 Ann 30; set B1 Ann 0; set C2 Ann 0; set D1 Ann 0")
    assert after_moves(state, "hard").position.tokens.get("C1", 0) < 5


def test_with_the_last_move_of_the_last_round_it_spends_its_army_on_dots():
    orders = "set C4 Bo 6; set B3 Ann 0; set B4 Ann 0; set D3 Ann 0; set D4 Ann 0; set C2 Ann 90"
    state = position(f"{orders}; turn Bo", rules={"rounds": "1"})
    assert after_moves(state, "hard").dots_of(1) == 5 + 2 + 4 * 3 + 5


def test_under_last_stand_it_takes_a_capital_with_enough_to_keep_it():
    state = position("set C4 Ann 30; set B4 Bo 12", rules={"last-stand": "on"})
    after = after_moves(state, "hard").position
    assert after.owners["C5"] == 0
    survives = 1 - attacker_chance(after.attackers.get("B4", 0), 12)
    assert survives * attacker_chance(12, after.tokens["C5"]) < 0.15


def test_guard_passes_up_a_free_capital_and_a_sure_win():
    state = position("set C4 Ann 40; set C3 Bo 1; set B3 Bo 0")
    after = after_moves(state, "guard")
    assert not after.position.attackers
    assert after.hexes_of(1) == state.hexes_of(1)


def test_guard_takes_back_an_empty_hex_beside_its_capital_but_not_a_held_one():
    after = after_moves(position("set C1 Ann 20; set B1 Bo 0; set D1 Bo 1"), "guard").position
    assert after.owners["B1"] == 0
    assert not after.attackers


def test_it_plays_for_someone_who_joined_late():
    state = position("join Cy A2 6; turn Cy")
    assert len(after_moves(state, "hard").hexes_of(2)) > 1


@EVERY_LEVEL
def test_with_nothing_left_to_move_it_gives_no_reason(level):
    state = position("move C1 C2")
    assert plan(state, level, Random(0)).moves == []
    assert said(state, level) == ""


def test_it_plans_only_in_the_move_phase():
    with pytest.raises(Refused, match="belongs to the move phase"):
        plan(position("set C2 Bo 1; move C1 C2; next"), "hard", Random(0))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("beside", [("B1", "D1"), ("B1", "C2")])
def test_it_weighs_what_follows_a_lost_roll_beside_its_capital(beside, seed):
    state = position("set C1 Ann 14;" + "".join(f"set {hex} Bo 4;" for hex in beside))
    after = after_moves(state, "hard", seed).position
    dice, falls = Random(seed), 0.0
    for _ in range(1_000):
        rolls = ([(0, 4), *draws(after.attackers.get(hex, 0), 4, dice)] for hex in beside)
        survivors = sum(course[-1][1] for course in rolls)
        falls += attacker_chance(survivors, after.tokens.get("C1", 0)) if survivors else 0
    assert falls / 1_000 < 0.03
