from hexfront_tui.screens.game.board_setup import BoardSetupScreen
from hexfront_tui.screens.game.standings import StandingsScreen
from tests.helpers import PURCHASE, RESOLVE

ENDED = f"{RESOLVE} next; next; finish"


async def test_the_ending_has_the_winner_the_map_the_reasons_and_the_story(new, sit):
    async with sit(new(ENDED)) as player:
        await player.press("s")
        await player.see("Turning points")
        for part in (
            "★ Ann has won on points ★",
            "2 rounds, 1 battle, 1 evening",
            "The last map",
            "Behind Ann on dots, 5 to 12",
            "War broke out: Ann attacked Bo at C3.",
            "Largest battle 10 tokens",
        ):
            assert part in player.words
        await player.press("u")
        assert player.position["phase"] == "move"


async def test_on_a_small_screen_the_records_and_the_map_are_a_key_away(new, sit):
    async with sit(new(ENDED), size=(50, 24)) as player:
        await player.press("s")
        await player.see("Turning points")
        await player.press("end")
        assert "War record" in player.words
        assert "E3" not in player.words
        await player.press("tab")
        assert all(hex in player.words for hex in ("A1", "C5", "E3"))
        await player.press("tab")
        assert "War record" in player.words


async def test_in_mid_campaign_it_follows_play_and_offers_no_undo(new, sit):
    async with sit(new("move C1 C2")) as player:
        live = player.app.screen.live
        await player.app.push_screen(StandingsScreen(live))
        await player.see("Round 1: Ann leads")
        await player.press("u")
        assert "Go back to the game to undo." in player.words
        await live.give("set C2 Bo 1", live.view.seen)
        await player.see("Round 1: Bo leads")
        await live.give("finish", live.view.seen)
        await player.see("Bo has won on points")


async def test_the_lay_out_page_lists_chips_stacks_and_battles_but_no_hidden_force(new, sit):
    async with sit(new(f"{PURCHASE} as Ann buy Ann 57 Secret; buy Bo 19 Bike")) as player:
        await player.app.push_screen(BoardSetupScreen(player.app.screen.state))
        await player.see("C3: Ann's 6 against Bo's 4, in purchase.")
        for part in (
            "Ann's force is hidden.",
            "Bo fields Bike.",
            "••••• 4 ● Bo",
            "attacked 6 ▲ Ann",
        ):
            assert part in player.words
        assert "Secret" not in player.words


async def test_where_there_is_room_no_dots_stand_among_the_next_rows_names(new, sit):
    async with sit(new("set A1 Ann 26; finish")) as player:
        await player.press("s")
        await player.see("Turning points")
        assert "•" not in player.text.splitlines()[player.find("B1")[1]]
