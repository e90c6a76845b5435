"""What the game screen does about play that is displaced, or cannot be saved."""

from hexfront_engine import limits
from hexfront_engine.storage.saves_folder import Saves
from tests.helpers import RESOLVE, give, shown


async def test_playing_over_what_was_undone_says_so_and_it_can_be_brought_back(new, sit):
    game = new(f"{RESOLVE} next")
    fought = shown(game)
    give(game, "undo;" * 12)
    async with sit(game) as player:
        await player.type(":note just a note")
        assert "is kept" not in player.words
        await player.type(":concede Ann")
        assert "What was undone is kept as version" in player.words
        await player.press("h", "V", "enter", "y")
        await player.see("Minimap", without="History")
        assert player.position == fought


async def test_an_older_save_copied_over_the_file_is_told_of(new, sit, saves):
    game = new()
    older = saves.path("war").read_bytes()
    async with sit(game) as player:
        await player.press("d")
        saves.path("war").write_bytes(older)
        await player.see("war.json was overwritten by another copy")
        assert "press h and then V" in player.words


async def test_an_order_that_cannot_be_saved_stays_in_view_and_quitting_asks(new, sit, monkeypatch):
    monkeypatch.setattr(limits, "LOCK_SECONDS", 0.05)
    async with sit(new()) as player:
        with Saves().locked("war"):
            await player.press("d")
            await player.see("not saved")
        await player.press("right")
        assert "Not saved: move C1 C2" in player.words
        for key in ("q", "G", "ctrl+c"):
            await player.press(key)
            assert "1 order has not been saved. Leave all the same?" in player.words
            await player.press("escape")
        await player.press("!", "g")
        assert (player.last_order, "not saved" in player.text) == ("move C1 C2", False)


async def test_quitting_while_an_order_waits_asks(new, sit):
    async with sit(new()) as player:
        with Saves().locked("war"):
            await player.press("d", "q")
            assert "Leave all the same?" in player.words
        await player.see("Ann moved 5")


async def test_going_back_to_a_point_in_history_is_for_the_table(new, sit, seat):
    game = new("move C1 C2; next; move C5 C4; next")
    async with sit(seat(0)) as player:
        for key in "gV":
            await player.press("h", key)
            assert "Only the table" in player.words
            await player.press("escape")
    async with sit(game) as player:
        await player.press("h", "left", "g", "y")
        assert (player.last_order, player.position["active"]) == ("next", "Bo")
        assert "is kept as version" in player.words


async def test_history_opens_a_battle_to_amend(new, sit):
    async with sit(new(f"{RESOLVE} next; move C5 C4")) as player:
        await player.press("h", "a")
        assert "not part of a battle" in player.words
        await player.press("[", "a", "down", "d", "enter")
        await player.see("Amendment")
        assert player.last_order.startswith("amend 1 Ann 44")
