from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.storage.collections import Collections
from hexfront_tui.screens.versions.screen import VersionsScreen
from tests.helpers import PURCHASE, stock


async def test_undone_play_is_listed_and_brought_back_after_asking(new, sit, saves):
    new("move C1 C2; undo; move C1 B1")
    async with sit() as player:
        await player.press("b")
        assert "undone play round 1, Ann's turn. Ann moved" in player.words
        await player.press("enter", "escape")
        assert Game(saves, "war").history.orders() == ["move C1 B1"]
        await player.press("enter", "y")
        assert "Brought back war" in player.words
        assert Game(saves, "war").history.orders() == ["move C1 C2"]
        await player.press("b", "c")
        assert Game(saves, "war 2").history.orders() == ["move C1 B1"]


async def test_the_start_screen_tells_of_an_overwritten_save(new, sit, saves):
    game = new()
    older = saves.path("war").read_bytes()
    game.give("move C1 C2")
    saves.path("war").write_bytes(older)
    async with sit() as player:
        assert "was overwritten by another copy" in player.words
        await player.press("b", "enter", "y")
        assert "overwritten" not in player.words
    assert Game(saves, "war").history.orders() == ["move C1 C2"]


async def test_a_deleted_game_comes_back_beside_a_new_one_of_its_name(new, sit, saves):
    new("next")
    manage.delete(saves, "war")
    new(players=3)
    async with sit() as player:
        await player.press("b", "enter")
    assert [len(Game(saves, name).state.setup.names) for name in ("war", "war 2")] == [3, 2]


async def test_no_row_shows_a_hidden_force(new, sit):
    new(PURCHASE + "as Ann buy Ann 57 Zephyr; undo; as Ann buy Ann 5 Quokka")
    async with sit() as player:
        await player.press("b")
        assert "in purchase" in player.words
        assert "Zephyr" not in player.words


async def test_an_empty_list_says_so_and_an_unreadable_version_is_not_listed(new, sit, saves):
    game = new()
    async with sit() as player:
        await player.press("b", "enter")
        assert "There is nothing to bring back" in player.words
        game.give("next")
        saves.versions("war").newest_first()[0].path.write_text("")
        await player.press("escape", "b", "enter")
        assert "There is nothing to bring back" in player.words


async def test_the_collections_have_the_same_list(sit, saves):
    stock(saves, "Ann", "Foot 5 pts")
    stock(saves, "Ann", "Tank 50 pts")
    async with sit() as player:
        await player.app.push_screen(VersionsScreen("collections"))
        await player.see("1 entry for Ann")
        await player.press("enter", "y")
    assert [entry.name for entry in Collections(saves).of("Ann")] == ["Foot"]
