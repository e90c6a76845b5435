"""Each everyday job, in no more keys than it may take."""

import os

import pytest

from hexfront_engine.games.game import Game
from tests.helpers import BOUGHT, ENGAGE, FIELDING, PLAY, PURCHASE, box_of, shown, stock

JOBS = {
    "move the stack, aiming": ("", ["enter", "right", "enter"], 3, "move C1 C2"),
    "move the stack north-east": ("", "e", 1, "move C1 B1"),
    "move the stack south-east": ("", "x", 1, "move C1 D1"),
    "move part of it": ("set C1 Ann 20", "12d", 3, "move C1 C2 12"),
    "move part of it, aiming": ("", ["3", "down", "enter"], 4, "move C1 D1 3"),
    "end a phase": ("move C1 C2 1", "n", 1, "next"),
    "undo": ("move C1 C2 1", "u", 1, "undo"),
    "redo": ("move C1 C2 1; undo", "U", 1, "redo"),
    "buy by cost": (PURCHASE, ["2", "3", "enter"], 3, "buy Ann 23"),
    "buy another of the same": (PURCHASE + "buy Ann 12 Foot", "+", 1, "buy Ann 12 Foot"),
    "mark a unit destroyed": (ENGAGE, "d", 1, "destroy Ann 1"),
    "mark a unit neutered": (ENGAGE, "x", 1, "neuter Ann 1"),
    "settle a walkover": (PURCHASE, "wbn", 3, "result Bo; next"),
    "settle from totals": (BOUGHT, [*"ra23 38", "enter", "n"], 10, "result Ann 23 38; next"),
    "correct a hex": ("", [*"cb123", "enter"], 6, "set C1 Bo 123"),
    "bid": ("overrun", [*"175", "enter"], 4, "bid 175"),
    "remove a shrine": ("overrun" + PLAY, "s2", 2, "shrine 1206"),
    "end an Overrun turn": ("overrun" + PLAY, "n", 1, "next"),
    "field by tons": ("overrun" + FIELDING, [*"60", "enter"], 3, "field 60"),
}


@pytest.mark.parametrize(("before", "keys", "most", "orders"), JOBS.values(), ids=JOBS)
async def test_job(new, sit, before, keys, most, orders):
    overrun, before = before.startswith("overrun"), before.removeprefix("overrun")
    async with sit(new(before, overrun=overrun)) as player:
        await player.press(*keys)
        assert player.position == shown(new(f"{before}; {orders}", name="typed", overrun=overrun))
        assert player.keys_pressed <= most


@pytest.mark.parametrize(
    ("rows", "keys", "hex"), [(None, "gd3", "D3"), ("5a 5b" + " 1" * 24, "gaq", "A26")]
)
async def test_put_the_cursor_on_any_hex_in_three(new, sit, rows, keys, hex):
    async with sit(new(rows=rows)) as player:
        await player.press(*keys)
        assert f"{hex}: " in player.text
        await player.press("c", "b", "1", "enter")
        assert player.position["hexes"][hex]["owner"] == "Bo"


async def test_from_the_start_to_the_last_game_played_in_one(new, sit):
    older, newer = new(name="older"), new(name="newer")
    os.utime(newer.saves.path("newer"), (1e9, 1e9))  # Files written within a tick have one time.
    older.give("note played last")
    async with sit() as player:
        await player.press("enter")
        assert player.game.name == "older"


async def test_from_the_start_to_a_new_campaign_in_the_names_and_eight(sit, saves):
    async with sit() as player:
        await player.press("c", *"Ann", "enter", *"Bo", "enter", *"Cy", "enter", "enter", "enter")
        assert "Minimap" in player.text
        assert player.keys_pressed - len("AnnBoCy") <= 8
    assert Game(saves, "Campaign").state.setup.names == ["Ann", "Bo", "Cy"]


async def test_a_300_point_force_from_158_figures_in_ten(new, sit, saves):
    stock(saves, "Ann", box_of(158))
    async with sit(new(PURCHASE + "set C3 Ann 30")) as player:
        await player.press("f", "3")
        assert player.position["battle"]["attacker"]["spent"] == 300
        assert "300 of 300" in player.text
