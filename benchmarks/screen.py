"""Through a real pseudo-terminal, and through sshd on loopback."""

import re
import shutil
import time
from collections import defaultdict
from statistics import median

from benchmarks.games import invented_figures
from benchmarks.timing import heading, keystroke, p95, row, timed, until_shown
from hexfront_engine.collection import editing, importers
from hexfront_engine.games.game import Game
from hexfront_engine.rules.board.geometry import Direction
from hexfront_engine.storage.collections import Collections
from hexfront_engine.views.guidance.mistakes import costly_mistake
from hexfront_tui.screens.game.minimap import DIRECTIONS
from tools.sshd import SSHD, Sshd
from tools.terminal import DOWN, ENTER, HEXFRONT, LEFT, RIGHT, UP, Terminal

BOARD_IS_UP = (b"Minimap", "★".encode(), b"Quit")
STARTS = 15


def opened(command):
    terminal = Terminal(command)
    until_shown(terminal, *BOARD_IS_UP)
    terminal.settle()
    return terminal


def start_up(bench):
    heading("Start-up")
    for games in (1, 200):
        (bench.folder / f"{games} saves").mkdir(exist_ok=True)
        for number in range(games):
            shutil.copy(
                bench.games / "19-1000.json", bench.folder / f"{games} saves/war {number}.json"
            )
    programs = {
        "Posting": ([bench.posting], [b"Send", b"Quit"]),
        **{
            name: ([HEXFRONT, "play", bench.copy(name)], BOARD_IS_UP)
            for name in ("19-1000", "37-1000", "37-10000", "663-1000")
        },
        **{
            games: ([HEXFRONT, "--saves", bench.folder / f"{games} saves"], [b"round", b"Quit"])
            for games in (1, 200)
        },
    }
    times = defaultdict(list)
    for _ in range(STARTS + 1):  # In turns, so that a busy moment hits all alike.
        for name, (command, marks) in programs.items():
            with Terminal(command) as terminal:
                times[name].append(until_shown(terminal, *marks))
        for hexes in (19, 37):
            times["show", hexes].append(
                timed(lambda name=f"{hexes}-1000": bench.run("show", name), 1)
            )
    took = {name: median(values[1:]) for name, values in times.items()}
    posting = "Posting", took["Posting"]
    for name in ("19-1000", "37-1000", "37-10000", "663-1000"):
        hexes, orders = map(int, name.split("-"))
        what = f"To the board: {hexes} hexes, {orders:,} orders"
        row(what, took[name], beside=posting, ratio=0.5 * (hexes < 99))
    for hexes in (19, 37):
        row(f"`hexfront show`: {hexes} hexes, 1,000 orders", took["show", hexes])
    row("The start screen with 200 saves", took[200], beside=("with one", took[1]))


def cursor_keys(terminal, label, target=True):
    """A sweep over the whole of a usual board, along its rows and then its columns."""
    along, across = RIGHT * 6 + DOWN + LEFT * 6 + DOWN, DOWN * 6 + RIGHT + UP * 6 + RIGHT
    keystroke(terminal, "ga1")
    sweep = re.findall("...", along * 4 + UP * 6 + LEFT * 6 + across * 4)
    strokes = [keystroke(terminal, key, 0.1) for key in sweep]
    times = list(filter(None, strokes))
    row(f"A cursor key, 95th percentile: {label}", p95(times), most=16 * target)


def next_keys(state, dice):
    """Keys that lead up to an order, and the key that gives it."""
    if state.phase == "move" and (stacks := state.stacks_to_move()) and dice.random() < 0.85:
        start = dice.choice(stacks)
        ends = {
            key: state.board.step(start, way)
            for key, way in zip(DIRECTIONS, Direction, strict=True)
        }
        if ways := [
            key for key, end in ends.items() if end and end not in state.board.capitals.values()
        ]:
            return (
                f"g{start[0].lower()}{'123456789abcdefghijklmnopq'[int(start[1:]) - 1]}",
                dice.choice(ways),
            )
    if state.phase == "move" and costly_mistake(state):
        return "n", "y"
    if state.phase == "purchase" and not all(side.units for side in state.battle.sides):
        return (RIGHT if state.battle.attacker.units else LEFT) + "7", ENTER
    if state.phase == "engage" and all(side.stands for side in state.battle.sides):
        return dice.choice((LEFT, RIGHT)), "d"
    return "", "n"


