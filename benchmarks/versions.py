"""What keeping every version costs, and whether orders get through a crowd."""

import asyncio
import subprocess
import sys
import time

from benchmarks.games import invented_figures
from benchmarks.timing import heading, p95, row, timed
from hexfront_engine.collection import editing, importers
from hexfront_engine.games import versions
from hexfront_engine.games.game import Game
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.saves_folder import Saves
from tools.terminal import HEXFRONT

_EDITS = """
import resource, sys
from pathlib import Path
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.saves_folder import Saves
collections = Collections(Saves(Path(sys.argv[1])))
for copies in range(4, 4 + int(sys.argv[2])):
    collections.change("Ann", lambda e: [e[0].updated(copies=copies), *e[1:]])
    collections.of("Ann")
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000)
"""


def keeping(bench):
    heading("Versions, and a crowd")
    _playing_over(bench)
    _buying_one_by_one(bench)
    _editing_a_large_collection(bench)
    _crowd(bench)


def _playing_over(bench):
    name, tokens = bench.copy("19-10000"), iter(range(1, 999))
    game = Game(bench.saves, name)

    def correct():
        game.give(f"set A1 Ann {next(tokens)}")

    order = "an order", timed(correct, 30)
    both = timed(lambda: (game.give("undo"), correct()), 30)
    row("An undo and an order over it: 10,000 orders", both, beside=order)
    kept = [v for v in bench.saves.versions(name).newest_first() if v.why == "undone"]
    row("What that keeps", kept[0].path.stat().st_size / 1000, "kB")
    row("Listing its versions", timed(lambda: versions.listing(bench.saves, name), 5))


def _buying_one_by_one(bench):
    sizes = []
    for units in (100, 1_000):
        name = f"{units} units"
        bench.run("new", name, "--players", "Cy,Di", "--first", "Cy")
        bench.run("do", name, "set C1 Cy 300", "set C2 Di 1", "move C1 C2", "next")
        bench.run("do", name, *["buy Cy 1 Levy Rifles"] * units)
        sizes.append(bench.saves.path(name).stat().st_size / 1000)
    tenth = "a tenth of it", sizes[0]
    row("The save after buying 1,000 units one by one", sizes[1], "kB", beside=tenth, ratio=10)


def _editing_a_large_collection(bench):
    saves = Saves(bench.folder / "large collection")
    figures = importers.read_text(invented_figures(50_000, bench.dice))
    editing.import_lists(Collections(saves), "Ann", [figures])
    # By way of a shell, since a child's peak starts at that of the process that it came from.
    command = ["sh", "-c", '"$@"; :', "sh", sys.executable, "-c", _EDITS, saves.folder]
    one, many = (float(subprocess.check_output([*command, edits])) for edits in ("1", "21"))
    row("Memory for 21 edits of 50,000 entries", many, "MB", beside=("one edit", one), ratio=1.5)


def _crowd(bench):
    name = bench.copy("37-10000")

    async def type_notes(terminal):
        live, waits = LiveGame(Game(Saves(bench.saves.folder), name)), []
        for number in range(15):
            start = time.perf_counter()
            await live.give(f"note {terminal}-{number}", live.view.seen)
            waits.append(1000 * (time.perf_counter() - start))
            await asyncio.sleep(bench.dice.uniform(0.2, 0.8))
        return waits

    async def all_terminals():
        return [
            wait for waits in await asyncio.gather(*map(type_notes, range(8))) for wait in waits
        ]

    command = [HEXFRONT, "do", name, *["note from a script"] * 20_000]
    scripts = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    try:
        waits = asyncio.run(all_terminals())  # A dropped order would raise.
        assert [script.poll() for script in scripts] == [None, None]
    finally:
        for script in scripts:
            script.kill()
            script.wait()
    row("A typed order, among 8 live games and 2 scripts, 95th percentile", p95(waits))
