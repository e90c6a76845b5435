from pathlib import Path

from hexfront_engine.games.game import Game
from hexfront_engine.storage.player_files import read_board
from tests.helpers import FIXTURES, board


async def test_setting_up(sit, saves):
    async with sit() as player:
        await player.press("c")
        await player.type("Ann, ann")
        assert "Two players are called" in player.words
        await player.press("backspace", "a", "enter", *"2ffbg")
        await player.type("Our war")
        boards = set()
        for _ in range(4):
            await player.press("d")
            boards.add(tuple(player.app.screen.draft.setup.rows))
        pictured = player.app.screen.draft.setup.rows
        await player.press("enter")
    setup = Game(saves, "Our war").state.setup
    assert (setup.names, setup.colours, setup.first, setup.rules.beaten) == (
        ["Ann", "ana"],
        ["red", "green"],
        1,
        "lost",
    )
    assert setup.rows == pictured
    assert len(boards) > 1


async def test_copying_a_catan_board_saving_it_and_loading_another(sit, saves):
    async with sit() as player:
        await player.press("c", *"Ann,Bo", "enter", "e", *"101344352525322345", ".")
        assert "uneven" in player.text
        await player.press(
            "u",
            "left",
            *"uu",
            "right",
            "right",
            "down",
            "down",
            "down",
            "down",
            "left",
            "left",
            *"454",
            "s",
            "enter",
        )
        assert read_board(Path("board.txt")).rows == board("catan-box").rows
        await player.press("l")
        await player.type(str(FIXTURES / "boards/two.txt"))
        await player.press("c", "a", "enter", "enter")
    assert Game(saves, "Campaign").state.board.capitals == {0: "A1", 1: "C5"}


async def test_a_new_game_of_overrun(sit):
    async with sit() as player:
        await player.press("o", *"Ann", "enter", *"Bo", "enter", "enter")
        assert "won the coin flip" in player.words
        assert "Minimap" not in player.text
