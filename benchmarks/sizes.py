"""A small club's saves folder and a large one's, for timing every feature on both."""

import shutil
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.games import NAMES, invented_figures
from hexfront_engine.collection import editing, importers
from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules.new_game import new_overrun
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.saves_folder import Saves
from tools.player import play_on

TIMES = 3
SIZES_IN_WORDS = (
    "Small is 19 hexes, 100 orders and 150 figures, with 4 players together and 6 in an event. "
    "Large is 37 hexes, 10,000 orders and 5,000 figures, with 8 together and 32 in an event."
)


class Size(NamedTuple):
    game: str
    figures: int
    night: str
    cup: str


SIZES = (Size("19-100", 150, "night-4", "cup-6"), Size("37-10000", 5_000, "night-8", "cup-32"))


class Club:
    """Its game `war` has an attack waiting and many versions, and everyone shares one box."""

    def __init__(self, bench, size):
        self.folder = Path(tempfile.mkdtemp(dir=bench.folder))
        self._made = Saves(self.folder / "made")
        self._made.make()
        shutil.copy(bench.games / f"{size.game}.json", self._made.path("war"))
        shutil.copy(bench.games / f"{size.cup}.json", self._made.path("cup"))
        shutil.copy(bench.games / f"{size.night}.json", self._made.path("night"))
        night = Game(self._made, "night")
        for order in ("set B2 Ann 40", "set B3 Bo 30", "move B2 B3"):
            night.give(order)
        game = Game(self._made, "war")
        play_on(game, bench.dice, rounds=game.state.position.round + 3)
        while game.state.phase != "move" or game.state.position.turn.has_moved:
            play_on(game, bench.dice, entries=game.history.journal.done)
        for seat, capital in game.state.board.capitals.items():  # So that no turn ends the game.
            game.give(f"set {capital} {NAMES[seat]} 500")
        self.attacker, self.defender = attack(game, 40, 30)
        position = game.state.position
        self.battle = position.battles_on_the_map + 1
        self.next = game.state.setup.names[game.state.seats_after(position.active)[0]]
        manage.create(self._made, "shrines", new_overrun(NAMES[:2], seed=1, first=0))
        collections = Collections(self._made)
        box = importers.read_text(invented_figures(size.figures, bench.dice))
        editing.import_lists(collections, NAMES[0], [box])
        for name in NAMES[1:]:
            collections.share(name, NAMES[0])
        self.list = self.folder / "list.csv"
        self.list.write_text(invented_figures(size.figures, bench.dice).replace("\nX", "\nY"))

    def fresh_saves(self):
        return Saves(
            shutil.copytree(self._made.folder, Path(tempfile.mkdtemp(dir=self.folder), "s"))
        )


def attack(game, attackers, defenders):
    """Have the active player attack C3, and return both names."""
    state, names = game.state, game.state.setup.names
    attacker, defender = names[state.position.active], names[state.position.active - 1]
    for order in (f"set C2 {attacker} {attackers}", f"set C3 {defender} {defenders}", "move C2 C3"):
        game.give(order)
    return attacker, defender


def print_side_by_side(title, tours, clubs):
    """`tours` are by interface. Each gives the milliseconds of every feature, for one club."""
    columns = []
    for tour in tours.values():
        runs = [[dict(tour(club)) for club in clubs] for _ in range(TIMES)]
        for of_one_size in zip(*runs, strict=True):
            columns.append({what: median(run[what] for run in of_one_size) for what in runs[0][0]})
    headings = "".join(f" {interface}, small | Large |" for interface in tours)
    print(f"\n### {title}\n\n{SIZES_IN_WORDS}\n\n| What |{headings}\n|---|{'--:|' * len(columns)}")
    for what in columns[0]:
        cells = (
            f" {small[what]:,.0f} ms | {large[what]:,.0f} ms, {large[what] / small[what]:.1f}× |"
            for small, large in zip(columns[::2], columns[1::2], strict=True)
        )
        print(f"| {what} |{''.join(cells)}", flush=True)
