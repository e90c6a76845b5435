from hexfront_engine.games.game import Game
from hexfront_engine.storage.collections import Collections
from tests.helpers import PURCHASE, RESOLVE, box_of, stock


async def test_browsing_with_search_and_filters(new, sit, saves):
    stock(saves, "Ann", box_of(30))
    async with sit(new(PURCHASE)) as player:
        await player.press("b", *"foot 3", "enter", "+")
        assert all(text in player.words for text in ("30 points left", "owns 1 copy"))
        await player.press("<", "backspace", "$")
        assert "Walker" not in player.text
        await player.press("[", "]", "=", "enter", "escape")
        units = player.position["battle"]["attacker"]["units"]
        assert all(unit["name"].startswith("Foot") for unit in units)
        assert all(int(unit["name"].split()[1]) % 2 for unit in units)
        assert len(units) > 2


async def test_browsing_ends_when_purchase_ends_elsewhere(new, sit, saves):
    stock(saves, "Ann", box_of(30))
    async with sit(new(PURCHASE)) as player:
        await player.press("b", "=")
        Game(saves, "war").give("result Bo")
        await player.see("Bo wins C3")


async def test_repeating_the_last_force(new, sit):
    async with sit(
        new(f"{RESOLVE} next; next; set C3 Ann 9; set C4 Bo 1; move C3 C4; next")
    ) as player:
        await player.press("l")
        assert player.position["battle"]["attacker"]["spent"] == 44


async def test_the_forces_on_offer_follow_a_purchase_made_elsewhere(new, sit, saves):
    stock(saves, "Ann", box_of(30))
    async with sit(new(PURCHASE)) as player:
        await player.press("f")
        Game(saves, "war").give("buy Ann 30")
        await player.see("for 30 points")
        await player.press("enter")
        assert player.position["battle"]["attacker"]["spent"] == 60


async def test_a_fill_shows_factions_and_can_keep_to_one(new, sit, saves):
    stock(saves, "Ann", "name,pts,qty,faction\nFoot,10,3,Reds\nBike,15,2,Blues")
    async with sit(new(PURCHASE)) as player:
        await player.press("f")
        assert all(faction in player.words for faction in ("Reds", "Blues"))
        await player.press("]")
        assert "Only Blues" in player.words
        assert "Reds" not in player.words
        await player.press("enter")
        assert [u["name"] for u in player.position["battle"]["attacker"]["units"]] == ["Bike"] * 2


async def test_browsing_a_shared_box_with_the_unowned_hidden(new, sit, saves):
    stock(saves, "Ann", "name,pts,qty\nTank,30,1\nFoot,7,0")
    Collections(saves).share("Bo", "Ann")
    async with sit(new(f"{PURCHASE} buy Bo Tank")) as player:
        await player.press("b", "*")
        assert "Tank 0 left" in player.words
        assert "Foot" not in player.words
        await player.press("enter")
        assert "The shared box has 1 copy of Tank" in player.words


async def test_earlier_units_stand_apart_under_their_own_heading(new, sit, saves):
    stock(saves, "Ann", "Foot 7 pts")
    async with sit(new(f"{RESOLVE} next; turn Ann; {PURCHASE}")) as player:
        await player.press("b")
        assert player.find("Foot")[1] < player.find("Earlier units")[1] < player.find("Scout")[1]
        await player.press("down", "enter")
        assert player.last_order == "buy Ann 23 Scout car"
