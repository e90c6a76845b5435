"""The keys that change most of the screen: those that open and close a battle."""

from statistics import median

from benchmarks.screen import opened
from benchmarks.sizes import SIZES, attack
from benchmarks.timing import heading, keystroke, row
from hexfront_engine.games.game import Game
from tools.terminal import HEXFRONT


def opening_battles(bench):
    heading("Opening and closing a battle")
    for name, _ in SIZES:
        label = "{} hexes, {:,} orders".format(*map(int, name.split("-")))
        attack(Game(bench.saves, bench.copy(name)), 16, 12)
        with opened([HEXFRONT, "play", name]) as terminal:
            strokes = [keystroke(terminal, key) for key in "nu" * 7]
        for what, keys in (("Opening a battle", strokes[::2]), ("Closing it", strokes[1::2])):
            times, sizes = zip(*keys, strict=True)
            row(f"{what}: {label}", median(times), most=25)
            row("Its bytes", median(sizes), "kB", most=35)
