"""Install a built wheel, and a git URL, outside the checkout. Play and serve a game with each."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.terminal import Terminal

CHECKOUT = Path(__file__).resolve().parents[1]


def run(*command, **options):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **options)


def play_installed(source, home):
    run(sys.executable, "-m", "venv", home / "venv")
    programs = home / "venv/bin"
    run(programs / "pip", "install", "--constraint", CHECKOUT / "constraints.txt", source)
    hexfront = programs / "hexfront"
    env = {"HOME": str(home), "XDG_DATA_HOME": str(home / "data"), "HEXFRONT_SAVES": ""}
    options = {"env": os.environ | env, "cwd": home}
    run(hexfront, "new", "war", "--players", "Ann,Bo", "--first", "Ann", **options)
    with Terminal([hexfront, "play", "war"], env=env, cwd=home) as terminal:
        terminal.wait_for("Ann has 5 tokens")
        terminal.send("d")
        terminal.wait_for("Ann moved 5 from C1 to C2")
    assert (home / "data/hexfront/saves/war.json").exists()
    run(programs / "python", "-I", CHECKOUT / "tools/evening.py", **options)


def main():
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", scratch, CHECKOUT)
        sources = {"wheel": next(scratch.glob("*.whl")), "git": f"git+{CHECKOUT.as_uri()}"}
        for name, source in sources.items():
            (scratch / name).mkdir()
            play_installed(source, scratch / name)
            print(f"Installed from {name}, it plays a game and serves a page.")


if __name__ == "__main__":
    main()
