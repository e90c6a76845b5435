"""A round played together at one laptop, and in a seat."""

import pytest

from tests.helpers import give

FRONTS = (
    "set A2 Ann 9; set A3 Bo 8; set E6 Cy 9; set F5 Di 8; set F1 Ed 9; set E1 Flo 1;"
    "set C3 Ann 4; set C4 Bo 2;"
)
MARCHED = f"{FRONTS} move A2 A3; move E6 F5; move F1 E1; next;"
SEATED = f"{MARCHED} roll all; tables;"


def phases(player):
    return [(battle["hex"], battle["phase"]) for battle in player.position["battles"]]


@pytest.mark.parametrize("size", [(120, 40), (80, 24), (50, 24)])
async def test_one_laptop_runs_a_round_of_six(new, sit, size):
    async with sit(new(FRONTS, players=6, together=True), size) as player:
        await player.press(*"ga2d", *"gc3d", "p")
        assert "Bo plans in secret" in player.words
        await player.press(*"ga2")
        assert "plans to move" not in player.words
        await player.press("d")
        assert "Ann's plan is hidden" in player.words
        await player.press(*"gc4a", "p", *"ge6z", "p", "p")
        assert "Di has planned no move" in player.words
        await player.press("y", *"gf1w", "p", *"gd1d", "p")
        assert player.position["phase"] == "move"
        await player.press("y")
        assert "1 turned back, 4 battles" in player.words
        await player.press("a")
        assert phases(player) == [("A3", "purchase"), ("F5", "purchase"), (None, "purchase")]
        await player.press("w", "a", "n", "]", "w", "d", "n", "]", "w", "e", "n")
        assert phases(player) == []
        await player.press("n")
        assert (player.position["round"], player.position["phase"]) == (2, "move")


async def test_a_plan_shows_as_an_arrow_beside_what_it_could_meet_and_can_be_cancelled(new, sit):
    async with sit(new(FRONTS, players=6, together=True)) as player:
        await player.press(*"ga27d")
        assert "7→" in player.text
        assert all(text in player.words for text in ("plans to move 7 to A3", "At most"))
        await player.press("backspace")
        assert player.position["players"][0]["plan"] == []


async def test_the_table_is_asked_before_it_marches_or_uncovers_a_plan(new, sit):
    async with sit(new(f"{FRONTS} move A2 A3; as Ann next", players=6, together=True)) as player:
        await player.press("u")
        assert "That uncovers Ann's plan" in player.words
        await player.press("escape", "n")
        assert "Bo, Cy, Di, Ed and Flo have not said they are ready" in player.words
        await player.press("n")
        assert player.position["phase"] == "move"


async def test_every_key_acts_on_the_selected_fight(new, sit):
    game = new(SEATED, players=6, together=True)
    async with sit(game) as player:
        await player.type("23")
        await player.press("]")
        await player.type("31")
        await player.press("[", "u")
        spent = [battle["attacker"]["spent"] for battle in player.position["battles"]]
        assert spent == [0, 31, 0]
        assert all(text in player.words for text in ("Ann v Bo purchase 90 v 80", "0 min"))


async def test_a_click_or_an_arrow_selects_a_battle_and_enter_opens_it(new, sit):
    async with sit(new(MARCHED, players=6, together=True)) as player:
        await player.click("Cy v Di")
        assert "Cy and Di have a battle waiting at F5" in player.words
        await player.press("up", "up", "enter")
        assert phases(player)[0] == ("A3", "purchase")
        await player.press("X", "y")
        assert phases(player)[0] == ("A3", "waiting")


async def test_calling_time_proposes_a_result_from_the_losses_so_far(new, sit):
    fighting = "buy Ann 40; buy Ann 30; buy Bo 50; buy Bo 9;" + "at Bo next;" * 3 + "destroy Bo 1"
    async with sit(new(SEATED + fighting, players=6, together=True)) as player:
        await player.press("Z")
        assert "Ann wins, with Ann losing 0 points and Bo 50" in player.words
        await player.press("y", "n", "Z", "r")
        assert phases(player) == []


async def test_a_seat_plans_blind_and_turns_to_its_own_fight(new, seat, sit):
    table = new(f"{FRONTS} as Ann move A2 A3 7", players=6, together=True)
    async with sit(seat(1)) as bo:
        assert "7→" not in bo.text
        await bo.press("n", "y")
        assert "You are ready" in bo.words
        give(table, "march")
        await bo.see("You have a battle waiting at A3")
        await bo.press("]", "enter")
        assert "Ann and Bo buy their forces" in bo.words


async def test_a_free_seat_opens_a_raid(new, seat, sit):
    new("march", players=6, together=True)
    async with sit(seat(1)) as bo:
        await bo.press("V", "c")
        assert bo.last_order == "raid Bo Cy"


async def test_setup_asks_how_the_group_plays(sit):
    async with sit() as player:
        await player.press("c", *"Ann,Bo,Cy,Di", "enter")
        assert "How does the group play?" in player.words
        await player.press("o", "w")
        assert "games each" in player.words
        await player.press("enter")
        assert (player.position["together"], player.position["rules"]["beaten"]) == (True, "half")


async def test_the_club_night_example_reaches_three_tables_in_four_keys(sit):
    async with sit() as player:
        await player.press("t")
        await player.press(*"pya")
        assert [phase for _, phase in phases(player)].count("purchase") == 3


async def test_covering_in_the_middle_of_a_move_says_to_finish_that(new, sit):
    async with sit(new(together=True)) as player:
        await player.press("enter", "p")
        assert "First make this move with Enter, or cancel it with Esc." in player.words


async def test_a_march_with_no_battle_offers_raids_or_the_next_round(new, sit):
    async with sit(new("march", together=True)) as player:
        assert "Press a to pair everyone for raids. Press n to end the round." in player.words


async def test_a_seat_is_told_the_key_that_opens_its_battle(new, sit, seat):
    new("set C2 Ann 9; set C3 Bo 8; move C2 C3; march", together=True)
    async with sit(seat(0)) as player:
        assert "Press Enter to open it." in player.words
        await player.press("enter")
        assert player.last_order == "battle C3"


async def test_the_order_line_forgets_a_plan_once_it_is_covered(new, sit):
    async with sit(new(together=True)) as player:
        await player.type(":move C1 C2 4")
        await player.press("p", ":", "up")
        assert "C1 C2" not in player.text


async def test_covering_is_for_whoever_has_planned_wherever_they_look(new, sit):
    async with sit(new(together=True)) as player:
        await player.press("4", "d", *"gc5", "p")
        assert player.position["ready"] == ["Ann"]


async def test_the_map_comes_back_when_the_march_is_undone(new, sit):
    game = new("set C2 Ann 9; set C3 Bo 8; move C2 C3; march", together=True)
    async with sit(game, (80, 24)) as player:
        await player.press("T", ":", *"undo", "enter")
        assert (player.position["phase"], "━ Minimap" in player.words) == ("move", True)


async def test_a_seat_is_told_only_once_that_no_battle_is_left(new, sit, seat):
    new("march", together=True)
    async with sit(seat(0)) as player:
        assert "No battle is left." in player.words
        assert "You have no battle left." not in player.words
