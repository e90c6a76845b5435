"""Battles, rolls, amendments and the computer's turn, on the screen, over SSH and as commands."""

import time
from statistics import median

from benchmarks.screen import opened
from benchmarks.timing import heading, keystroke, row, timed, until_shown
from hexfront_engine.games.game import Game
from tools.sshd import SSHD, Sshd
from tools.terminal import ESCAPE, HEXFRONT

GAMES = ("19-100", "37-10000")
TIMES = 7


def campaign(bench):
    heading("A campaign's other orders")
    for name in GAMES:
        label = "{} hexes, {:,} orders".format(*map(int, name.split("-")))
        _before_a_battle(bench, name)
        with opened([HEXFRONT, "play", name]) as terminal:
            _by_keys(terminal, Game(bench.saves, name), label)
        _by_commands(bench, name, label)
    if SSHD.exists():
        name = GAMES[-1]
        _before_a_battle(bench, name)
        (keys := bench.folder / "campaign").mkdir()
        with Sshd(keys) as sshd:
            command = f"{HEXFRONT} play {name} --saves {bench.saves.folder}"
            sshd.admit(f'restrict,pty,command="{command}" {sshd.key("table").read_text()}')
            with opened(sshd.ssh("table")) as terminal:
                _by_keys(terminal, Game(bench.saves, name), f"{label}, over SSH")


def _before_a_battle(bench, name):
    """A fresh copy, in which the active player has just attacked."""
    game = Game(bench.saves, bench.copy(name))
    state, names = game.state, game.state.setup.names
    attacker, defender = names[state.position.active], names[state.position.active - 1]
    for order in (f"set C2 {attacker} 16", f"set C3 {defender} 12", "move C2 C3"):
        game.give(order)


def _by_keys(terminal, game, label):
    def strokes(what, keys, most=None):
        times, sizes = zip(*keys, strict=True)
        row(f"{what}: {label}", median(times), most=most)
        row("Its bytes", median(sizes), "kB", most=most and 35)

    pairs = [(keystroke(terminal, "n"), keystroke(terminal, "u")) for _ in range(TIMES)]
    strokes("Opening a battle", [opening for opening, _ in pairs], most=25)
    strokes("Closing it", [closing for _, closing in pairs], most=25)
    keystroke(terminal, "n")
    pairs = [(keystroke(terminal, "d"), keystroke(terminal, "u")) for _ in range(TIMES)]
    strokes("A roll", [roll for roll, _ in pairs])
    keystroke(terminal, "uu")

    for key, mark, what in (("s", b"Standings", "The standings"), ("W", b"row by row", "Lay-out")):
        terminal.send(key)
        row(f"{what}: {label}", until_shown(terminal, mark, since=time.perf_counter()))
        terminal.settle()
        keystroke(terminal, ESCAPE)

    game.catch_up()
    game.give(f"computer {game.state.setup.names[game.state.position.active]} hard")
    terminal.wait_for("see its move")
    turns = []
    for _ in range(TIMES):
        terminal.send("n")
        turns.append(until_shown(terminal, "→".encode(), since=time.perf_counter()))
        terminal.settle()
        keystroke(terminal, "u")
    row(f"A turn of `hard`, drawn: {label}", median(turns))


def _by_commands(bench, name, label):
    def command(what, *orders):
        def give():
            bench.run("do", name, *orders, *["undo"] * len(orders))

        row(f"`do {what}`, and its undo: {label}", timed(give, 3))

    command("auto", "auto")
    _before_a_battle(bench, name)
    command("next roll", "next", "roll")
    history = Game(bench.saves, bench.copy(name)).history
    records = (fight.state for fight in history.fights)
    for record in [each for each in records if each.battle.settled_by == "fight"][:1]:
        side = max(record.battle.sides, key=lambda side: side.loss)
        player, hex = history.setup.names[side.seat], history.now.hexes_of(side.seat)[0]
        command("amend", f"amend {record.battle.number} {player} 0 {hex}")
