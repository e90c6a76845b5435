"""Purchase and engage, which are most of the evening."""

import pytest

from hexfront_engine.games.game import Game
from hexfront_engine.storage.collections import Collections
from hexfront_engine.views.guidance import mistakes
from tests.helpers import ATTACK, PLAY, PURCHASE, give, stock

NAMES = ["Michaela Oyelaran", "Bartholomew"]
FIGURES = "id,name,points,faction\n" + "\n".join(
    f"X{n:03},Highlander Hoverbike Squad {n},13,House {n}" for n in range(44)
)


def large_battle(new, saves):
    stock(saves, NAMES[0], FIGURES)
    Collections(saves).share(NAMES[1], NAMES[0])
    buys = "".join(f"buy {'MB'[n // 22]} X{n:03};" for n in range(44))
    return new(f"set C2 M 30; set C3 B 30; move C2 C3; next; {buys}", players=NAMES)


@pytest.mark.parametrize("orders", ["note in purchase", "next; next; next"])
async def test_two_forces_of_22_show_whole_at_120_by_36(new, sit, saves, orders):
    game = large_battle(new, saves)
    give(game, orders)
    async with sit(game, (120, 36)) as player:
        await player.press("escape", "down")
        missing = [
            n for n in range(44) if f"X{n:03} Highlander Hoverbike Squad {n} " not in player.words
        ]
        assert missing == []
        assert all(text in player.words for text in (f"{NAMES[0]} attacks", "House 1 ", "command"))


async def test_at_120_by_40_every_pane_shows_beside_the_largest_battle(new, sit, saves):
    async with sit(large_battle(new, saves)) as player:
        await player.press("escape")
        assert all(
            text in player.text for text in ("Minimap", "Resources", "Overrun", "Log", "X043")
        )


@pytest.mark.parametrize("typed", ["x031", "squad 31"])
async def test_a_unit_is_found_by_name_or_id(new, sit, saves, typed):
    game = large_battle(new, saves)
    give(game, "next; next; next")
    async with sit(game, (80, 24)) as player:
        await player.press("/", *typed, "enter", "d")
        assert player.last_order == "destroy Bartholomew 10"
        assert "X031" in player.text


async def test_the_guide_leads_to_the_other_side_and_an_empty_force_is_asked_about(new, sit):
    async with sit(new(f"rule token-points 15; {PURCHASE}")) as player:
        assert "For Ann, type a cost" in player.words
        assert "Press f" not in player.words
        await player.type("23")
        assert ("press → to buy for Bo" in player.words, "Press n" in player.words) == (True, False)
        await player.press("n")
        assert "Bo has bought nothing, and would be beaten" in player.words
        await player.press("n", "n", "n", "right", *"19", "enter")
        assert (player.position["phase"], "Press n to go on" in player.words) == ("purchase", True)


async def test_a_seats_doubled_n_never_forfeits(new, sit, seat):
    new(f"{ATTACK}")
    async with sit(seat(0)) as player:
        await player.press("n", "n")
        assert (player.position["ready"], "Ann has bought nothing" in player.words) == ([], True)


async def test_a_doubled_or_held_n_scores_one_overrun_turn(new, sit, monkeypatch):
    monkeypatch.setattr(mistakes, "HURRY_MS", 60_000)
    async with sit(new(PLAY, overrun=True)) as player:
        await player.press(*"nnnnnn")
        assert player.position["overrun"]["turn"] == 2
        await player.press("y")
        assert player.position["overrun"]["turn"] == 3


async def test_one_key_covers_a_force_and_passes_the_laptop(new, sit, saves):
    async with sit(new(PURCHASE)) as player:
        await player.type("57 Zephyr")
        await player.press("p")
        assert not any(secret in player.text for secret in ("Zephyr", "57"))
        await player.press("u")
        assert ("uncovers Ann's force" in player.words, "Zephyr" in player.text) == (True, False)
    async with sit(Game(saves, "war")) as player:
        await player.type("19 Quokka")
        assert (player.last_order, "Zephyr" in player.text) == ("buy Bo 19 Quokka", False)
        await player.press("n")
        assert all(name in player.text for name in ("Zephyr", "Quokka"))


async def test_a_result_in_place_of_an_overrun_no_longer_explains_the_stake(new, sit):
    overrun = f"{PURCHASE} overrun Bo; bid 10; pass; next; next; concede Ann"
    async with sit(new(overrun)) as player:
        assert "stake" in player.words
        await player.type(":result Bo 5")
        assert "stake" not in player.words


async def test_bidding_shows_what_is_bid_for(new, sit):
    async with sit(new("bid 200; bid 175", overrun=True)) as player:
        assert all(
            text in player.words
            for text in ("Chazaqiel", "1113", "What 175 tons would field", "Fewest 'Mechs:")
        )


async def test_an_offer_is_declined_with_one_key_and_the_guide_says_so(new, seat, sit):
    new(f"{PURCHASE} as Ann roll")
    async with sit(seat(1)) as player:
        assert "Press N to decline" in player.words
        await player.press("N")
        assert player.position["offer"] is None
        assert "Bo declined Ann's offer: roll for it. Ann and Bo buy" in player.words
