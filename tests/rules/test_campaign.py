import pytest

from hexfront_engine.rules import orders
from hexfront_engine.views.guidance import map_hints
from hexfront_engine.views.guidance.mistakes import costly_mistake
from tests.helpers import ATTACK, BOUGHT, ENGAGE, PURCHASE, RESOLVE, give, refusal, shown, why_not


@pytest.mark.parametrize(
    ("before", "order", "reason"),
    [
        (
            "set C2 Ann 6; move C1 C2 4",
            "move C2 C3 7",
            "Only 6 of the 10 tokens in C2 can still move.",
        ),
        ("", "move C1 C2 6", "C1 has only 5 tokens, not 6."),
        ("", "move C1 C3", "A token moves one hex: from C1, to B1, C2 or D1."),
        ("", "move C5 C4", "It is Ann's turn, and Ann has no tokens in C5."),
        (ATTACK, "move C3 C4", "Ann's tokens in C3 are attacking, and cannot move again."),
        (ATTACK, "resign Bo", "Nobody can resign while the attack on C3 is waiting."),
        (ATTACK, "turn Bo", "while the attack on C3 is waiting"),
        (ATTACK, "set C3 none", "C3 is under attack"),
        (ATTACK, "set C3 Bo 0", "to at least 1"),
        ("", "buy Ann 5", "'buy' belongs to the purchase phase, and this is the move phase."),
        ("", "bid 5", "Overrun, which is not being played"),
        ("", "set C2 Ann 100000", "at most 99,999"),
        ("", "turn Ann 0", "from 1 to 9,999"),
        (PURCHASE, "buy Ann 0", "at least 1"),
        (BOUGHT, "buy Ann 17", "That costs 17, and Ann has only 16 of 60 points left."),
        (BOUGHT, "drop Bo 3", "Bo has no unit 3: the force has 2 units."),
        (
            BOUGHT,
            "set C3 Ann 4",
            "Ann has bought 44 points, and that would leave them a budget of 40.",
        ),
        (PURCHASE, "result Ann 60", "below their budget of 60"),
        (PURCHASE, "result none 61", "Ann had 60 points, and cannot lose 61."),
        (ENGAGE, "next", "Both sides still have an active unit."),
        (ENGAGE, "infiltrate Ann 1", "this is the engage phase"),
        (ENGAGE, "set C2 Ann 1", "this is the engage phase"),
        (ENGAGE + "destroy Bo 1; destroy Bo 2", "concede Ann", "Bo has no active unit"),
        (RESOLVE, "retreat Ann C2", "Ann won, and stays in C3."),
        (RESOLVE, "concede Bo", "this is the resolve phase"),
        ("resign Bo", "next", "The game is over."),
        ("", "undo", "There is nothing to undo."),
        ("", "accept", "Nothing is on offer."),
    ],
)
def test_a_refusal_says_what_is_wrong(new, before, order, reason):
    assert reason in refusal(new(before), order)


@pytest.mark.parametrize(
    ("attackers", "defenders", "points"), [(1, 1, 1), (15, 4, 1), (8, 20, 2), (30, 1, 3)]
)
def test_command_points_come_from_the_larger_budget(new, attackers, defenders, points):
    game = new(f"{PURCHASE} set C3 Ann {attackers}; set C3 Bo {defenders}")
    assert shown(game)["battle"]["command_points"] == points
    assert shown(game)["battle"]["attacker"]["budget"] == 10 * attackers


@pytest.mark.parametrize(
    ("rules", "result", "attacker", "defender"),
    [
        ({}, "Ann 23 12", 3, 2),
        ({}, "Ann 59 0", 0, 3),
        ({}, "none 10 10", 5, 3),
        ({}, "Bo", 0, 4),
        ({"rounding": "remainder"}, "Ann 23 9", 4, 3),
        ({"beaten": "lost"}, "Ann 0 0", 6, 0),
    ],
)
def test_losses_become_tokens(new, rules, result, attacker, defender):
    battle = shown(new(f"set C4 Bo 0; {PURCHASE} result {result}", rules=rules))["battle"]
    assert (battle["attacker"]["tokens_left"], battle["defender"]["tokens_left"]) == (
        attacker,
        defender,
    )


def test_a_winner_with_no_token_left_still_owns_the_hex(new):
    hex = shown(new(f"{PURCHASE} result Ann 59; next"))["hexes"]["C3"]
    assert (hex["owner"], hex["tokens"]) == ("Ann", 0)


def test_the_beaten_cannot_fall_back_to_a_waiting_battle(new):
    game = new(f"set C4 Bo 1; set B4 Ann 1; move B4 C4; {ATTACK} next; battle C3; result Ann 0 10")
    assert (
        shown(game)["battle"]["defender"] | {"tokens_left": 0, "retreat": None}
        == shown(game)["battle"]["defender"]
    )
    assert "3 more lost with nowhere to fall back" in " ".join(game.give("next").says)


