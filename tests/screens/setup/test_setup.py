from itertools import chain, count
from pathlib import Path

from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules import lengths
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
        "half",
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


async def test_a_campaign_for_one_evening_takes_the_names_and_seven_keys(sit, saves):
    async with sit(size=(80, 24)) as player:
        await player.press("c", *"Ann", "enter", *"Bo", "enter", *"Cy", "enter", "enter")
        assert "How long do you have" in player.words
        assert "● Until the last capital" in player.words
        await player.press("o")
        assert "● One evening" in player.words
        await player.press("enter")
    setup = Game(saves, "Campaign").state.setup
    assert lengths.offered(together=False)[0].is_set_in(setup.rules, setup.tokens)


async def test_every_house_rule_can_be_set_and_a_bad_value_is_explained(sit, saves):
    async with sit() as player:
        await player.press("c", *"Ann,Bo", "enter", *"arbl", "s")
        await player.type("5")
        assert "any or a number from 10 to 10,000, not '5'" in player.words
        await player.press(*"00", "enter", "t", *"25", "enter", "n", *"any", "enter")
        assert "○ A few evenings" in player.words
        await player.press("enter")
    assert Game(saves, "Campaign").state.setup.rules.unusual() == {
        "rounding": "remainder",
        "beaten": "lost",
        "last-stand": "on",
        "token-points": "25",
        "battle-size": "500",
    }


async def test_one_name_is_enough_and_any_seat_can_be_the_computers(sit, saves):
    async with sit(size=(50, 24)) as player:
        await player.press("c", *"Rita", "enter", "enter", *"c+h", *"c1g", *"c1p", "enter")
    state = Game(saves, "Campaign").state
    assert state.setup.names == ["Rita", "Vesper", "Quill"]
    assert state.position.computers == {1: "easy", 2: "hard"}


async def test_a_catan_deal_is_for_three_and_eight_get_a_board_of_their_own(sit, saves):
    async with sit() as player:
        await player.press("c", *"A,B,C", "enter", "x")
        assert [hex.dots for hex in player.app.screen.draft.setup.board].count(5) == 4
        await player.press("p", *",D,E,F,G,H", "enter")
        assert "for 2 or 3 players, not 8. Press x for a dealt board." in player.words
        await player.press("x", "x")
        assert "too small for 8 players" in player.words
        await player.press("enter")
    assert len(Game(saves, "Campaign").state.board.hexes) == 61


async def test_names_pasted_one_to_a_line_are_all_seated(sit):
    async with sit() as player:
        await player.press("c")
        await player.paste("Ann\nBo\nCy\n")
        await player.press("enter")
        assert player.app.screen.draft.players == ["Ann", "Bo", "Cy"]


async def test_dealing_again_never_gives_the_same_board(sit, monkeypatch):
    async with sit() as player:
        await player.press("c")
        await player.type("Ann,Bo,Cy")
        before = player.app.screen.draft
        seeds = chain([before.seed] * 3, count())
        monkeypatch.setattr(manage, "fresh_seed", lambda: next(seeds))
        await player.press("d")
        assert player.app.screen.draft.setup.rows != before.setup.rows
