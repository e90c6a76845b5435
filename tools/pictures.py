"""Remakes docs/pictures from the real program, in a real pseudo-terminal."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from random import Random

from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules import orders
from hexfront_engine.rules.new_game import new_campaign, new_overrun
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.saves_folder import Saves
from hexfront_engine.views.reports import render
from hexfront_tui.drawing.text_map import map_as_text
from hexfront_tui.screens.start.example import make_example
from tools.painter import paint
from tools.player import play_on
from tools.terminal import DOWN, ENTER, HEXFRONT, RIGHT, UP, Terminal

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"

OPENING = """move A1 A2 1;move A1 B1 1;move A1 B2;next;move C5 B4 1;move C5 D4 1;move C5 C4;next
move E1 D1 1;move E1 E2 1;move E1 D2;next;move A1 B2 10;move B2 C2;next
move C5 C4 9;move C4 C3 3;move B4 B3;next;move E1 D2 8;move D2 D3 3;move D1 C1;next
set C3 Bo 7;note Bo has promised Cy a truce until round 4."""
BATTLE = """move B2 C3 9;move A1 B2 12;next;buy Ann 41 Anvil Tank;buy Ann 23 Lantern Scout Car
infiltrate Ann 2;buy Ann 17 Breacher Suits;buy Ann 9 Fen Scouts;buy Bo 19 Dune Skimmer
buy Bo 19 Dune Skimmer;buy Bo 30 Mortar Battery;next;next;next
destroy Ann 2;destroy Bo 1;neuter Bo 3"""
OVERRUN = """bid 200;bid 185;bid 175;pass;field Marauder;field Hunchback;field Centurion;next;next
next;next;shrine 1206;next;destroy Bo 2;next;destroy Ann 3"""


def game_after(saves, name, setup, lines):
    game = Game(saves, manage.create(saves, name, setup))
    for order in filter(None, lines.replace("\n", ";").split(";")):
        game.give(order)
    return game


def club_night(saves):
    """The start screen's example, with its three tables at different stages."""
    example = make_example(saves, together=True)
    setup = example.state.setup.as_made.model_copy(update={"example": False})
    seen_whole = Game(saves, example.name, Viewer(reveal=True))
    game = game_after(saves, "Tuesday Club", setup, ";".join(seen_whole.history.orders()))
    game.give("march")
    game.give("tables")
    fights = [fight for fight in game.state.position.fights if fight.is_open]
    for fight, steps in zip(fights, (3, 3, 1), strict=True):
        for side in fight.battle.sides:
            for share, unit in ((2, "Anvil Tank"), (4, "Dune Skimmer"), (5, "Fen Scouts")):
                game.give(orders.Buy(side.seat, side.budget // share, unit))
        for _ in range(steps):
            game.give(orders.At(fight.seats[0], orders.Next()))
    for place, fight in enumerate(fights[:2], 1):
        game.give(orders.Destroy(fight.seats[place - 1], place))
    return game


def photograph(game, name, keys=DOWN + UP, order="uU"):
    """Taken after an order, when the recap has given way to the log."""
    with Terminal([HEXFRONT, "play", game.name, "--saves", game.saves.folder]) as terminal:
        terminal.wait_for("Quit")
        terminal.send(order)
        terminal.settle(0.5)
        terminal.send(keys)
        terminal.settle(0.5)
        paint(terminal.screen).quantize(128).save(PICTURES / f"{name}.png", optimize=True)


def photograph_page(page, picture, size):
    options = [
        "--headless",
        "--disable-gpu",
        "--hide-scrollbars",
        "--no-first-run",
        "--disable-quic",
    ]
    options += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    if os.geteuid() == 0:
        options.append("--no-sandbox")
    options += [
        f"--user-data-dir={page.parent / 'browser'}",
        f"--window-size={size}",
        f"--screenshot={picture}",
    ]
    subprocess.run(
        [shutil.which("chromium") or "chromium-browser", *options, page.as_uri()],
        check=True,
        capture_output=True,
    )


def main(folder):
    os.environ["XDG_CONFIG_HOME"] = str(folder)
    PICTURES.mkdir(exist_ok=True)
    saves, setup = Saves(folder), new_campaign(["Ann", "Bo", "Cy"], seed=7, first=0)
    game = game_after(saves, "Border War", setup, OPENING)
    photograph(game, "move", f"gb2{ENTER}{RIGHT}{RIGHT}{RIGHT}")
    for order in BATTLE.replace("\n", ";").split(";"):
        game.give(order)
    photograph(game, "battle")
    photograph(
        game_after(saves, "Shrines", new_overrun(["Ann", "Bo"], seed=1, first=0), OVERRUN),
        "overrun",
    )
    photograph(club_night(saves), "club-night", "T", "jPizza comes at nine.\r")
    play_on(game, Random(3), rounds=10)
    (folder / "report.html").write_bytes(render(game.name, game.history, ".html", map_as_text))
    photograph_page(folder / "report.html", PICTURES / "report.png", "1200,1700")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
