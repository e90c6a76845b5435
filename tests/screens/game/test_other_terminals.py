"""The screen among seats, scripts and a disk that does not always oblige."""

import pytest

from hexfront_engine.games.game import Game
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.saves_folder import Saves
from tests.helpers import ATTACK, BOUGHT, PLAY, PURCHASE, give


async def test_anothers_orders_show_without_moving_the_cursor_or_losing_what_is_typed(
    new, sit, saves
):
    async with sit(new()) as player:
        await player.press(*"ge2", *"jhalf a ")
        give(Game(saves, "war"), "move C1 C2; next")
        await player.see("Bo gained")
        await player.type("note")
        assert (player.last_order, "E2: 1 dot" in player.words) == ("note half a note", True)


async def test_a_confirmation_does_not_outlive_its_turn(new, sit, saves):
    async with sit(new()) as player:
        await player.press("n")
        Game(saves, "war").give("next")
        await player.press("y")
        assert player.position["active"] == "Bo"


async def test_a_seat_is_told_whom_it_waits_for_and_is_called_when_it_is_its_turn(new, sit, seat):
    new(PLAY, overrun=True)
    async with sit(seat(1)) as player:
        await player.press("n")
        assert "Bo is ready. Waiting for Ann." in player.words
        seat(0).give("shrine 1113 1")
        await player.see("Your turn")
        await player.see("Ann offers: the shrine in 1113 went on turn 1.")
        assert "Press y to accept" in player.words
        await player.press("y")
        assert player.position["overrun"]["shrines"]["1113"] == 1


async def test_the_table_reveals_only_on_confirming(new, sit):
    async with sit(new(PURCHASE + "as Ann buy Ann 57 Zephyr")) as player:
        await player.press("v", "v", "h")
        assert "Zephyr" not in player.text
        await player.press("escape", "v", "y")
        assert "Zephyr" in player.text


async def test_a_watcher_sees_no_force_and_gives_no_order(new, sit, saves):
    new(BOUGHT)
    async with sit(Game(saves, "war", Viewer(watching=True))) as player:
        await player.press("n")
        assert "A watcher gives no orders" in player.words
        assert "Scout" not in player.text


async def test_an_invited_player_reaches_nothing_beyond_the_seat(new, sit, seat, saves, home):
    new()
    async with sit(seat(0), invited=True) as player:
        for keys in ("G", "E", "hN", ["escape", "k", "i"], "o", "d", "s", "E"):
            await player.press(*keys)
            assert "left to the host" in player.words
        await player.paste("Foot 5 pts")
        await player.see("1 new")
        await player.press("enter")
        await player.see("The collection has 1 figure")
        await player.press("escape", "ctrl+p")
        await player.see("End the phase")
        await player.press(*"screenshot")
        await player.see("No matches found")
    assert (saves.names(), list(home.iterdir())) == (["war"], [])


async def test_waiting_for_the_lock_leaves_the_screen_alive(new, sit):
    async with sit(new()) as player:
        with Saves().locked("war"):
            await player.press("d", "up")
            assert "Waiting for another terminal" in player.words
            assert "B1: 3 dots" in player.words
        await player.see("Ann moved 5")


async def test_a_failed_write_is_refused_on_the_screen_and_play_goes_on_once_mended(
    new, sit, saves
):
    async with sit(new()) as player:
        good = saves.path("war").read_bytes()
        saves.path("war").write_bytes(good[:50])
        await player.press("d")
        assert all(text in player.words for text in ("is damaged", "not saved", "▸5"))
        saves.path("war").write_bytes(good)
        await player.see("Ann has 5 tokens")
        await player.press("d")
        assert (player.position["hexes"]["C2"]["tokens"], "not saved" in player.text) == (5, False)


async def test_a_seats_untouched_cursor_is_on_its_capital_when_its_turn_comes(new, sit, seat):
    new()
    async with sit(seat(1)) as player:
        seat(0).give("next")
        await player.see("Your turn")
        await player.press("a")
        assert player.last_order == "move C5 C4"


TWO_BATTLES = f"{ATTACK} set B1 Bo 4; move C1 B1; next; battle B1"


@pytest.mark.parametrize(
    ("before", "keys", "meanwhile"),
    [
        (PURCHASE + "overrun Bo", "20", "bid 300"),
        (PURCHASE + "overrun Bo", ":bid 20", "bid 300"),
        (TWO_BATTLES, "ra5", "result Bo; next"),
        (TWO_BATTLES, "20 Late", "result Bo; next"),
    ],
)
async def test_a_half_typed_order_never_lands_on_a_later_occasion(
    new, sit, saves, before, keys, meanwhile
):
    async with sit(new(before)) as player:
        await player.press(*keys)
        give(Game(saves, "war"), meanwhile)
        position = player.position
        await player.see("The game has moved on")
        await player.press("enter")
        assert player.position == position
        assert keys[-1] in player.footer


async def test_the_selection_stays_on_its_unit_when_another_is_dropped(new, sit, saves):
    async with sit(new(PURCHASE + "buy Ann 1 One; buy Ann 2 Two; buy Ann 3 Three")) as player:
        await player.press("down")
        Game(saves, "war").give("drop Ann 1")
        await player.see("dropped One")
        await player.press("x")
        assert [unit["name"] for unit in player.position["battle"]["attacker"]["units"]] == [
            "Three"
        ]


async def test_a_keys_refusal_goes_when_another_terminal_ends_its_cause(new, sit, saves):
    async with sit(new(f"{BOUGHT} next; next; next; destroy Bo 1")) as player:
        await player.press("n")
        assert "Both sides still have an active unit" in player.words
        Game(saves, "war").give("destroy Bo 2")
        await player.see("Press n", without="Both sides still")
