"""Rolling, house rules, endings on points, late players and the computer."""

import asyncio
import re
import threading

import pytest

from hexfront_engine.games import computer_turn
from tests.helpers import BOUGHT, PURCHASE, box_of, stock

SKIRMISHES = "set B1 Bo 1; set D1 Bo 1; set C2 Bo 9; set C1 Ann 30; move C1 B1 9; move C1 D1 9;"


async def test_the_odds_show_while_aiming_waiting_and_buying(new, sit):
    async with sit(new("set C1 Ann 10; set C2 Bo 8")) as player:
        for keys in (["enter", "right"], ["enter"], ["n"]):
            await player.press(*keys)
            assert "Roll: Ann 79%, keeping about" in player.words


async def test_a_skirmish_is_offered_a_roll_and_is_on_the_map_in_two_keys(new, sit):
    async with sit(new("set C2 Bo 1; move C1 C2; next")) as player:
        assert all(text in player.words for text in ("roll for it?", "Conceding costs Bo 1 token"))
        await player.press("d")
        assert player.last_order.startswith("roll ")
        await player.press("n")
        assert (player.position["active"], player.position["battle"]) == ("Bo", None)


async def test_a_roll_asks_before_discarding_what_was_bought(new, sit):
    async with sit(new(BOUGHT)) as player:
        await player.press("d", "d")
        assert player.position["battle"]["attacker"]["spent"] == 44
        await player.press("e", "b", "3", "enter")
        assert player.last_order == "roll Bo 3"


async def test_one_key_rolls_every_skirmish_and_leaves_the_real_battle(new, sit):
    async with sit(new(f"{SKIRMISHES} move C1 C2 10; next")) as player:
        assert "Press a to roll for B1 and D1" in player.words
        await player.press("a")
        assert (player.position["phase"], player.position["battle"]["hex"]) == ("purchase", "C2")
        assert player.position["battle"]["number"] == 3
        assert re.search(r"Rolled: \w+ won B1 with \d left and \w+ won D1 with", player.words)


async def test_changing_house_rules_in_mid_campaign(new, sit):
    async with sit(new()) as player:
        await player.press("r", "2", "r", "6", "6", "enter")
        assert (player.position["rules"]["beaten"], "Round 1 of 6" in player.text) == ("half", True)


async def test_finishing_in_mid_round_says_who_has_not_had_their_turn(new, sit):
    async with sit(new("move A1 B2", players=3)) as player:
        await player.press("F")
        assert "Bo and Cy have not had their turn in round 1" in player.words
        await player.press("y")
        await player.see("Ann has won on points")
        assert player.position["winner"] == "Ann"


async def test_seating_a_late_player_and_undoing_it(new, sit):
    async with sit(new()) as player:
        await player.press("J", *"bo", "enter")
        assert "Bo has a seat already" in player.words
        await player.press(*" Peep", "enter", *"a3 7", "enter")
        assert (player.last_order, "bo Peep" in player.text) == ('join "bo Peep" A3 7', True)
        await player.press("h", "home", "end", "escape", "u")
        assert len(player.position["players"]) == 2


async def test_a_seat_whose_joining_is_undone_leaves_with_the_reason(new, sit, seat):
    table = new("join Cy A3")
    async with sit(seat(2)) as player:
        table.give("undo")
        async with asyncio.timeout(20):
            while not player.app.last_words:
                await asyncio.sleep(0.02)
        assert "its joining was taken back" in player.app.last_words


async def test_marking_a_player_away_and_back(new, sit, seat):
    async with sit(new()) as player:
        await player.press("A", "b")
        assert player.last_order == "computer Bo guard"
        await player.press("A", "+", "b", "h")
        assert player.last_order == "computer Bo hard"
    async with sit(seat(1)) as player:
        await player.press("A")
        assert player.last_order == "computer Bo off"


async def test_t_first_offers_to_end_the_turn_so_that_the_next_player_gains(new, sit):
    async with sit(new()) as player:
        await player.press("T", "enter")
        assert (player.position["active"], player.position["players"][1]["tokens"]) == ("Bo", 5)
        await player.press("T", "a", "enter")
        assert player.last_order == "turn Ann"


@pytest.mark.parametrize("size", [(120, 40), (50, 24)])
async def test_one_key_shows_the_computers_move_and_one_goes_on(new, sit, size):
    async with sit(new("computer Ann hard; set C4 Ann 30; set C5 Bo 1"), size) as player:
        await player.press("n")
        await player.see("Press n to go to the battle")
        assert all(text in player.words for text in ("━ Minimap", "at C5", "C4→C5"))
        position = player.position
        await player.press("n")
        assert ("━ Battle at C5" in player.words, player.position) == (True, position)


async def test_keys_are_answered_while_it_thinks_and_it_moves_once(new, sit, monkeypatch):
    may_go_on, planned_auto = threading.Event(), computer_turn.planned_auto
    monkeypatch.setattr(
        computer_turn, "planned_auto", lambda *args: may_go_on.wait(20) and planned_auto(*args)
    )
    async with sit(new("computer Ann easy; computer Bo easy")) as player:
        await player.press("n", "n", "right")
        assert all(text in player.words for text in ("Ann is thinking", "C2: 2 dots"))
        may_go_on.set()
        await player.see("Press n to see its move", without="thinking")
        assert (player.position["active"], "Ann moved" in player.words) == ("Bo", True)


async def test_a_suggestion_changes_nothing(new, sit, saves):
    async with sit(new()) as player:
        before = saves.path("war").read_bytes()
        await player.press("i")
        await player.see("An idea:")
        assert "C1→" in player.words
        await player.press("escape")
        assert ("An idea" in player.words, saves.path("war").read_bytes()) == (False, before)


async def test_fill_offers_the_computer_a_force_from_its_collection(new, sit, saves):
    stock(saves, "Bo", box_of(30))
    async with sit(new(f"computer Bo easy; {PURCHASE}")) as player:
        await player.press("right", "f", "enter")
        assert player.position["battle"]["defender"]["spent"] == 40


async def test_a_small_screen_lists_the_waiting_battles_beside_the_map(new, sit):
    async with sit(new(f"{SKIRMISHES} move C1 C2 10; next"), size=(80, 24)) as player:
        assert all(text in player.text for text in ("Minimap", "× D1", "Roll: Ann 65%"))


async def test_a_proposed_value_leaves_the_hint_in_view_until_it_is_changed(new, sit):
    async with sit(new()) as player:
        await player.press("r", "5")
        assert "Type any or a number from 10 to 10,000" in player.words
        await player.press("5", "0")
        assert "battle-size is now 50" in player.words
        await player.press("escape", "J", *"Cy", "enter")
        assert "unless a number follows" in player.words


async def test_every_waiting_battle_shows_with_its_odds(new, sit):
    front = "set C2 Ann 30; set C3 Bo 4; set B2 Bo 12; set D2 Bo 9"
    async with sit(new(f"{front}; move C2 C3 10; move C2 B2 10; move C2 D2 10")) as player:
        assert not player.app.screen.panes.battle.max_scroll_y
        assert player.words.count("Roll: ") == 3


async def test_finishing_first_offers_to_end_with_the_round(new, sit):
    async with sit(new("move C1 C2; next")) as player:
        await player.press("F")
        assert "Bo has not had their turn in round 1" in player.words
        await player.press("enter")
        assert (player.position["phase"], player.position["rules"]["rounds"]) == ("move", "1")
