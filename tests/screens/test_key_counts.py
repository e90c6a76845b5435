"""Each everyday job, with the very keys that it takes."""

import os

import pytest

from hexfront_engine.games.game import Game
from tests.helpers import BOUGHT, ENGAGE, FIELDING, PLAY, PURCHASE, box_of, shown, stock

JOBS = {
    "move the stack, aiming": ("", ["enter", "right", "enter"], "move C1 C2"),
    "move the stack north-east": ("", "e", "move C1 B1"),
    "move the stack south-east": ("", "x", "move C1 D1"),
    "move part of it": ("set C1 Ann 20", "12d", "move C1 C2 12"),
    "move part of it, aiming": ("", ["3", "down", "enter"], "move C1 D1 3"),
    "end a phase": ("move C1 C2 1", "n", "next"),
    "undo": ("move C1 C2 1", "u", "undo"),
    "redo": ("move C1 C2 1; undo", "U", "redo"),
    "buy by cost": (PURCHASE, ["2", "3", "enter"], "buy Ann 23"),
    "buy another of the same": (PURCHASE + "buy Ann 12 Foot", "+", "buy Ann 12 Foot"),
    "mark a unit destroyed": (ENGAGE, "d", "destroy Ann 1"),
    "mark a unit neutered": (ENGAGE, "x", "neuter Ann 1"),
    "settle a walkover": (PURCHASE, "wbn", "result Bo; next"),
    "settle from totals": (BOUGHT, [*"ra23 38", "enter", "n"], "result Ann 23 38; next"),
    "correct a hex": ("", [*"cb123", "enter"], "set C1 Bo 123"),
    "bid": ("overrun", [*"175", "enter"], "bid 175"),
    "remove a shrine": ("overrun" + PLAY, "s2", "shrine 1206"),
    "end an Overrun turn": ("overrun" + PLAY, "n", "next"),
    "field by tons": ("overrun" + FIELDING, [*"60", "enter"], "field 60"),
}


@pytest.mark.parametrize(("before", "keys", "orders"), JOBS.values(), ids=JOBS)
async def test_these_keys_do_the_whole_job_and_no_fewer_do(new, sit, before, keys, orders):
    overrun, before = before.startswith("overrun"), before.removeprefix("overrun")
    done = shown(new(f"{before}; {orders}", name="typed", overrun=overrun))
    async with sit(new(before, overrun=overrun)) as player:
        await player.press(*keys[:-1])
        assert player.position != done
        await player.press(keys[-1])
        assert player.position == done
        assert "q Quit" in player.footer, "A question is still open."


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


async def test_from_the_start_to_a_new_campaign_in_the_names_and_six(sit, saves):
    async with sit() as player:
        await player.press("c", *"Ann", "enter", *"Bo", "enter", *"Cy", "enter", "enter", "enter")
        assert "Minimap" in player.text
    assert Game(saves, "Campaign").state.setup.names == ["Ann", "Bo", "Cy"]


async def test_a_300_point_force_from_158_figures_in_two(new, sit, saves):
    stock(saves, "Ann", box_of(158))
    async with sit(new(PURCHASE + "set C3 Ann 30")) as player:
        await player.press("f", "3")
        assert player.position["battle"]["attacker"]["spent"] == 300
        assert "300 of 300" in player.text
