"""The real program, in a real pseudo-terminal."""

import re
import signal
import sys
from pathlib import Path

import pytest

from hexfront_engine.games.game import Game
from tests.helpers import ENGAGE, PURCHASE, shown
from tools.terminal import HEXFRONT, RIGHT, Terminal

LEFT_FULL_SCREEN = b"\x1b[?1049l"


def test_killed_in_mid_battle_it_resumes_there_with_one_key(new):
    new(ENGAGE)
    with Terminal([HEXFRONT, "play", "war"]) as terminal:
        terminal.wait_for("Engage")
        terminal.send("d")
        terminal.wait_for("23 lost")
    with Terminal([HEXFRONT]) as terminal:
        terminal.wait_for("Resume")
        terminal.send("\r")
        terminal.wait_for("Scout car was destroyed")
        assert "23 lost" in terminal.settle()
        terminal.send("q")
        assert terminal.wait_for_exit() == 0


def test_keys_that_arrive_in_one_burst_are_all_heard_in_order(new, saves):
    new(PURCHASE)
    with Terminal([HEXFRONT, "play", "war"]) as terminal:
        terminal.wait_for("Purchase")
        terminal.send("239\x7f Scout\r12\r+\x1b[C19\rra10 20\rn:note done\rq")
        assert terminal.wait_for_exit() == 0
    assert Game(saves, "war").history.orders()[4:] == [
        "buy Ann 23 Scout",
        "buy Ann 12",
        "buy Ann 12",
        "buy Bo 19",
        "result Ann 10 20",
        "next",
        "note done",
    ]


@pytest.mark.parametrize("controlling", [True, False])
def test_a_hang_up_ends_it_even_if_the_signal_is_ignored_or_never_sent(new, controlling):
    game = new()
    with Terminal(
        ["sh", "-c", f'trap "" HUP; exec "{HEXFRONT}" play war'], controlling=controlling
    ) as terminal:
        terminal.wait_for("Minimap")
        terminal.hang_up()
        assert terminal.wait_for_exit() != 0
    game.give("note the lock is free")


def test_input_that_cannot_be_decoded_ends_it_cleanly(new, saves):
    new()
    with Terminal([HEXFRONT, "play", "war", "--as", "Ann", "--invited"]) as terminal:
        terminal.wait_for("Minimap")
        terminal.send("d")
        terminal.wait_for("Ann moved")
        terminal.send(b"\xff\xfe")
        assert terminal.wait_for_exit() == 1
    assert terminal.raw.partition(LEFT_FULL_SCREEN)[2].strip().endswith(b"The game is saved.")
    assert b"Traceback" not in terminal.raw
    assert shown(Game(saves, "war"))["hexes"]["C2"]["tokens"] == 5


def test_being_terminated_restores_the_terminal(new):
    new()
    with Terminal([HEXFRONT, "play", "war"]) as terminal:
        terminal.wait_for("Minimap")
        terminal.settle()
        terminal.process.send_signal(signal.SIGTERM)
        terminal.wait_for_exit()
    assert LEFT_FULL_SCREEN in terminal.raw


@pytest.mark.parametrize(("command", "keys"), [("play war", "d"), ("do war next", "")])
def test_an_unexpected_error_says_where_the_details_are(new, command, keys):
    new()
    broken = (
        "from hexfront_engine.games.game import Game; Game.give = lambda *_: 1 / 0; "
        "from hexfront_tui.__main__ import main; main()"
    )
    with Terminal([sys.executable, "-c", broken, *command.split()]) as terminal:
        if keys:
            terminal.wait_for("Minimap")
            terminal.send(keys)
        assert terminal.wait_for_exit() == 1
    said = terminal.raw.rpartition(LEFT_FULL_SCREEN)[2].decode()
    assert (LEFT_FULL_SCREEN in terminal.raw) == bool(keys)
    assert "is saved" in said
    assert b"Traceback" not in terminal.raw
    assert "ZeroDivisionError" in Path(re.search(r"details are in (\S+)", said)[1]).read_text()


def test_sixteen_colours_keep_six_players_apart(new):
    new(players=6)
    with Terminal([HEXFRONT, "play", "war"], env={"TERM": "xterm", "COLORTERM": ""}) as terminal:
        terminal.wait_for("q Quit")
        lines = terminal.text.splitlines()
        capitals = [
            (y, match.start()) for y, line in enumerate(lines) for match in re.finditer("★", line)
        ]
        assert len({terminal.screen.buffer[y][x].bg for y, x in capitals}) == 6
    assert not re.search(rb"[34]8;[25];", terminal.raw)


def test_no_color_sends_no_colour(new):
    new()
    with Terminal([HEXFRONT, "play", "war"], env={"NO_COLOR": "1"}) as terminal:
        assert "⡇" in terminal.wait_for("q Quit")
    assert {
        (cell.fg, cell.bg) for row in terminal.screen.buffer.values() for cell in row.values()
    } == {("default", "default")}


def test_partial_redraws_add_up_to_the_whole_screen(new):
    new(players=["李小龙", "Bo"])
    with Terminal([HEXFRONT, "play", "war"]) as terminal:
        terminal.wait_for("q Quit")
        terminal.send("2dngc4")
        terminal.wait_for("C4: 2 dots")
        terminal.settle()
        terminal.send(RIGHT)
        terminal.wait_for("C5: 5 dots")
        pieced_together = terminal.settle()
        terminal.send("?")
        terminal.wait_for("Scroll")
        terminal.send("?")
        terminal.wait_for("q Quit")
        assert terminal.settle() == pieced_together


@pytest.mark.parametrize("name", ["alacritty", "foot", "xterm-ghostty"])
def test_terminals_known_by_name_get_full_colour_and_none_the_kitty_protocol(new, name):
    new()
    with Terminal([HEXFRONT, "play", "war"], env={"TERM": name, "COLORTERM": ""}) as terminal:
        terminal.wait_for("q Quit")
    assert b"38;2;" in terminal.raw
    assert not re.search(rb"\x1b\[>\d+u", terminal.raw)