def orders_by_key(terminal, game, dice, label, target=True):
    strokes = []
    for _ in range(120):
        lead_up, key = next_keys(game.state, dice)
        if lead_up:
            keystroke(terminal, lead_up, 0.1)
        strokes.append(keystroke(terminal, key))
        assert game.has_moved_on(), f"{lead_up!r}, then {key!r}:\n{terminal.text}"
        game.catch_up()
    row(
        f"An order by key, saved and drawn, 95th percentile: {label}",
        p95(strokes),
        most=50 * target,
    )
    row("Its median", median(strokes))


def keys(bench):
    heading("Keys, at 120 × 40")
    for hexes in (19, 37, 663):
        name = bench.copy(f"{hexes}-1000")
        with opened([HEXFRONT, "play", name]) as terminal:
            cursor_keys(terminal, f"{hexes} hexes", hexes < 99)
            orders_by_key(
                terminal,
                Game(bench.saves, name),
                bench.dice,
                f"{hexes} hexes, 1,000 orders",
                hexes < 99,
            )


def over_ssh(bench):
    if not SSHD.exists():
        print("\nThere is no sshd here, so SSH was not measured.")
        return
    heading("Over SSH, on loopback")
    name = bench.copy("19-1000")
    with Sshd(bench.folder) as sshd:
        sshd.admit(
            f'restrict,pty,command="{HEXFRONT} play {name} --saves {bench.saves.folder}" '
            + sshd.key("table").read_text()
        )
        times = []
        for _ in range(7):
            with Terminal(sshd.ssh("table")) as terminal:
                times.append(until_shown(terminal, *BOARD_IS_UP))
        row("From `ssh` to the board", median(times))
        with opened(sshd.ssh("table")) as terminal:
            cursor_keys(terminal, "19 hexes")
            orders_by_key(terminal, Game(bench.saves, name), bench.dice, "19 hexes, 1,000 orders")


def features(bench):
    heading("Other features, on the screen")
    name = bench.copy("19-1000")
    game = Game(bench.saves, name)
    with opened([HEXFRONT, "play", name, "--watch"]) as terminal:
        delays = []
        for number in range(40):
            time.sleep(bench.dice.uniform(0, 0.1))
            game.give(f"note ping{number}.")
            delays.append(
                until_shown(terminal, f"ping{number}.".encode(), since=time.perf_counter())
            )
        row("An order reaching another terminal, 95th percentile", p95(delays), most=250)

    for length in (1_000, 10_000):
        with opened([HEXFRONT, "play", bench.copy(f"37-{length}")]) as terminal:
            terminal.send("h")
            terminal.wait_for("Reopen")
            terminal.settle()
            steps = [keystroke(terminal, key) for key in (UP, UP, LEFT, "[") * 20]
            row(
                f"A step through {length:,} orders of history, 95th percentile", p95(steps), most=50
            )

    editing.import_lists(
        Collections(bench.saves), "Ann", [importers.read_text(invented_figures(5_000, bench.dice))]
    )
    bench.run("new", "shop", "--players", "Ann,Bo", "--first", "Ann")
    bench.run("do", "shop", "set C1 Ann 300", "set C2 Bo 1", "move C1 C2", "next")
    with opened([HEXFRONT, "play", "shop"]) as terminal:
        terminal.send("b")
        terminal.wait_for("Affordable")
        terminal.settle()
        typing = [
            keystroke(terminal, key)
            for word in ("storm salt tank", "nihgt wlaker", "x4711")
            for key in word + "\x7f" * len(word)
        ]
        row("A key of search in 5,000 figures, 95th percentile", p95(typing), most=50)