def test_the_default_retreat_is_nearest_the_capital_then_first_in_reading_order(new):
    game = new(f"set D3 Bo 0; set B3 Bo 0; set B2 Bo 0; {PURCHASE} concede Bo")
    assert shown(game)["battle"]["defender"]["retreat"] == "B3"
    give(game, "retreat Bo B2; result Ann 0 0")
    assert shown(game)["battle"]["defender"]["retreat"] == "B3"


def test_the_whole_sum_is_told(new):
    said = [
        new(RESOLVE).state.say(text) for text in new(RESOLVE, name="other").give("next").says[1:2]
    ]
    assert said == ["Ann: 6 tokens = 60 points; lost 23 → 30; 3 tokens hold C3."]


def test_a_round_starts_on_passing_the_first_players_empty_seat(new):
    game = new("resign Ann; next; next", players=3)
    assert (shown(game)["round"], shown(game)["active"]) == (2, "Bo")
    assert "has resigned" in refusal(game, "set A1 Ann 1")


def test_a_player_who_is_out_is_skipped_but_keeps_their_hexes(new):
    position = shown(new("set C5 Ann 0; set C4 Bo 0; next", players=3))
    assert (
        position["active"],
        position["players"][1]["out"],
        position["hexes"]["C4"]["owner"],
    ) == ("Cy", True, "Bo")


def test_a_correction_never_ends_the_campaign_by_itself(new):
    game = new("set C1 none; set C5 none")
    assert shown(game)["phase"] == "move"
    game.give("next")
    assert (shown(game)["phase"], shown(game)["winner"], shown(game)["round"]) == ("over", None, 1)


def test_setting_the_turn_frees_every_token_and_gains_nothing(new):
    position = shown(new("move C1 C2 2; turn Ann 7"))
    assert (
        position["round"],
        position["hexes"]["C2"]["movable"],
        position["players"][0]["tokens"],
    ) == (7, 2, 5)


def test_undoing_a_winning_move_restores_everything(new):
    game = new("set C4 Ann 1")
    before = shown(game)
    give(game, "move C4 C5; next")
    assert shown(game)["winner"] == "Ann"
    give(game, "undo; undo")
    assert shown(game) == before


def test_only_two_things_are_costly_mistakes(new):
    game = new("set B1 Bo 2")
    assert game.state.say(costly_mistake(game.state)) == "Ann has not moved."
    game.give("move C1 C2 4")
    assert costly_mistake(game.state) is None
    game.give("move C1 C2")
    assert (
        game.state.say(costly_mistake(game.state)) == "Ann's capital C1 is empty, beside Bo in B1."
    )


def test_threats_count_the_coming_gain(new):
    threats = map_hints.threats(new("set C3 Bo 4").state, 0)
    assert (threats["C4"], threats["C2"], threats["B4"]) == ([(1, 14)], [(1, 4)], [(1, 10)])
    assert "C1" not in threats


def test_an_attack_is_previewed_with_what_is_at_stake(new):
    state = new("set C2 Ann 20; set C3 Bo 4").state
    assert state.say(map_hints.move_preview(state, orders.Move("C2", "C3")).text) == (
        "Attack: 200 points against Bo's 40, 2 command points. Income: Ann +5, Bo -5. "
        "Roll: Ann over 99%, keeping about 19."
    )


@pytest.mark.parametrize(
    ("moves", "ways"),
    [
        ("move C2 C3", ["C2", "B2", "D2"]),
        ("move C2 C3; move B3 C3", ["C2", "B2", "D2", "B3", "C4"]),
    ],
)
def test_attackers_fall_back_only_on_the_side_that_they_came_from(new, moves, ways):
    around = ("B2", "B3", "C2", "C4", "D2", "D3")
    owned = "".join(f"set {hex} Ann 3;" for hex in around)
    game = new(f"{owned} set C3 Bo 4; {moves}; next; concede Ann")
    assert {hex for hex in around if not why_not(game, f"retreat Ann {hex}")} == set(ways)
    assert "on the side that they came from" in refusal(game, "retreat Ann D3")


def test_attackers_with_only_the_far_side_open_are_lost(new):
    game = new(
        "set C2 Ann 6; set C4 Ann 0; set C3 Bo 4; move C2 C3; set C2 none; next; concede Ann"
    )
    attacker = shown(game)["battle"]["attacker"]
    assert (attacker["tokens_left"], attacker["retreat"]) == (0, None)


def test_defenders_fall_back_on_any_side(new):
    game = new("set B2 Bo 0; set C2 Ann 6; set C3 Bo 4; move C2 C3; next; concede Bo")
    assert shown(game)["battle"]["defender"]["retreat"] == "B2"
