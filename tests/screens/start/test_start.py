import pytest

from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules.new_game import new_campaign
from hexfront_engine.storage.collections import Collections
from tests.helpers import stock


async def test_the_example_stops_in_mid_battle_and_can_be_played_on(sit):
    async with sit() as player:
        await player.press("e")
        assert (player.position["phase"], "mark the losses" in player.words) == ("engage", True)
        await player.press("right", "d", "down", "down", "d", "n", "n")
        assert player.position["hexes"]["C3"]["owner"] == "Birch Guard"
        assert "The computer plays your rivals" in player.words
        await player.press("n")
        await player.see("Cedar Pact moved")
        assert player.position["players"][2]["computer"] == "easy"


async def test_the_example_ends_with_the_way_to_a_campaign_of_ones_own(sit):
    async with sit() as player:
        await player.press("e", "right", "d", "down", "down", "d", "n", "n", "F", "y")
        await player.see("Turning points")
        await player.press("escape")
        await player.see("c sets up your own")


async def test_the_examples_lesson_follows_the_computers_attack_to_its_battle(sit, saves):
    setup = new_campaign(["Ann", "Bo"], seed=0, first=0)
    setup.example = True
    game = Game(saves, manage.create(saves, "Example", setup))
    for order in ("computer Ann hard", "set C4 Ann 30", "set C5 Bo 1"):
        game.give(order)
    async with sit(game) as player:
        await player.press("n")
        await player.see("The computer has attacked")
        await player.press("n")
        await player.see("Tokens buy points")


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


@pytest.mark.parametrize(("answer", "owned"), [("y", ["Foot"]), ("n", [])])
async def test_a_rename_asks_whether_it_is_the_same_person(new, sit, saves, answer, owned):
    new()
    stock(saves, "Bo", "Foot 5 pts")
    async with sit() as player:
        await player.press("p", "b", *"Dave", "enter")
        assert "Is Dave the same person as Bo?" in player.words
        assert Game(saves, "war").state.setup.names == ["Ann", "Bo"]
        await player.press(answer)
    assert Game(saves, "war").state.setup.names == ["Ann", "Dave"]
    assert [entry.name for entry in Collections(saves).of("Dave")] == owned
