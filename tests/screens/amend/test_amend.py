import pytest

from hexfront_engine.errors import Refused
from hexfront_engine.games.game import Game
from hexfront_tui.screens.amend.screen import AmendScreen
from tests.helpers import PURCHASE, RESOLVE

FOUGHT = f"set C4 Bo 0; {RESOLVE} next; next; move C3 B3;"


async def reopen(player, battle=1):
    await player.app.push_screen(AmendScreen(player.app.screen_stack[1].live, battle))
    await player.settle()


@pytest.mark.parametrize("size", [(120, 40), (50, 24)])
async def test_a_units_fate_shows_both_sums_and_a_hex_before_anything_changes(new, sit, size):
    async with sit(new(FOUGHT), size) as player:
        await reopen(player)
        await player.press("down", "x")
        for part in ("lost 23 → 30", "lost 44 → 50", "Ann has 2 tokens fewer in B3."):
            assert part in player.words
        assert player.position["hexes"]["B3"]["tokens"] == 3
        await player.press("h", "enter")
        assert player.last_order == "amend 1 Ann 44 C1"
        assert not isinstance(player.app.screen, AmendScreen)


async def test_both_sides_totals_are_one_step(new, sit):
    async with sit(new(PURCHASE + "set C4 Bo 0; result Ann 12; next")) as player:
        before = player.position
        await reopen(player)
        await player.press("d")
        assert "Type its loss instead" in player.words
        await player.type("60")
        assert "must be below their budget of 60" in player.words
        await player.press("backspace", "enter", "right", *"19", "enter", "enter")
        assert player.game.history.orders()[-2:] == ["amend 1 Ann 6 C3", "amend 1 Bo 19 C4"]
        await player.press("u")
        assert player.position == before


async def test_a_fate_changed_back_leaves_nothing_to_confirm(new, sit):
    async with sit(new(FOUGHT)) as player:
        await reopen(player)
        await player.press("a", "d", "enter")
        assert "Nothing has been changed yet." in player.words


async def test_it_follows_the_map_and_will_not_amend_a_record_that_changed(new, sit, saves):
    async with sit(new(FOUGHT)) as player:
        await reopen(player)
        await player.press("down", "d")
        elsewhere = Game(saves, "war")
        elsewhere.give("set B3 Ann 1")
        await player.see("2 tokens fewer in C1")
        elsewhere.give("amend 1 Ann 25")
        await player.see("changed elsewhere")
        await player.press("enter")
        assert player.last_order == "amend 1 Ann 25"


async def test_a_rolled_battle_does_not_open(new, sit):
    async with sit(new(PURCHASE + "roll; next")) as player:
        with pytest.raises(Refused, match="settled by a roll"):
            await reopen(player)
