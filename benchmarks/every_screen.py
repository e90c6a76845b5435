"""Every feature of the screen, in a terminal and over SSH. Each is timed on its first use."""

import shlex
import time
from contextlib import ExitStack
from functools import partial

from benchmarks.sizes import print_side_by_side
from tools.phones import free_port
from tools.sshd import SSHD, Sshd
from tools.terminal import ENTER, ESCAPE, HEXFRONT, RIGHT, Terminal

_QUIET = 0.2
"""Long enough for what a worker adds to a screen."""


def every_screen(bench):
    tours = {"Terminal": partial(_tour, lambda command: command)}
    with ExitStack() as stack:
        if SSHD.exists():
            (keys := bench.folder / "every-screen").mkdir()
            sshd = stack.enter_context(Sshd(keys))
            sshd.admit(f"restrict,pty {sshd.key('table').read_text()}")
            tours["SSH"] = partial(
                _tour, lambda words: [*sshd.ssh("table", "-t"), shlex.join(words)]
            )
        print_side_by_side("Every feature on the screen", tours, bench.clubs)


def _tour(reached_by, club):
    for steps, words in (
        (_battle, ["play", "war"]),
        (_table, ["play", "war", "--host", "127.0.0.1", "--port", str(free_port())]),
        (_overrun, ["play", "shrines"]),
        (_together, ["play", "night"]),
        (_event, ["play", "cup"]),
        (_start_screen, []),
    ):
        saves = club.fresh_saves()
        with Terminal(reached_by([HEXFRONT, *words, "--saves", str(saves.folder)])) as terminal:
            terminal.wait_for("Quit")
            terminal.settle()
            for what, *lead_up, key, shows in steps(club, saves.folder.parent):
                for keys in lead_up:
                    terminal.send(keys)
                    terminal.settle(_QUIET if keys == ESCAPE else _QUIET / 2)
                yield what, _until_drawn(terminal, key, shows)


def _until_drawn(terminal, key, shows):
    """Milliseconds to the last byte of the screen that shows some text."""
    start = last = time.perf_counter()
    terminal.send(key)
    while last == start or shows not in terminal.text:
        assert time.perf_counter() - start < 20, f"{key!r} never showed {shows!r}:\n{terminal.text}"
        while terminal.read(_QUIET):
            last = time.perf_counter()
    return 1000 * (last - start)


# Each step is its name, any keys that lead up to it, its own key, and what it must show.


def _battle(club, _):
    return (
        ("Opening a battle", "n", "▸Purchase"),
        ("A roll", "d", "▸Resolve"),
        ("Browsing a collection", "u", "b", "Type to search"),
        ("Buying from it", "storm", ENTER, "bought"),
        ("Proposing a fill", ESCAPE, "f", "spend the most"),
        ("Taking it", ENTER, "to cover this force"),
        ("Covering a force", "p", "Hidden"),
        ("Buying by cost", "7", ENTER, "7 of 300"),
        ("Ending purchase", "n", "▸Battlefield"),
        ("Marking a unit", "n", "n", RIGHT, "d", "7 lost"),
        ("A result from totals", "r", club.attacker[0].lower(), "23 300", ENTER, "▸Resolve"),
        ("Putting it on the map", "n", "that can move"),
        ("Opening history", "h", "orders"),
        ("Opening a battle to amend", "[", "a", "Losses"),
        ("Amending it", "1", ENTER, ENTER, "Amendment"),
        ("Searching the log", "h", "/", "a", "/a ·"),
        ("The charts", ESCAPE, "c", "War record"),
        ("Listing versions", ESCAPE, "V", "Newest first"),
        ("Bringing one back", ENTER, "y", "Another version"),
    )


def _table(club, folder):
    return (
        ("Undo", "u", "Took back"),
        ("Threats", "t", "Threats (!)"),
        ("The computer's idea", "t", "i", "An idea"),
        ("A correction", "gc3c", club.attacker[0].lower(), "9", ENTER, "9 tokens"),
        ("A note", "jHello", ENTER, "Hello"),
        ("Changing a house rule", "r", "1", "remainder"),
        ("Seating a newcomer", "gb2c-", "JEd\r", ENTER, "Ed"),
        ("A turn of `hard`", "A+", club.attacker[0].lower(), "h", "n", "moved"),
        ("Help", "u", "?", "A turn starts"),
        ("The palette", ESCAPE, "\x10", "End the phase"),
        ("What to lay out", ESCAPE, "W", "row by row"),
        ("The standings and records", ESCAPE, "s", "Turning points"),
        ("A report", ESCAPE, f"E\x15{folder}/war.html", ENTER, "Wrote"),
        ("The last evening", f"Y\x15{folder}/war.md", ENTER, "Wrote"),
        ("Starting to serve phones", "P", "Spare screens"),
        ("A phone's code", "1", "/j/"),
        ("Finishing", ESCAPE, ESCAPE, "F", "y", "Turning points"),
    )


def _overrun(*_):
    return (
        ("Overrun: a bid", "200", ENTER, "highest legal bid"),
        ("Overrun: fielding from the designs", "p", "b", "atlas", ENTER, "1/any"),
        ("Overrun: a shrine", ESCAPE, "n", "y", "n", "s", "1", "on turn 1"),
        ("Overrun: ending a turn", "n", "Turn 2"),
    )


def _together(*_):
    return (
        ("Together: a suggested plan", "i", "An idea"),
        ("Together: the march", ESCAPE, "n", "y", "march"),
        ("Together: seating the tables", "a", "▸Purchase"),
        ("Together: the next table", "]", "▸Purchase"),
        ("Together: history", "h", "orders"),
    )


def _event(*_):
    return (
        ("An event: pairing", "n", "Swap"),
        ("An event: starting the round", "n", "Result"),
        ("An event: a result", "r", "1", "won"),
    )


def _start_screen(club, folder):
    return (
        ("Opening a collection", "kAnn", ENTER, "Miniatures"),
        ("One more copy", "+", "×"),
        ("Previewing an import of as many again", f"i{club.list}", ENTER, "would have"),
        ("Importing it", ENTER, "The collection has"),
        ("Undoing that", "u", "Undone"),
        ("Exporting", f"E\x15{folder}/box.csv", ENTER, "Wrote"),
        ("Setting up: the form", ESCAPE, "c", "Player 1"),
        ("Setting up: another deal", "Ann,Bo,Cy\r", "d", "Fairness"),
        ("Setting up: the board editor", "e", "Board editor"),
        ("Setting up: starting", ESCAPE, ENTER, "Minimap"),
        ("The example", "G", "e", "Birch Guard"),
    )
