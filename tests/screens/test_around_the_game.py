"""The start screen, setting up, collections and history."""

import threading
from pathlib import Path

from hexfront_engine.collection import importers
from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.storage.collections import ADDED_DESIGNS, Collections
from hexfront_engine.storage.player_files import read_board
from tests.helpers import FIXTURES, PLAY, PURCHASE, RESOLVE, board, box_of, shown, stock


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


async def test_the_example_stops_in_mid_battle_and_can_be_played_on(sit):
    async with sit() as player:
        await player.press("e")
        assert (player.position["phase"], "mark the losses" in player.words) == ("engage", True)
        await player.press("right", "d", "down", "down", "d", "n", "n")
        assert player.position["hexes"]["C3"]["owner"] == "Birch Guard"
        assert "Each dot you own" in player.words


async def test_renaming_deleting_and_bringing_back(new, sit, saves):
    new()
    async with sit() as player:
        assert all(text in player.words for text in ("Ann, Bo", "round 1, Ann's turn", "today"))
        await player.press("r", *"peace", "enter")
        assert "invitations" in player.words
        await player.press("p", "b", *"Zed", "enter", "x", "y")
        assert saves.names() == []
        await player.press("b", "enter", "enter")
        assert (player.game.name, player.game.state.setup.names) == ("peace", ["Ann", "Zed"])


async def test_resuming_returns_to_the_seat_last_used(new, sit):
    new()
    async with sit() as player:
        await player.press("s", "b")
    async with sit() as player:
        await player.press("enter")
        assert player.game.viewer.seat == 1


async def test_recovering_from_the_start_screen(new, sit, saves):
    new("next")
    saves.path("war").write_text("")
    async with sit() as player:
        await player.press("enter", "y")
        assert "back at round 1, Bo's turn" in player.words
        await player.press("enter")
        assert player.position["active"] == "Bo"


async def test_only_the_games_in_view_are_opened(new, sit, monkeypatch):
    for number in range(60):
        new(name=f"war {number}")
    opened, summary = set(), manage.summary
    monkeypatch.setattr(
        manage, "summary", lambda saves, name: opened.add(name) or summary(saves, name)
    )
    async with sit(size=(80, 24)) as player:
        assert len(opened) < 20
        await player.press("end")
        assert "war 0 " in player.text


async def test_editing_a_collection(sit, saves):
    Path("box.csv").write_text(box_of(30))
    Path("bad.csv").write_text("name,pts\nFoot,cheap")
    async with sit() as player:
        await player.press("k", *"Ann", "enter", "a", *"Heron", "enter")
        assert "needs points" in player.words
        await player.press("tab", *"97", "enter", "+", "e", "end", *" II", "enter")
        assert [(e.name, e.points, e.copies) for e in Collections(saves).of("Ann")] == [
            ("Heron II", 97, 2)
        ]
        await player.press("i", *"bo", "tab", "enter")
        await player.see("30 new")
        await player.press("i", *"bad.csv", "enter")
        await player.see("line 2: The points must")
        await player.press("escape", "/", *"heron", "enter", "x", "y")
        assert len(Collections(saves).of("Ann")) == 30
        await player.press("d", "p", *"Club special 55 tons", "tab")
        await player.see("1 new")
    assert Collections(saves).of(ADDED_DESIGNS)[0].tons == 55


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


async def test_the_market_closes_when_purchase_ends_elsewhere(new, sit, saves):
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


async def test_history_steps_filters_reopens_and_changes_nothing(new, sit, saves):
    game = new(f"{RESOLVE} next; move C5 C4; note Revenge; next")
    before = saves.path("war").read_bytes()
    async with sit(game) as player:
        await player.press("h", "left")
        assert "round 1, Bo's turn" in player.words
        await player.press("[")
        assert "A 6 × B 4" in player.words or "A6 × B4" in player.words
        await player.press("up", "up", "up", "up", "enter")
        assert "lost 23 → 30; 3 tokens hold C3" in player.words
        await player.press("escape", "/", *"revenge")
        assert "1 order" in player.words
        await player.press("escape", "x", *"c4", "enter")
        assert "C4 · 1 order" in player.words
        await player.press("x", "escape", "p", "p", "k", "k")
        assert "Bo · move · 3 orders" in player.words
        await player.press("c")
        assert all(text in player.words for text in ("Income by round", "Ann 1 0 38 23"))
        await player.press("escape", *"unU:", "home", "N")
        assert player.game.name == "war 2"
        assert player.position == shown(new("set C2 Ann 6; set C3 Bo 4; move C2 C3", name="same"))
    assert saves.path("war").read_bytes() == before


async def test_history_reopens_an_overrun(new, sit):
    async with sit(new(PLAY + "next; concede Bo", overrun=True)) as player:
        await player.press("h", "home", "enter")
        assert all(text in player.words for text in ("A 200 › B 180 › A 175", "By turn: 3"))


async def test_a_report_from_the_screen_asks_before_replacing(new, sit):
    Path("war.html").write_text("mine")
    async with sit(new()) as player:
        await player.press("E", "enter", "n")
        assert Path("war.html").read_text() == "mine"
        await player.press("E", "enter", "y")
        assert "Standings" in Path("war.html").read_text()


async def test_the_forces_on_offer_follow_a_purchase_made_elsewhere(new, sit, saves):
    stock(saves, "Ann", box_of(30))
    async with sit(new(PURCHASE)) as player:
        await player.press("f")
        Game(saves, "war").give("buy Ann 30")
        await player.see("for 30 points")
        await player.press("enter")
        assert player.position["battle"]["attacker"]["spent"] == 60


async def test_an_import_lands_in_the_collection_that_it_was_begun_for(sit, saves, monkeypatch):
    Path("box.csv").write_text(box_of(30))
    may_finish, read_all = threading.Event(), importers.read_all
    monkeypatch.setattr(
        importers, "read_all", lambda *args: may_finish.wait(20) and read_all(*args)
    )
    async with sit() as player:
        await player.press("k", *"Ann", "enter", "i", *"box.csv", "enter", "o", *"Bo", "enter")
        may_finish.set()
        await player.see("30 new")
    assert [len(Collections(saves).of(name)) for name in ("Ann", "Bo")] == [30, 0]
