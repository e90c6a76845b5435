"""Install a built wheel, and a git URL, outside the checkout, and play a game with each."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

from tools.terminal import Terminal

CHECKOUT = Path(__file__).resolve().parents[1]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def play_installed(source, home):
    run(sys.executable, "-m", "venv", home / "venv")
    run(home / "venv/bin/pip", "install", "--quiet", source)
    hexfront = home / "venv/bin/hexfront"
    env = {"HOME": str(home), "XDG_DATA_HOME": str(home / "data"), "HEXFRONT_SAVES": ""}
    options = {"env": os.environ | env, "cwd": home}
    run(hexfront, "new", "war", "--players", "Ann,Bo", "--first", "Ann", **options)
    with Terminal([hexfront, "play", "war"], env=env, cwd=home) as terminal:
        terminal.wait_for("Ann has 5 tokens")
        terminal.send("d")
        terminal.wait_for("Ann moved 5 from C1 to C2")
    serve = [hexfront, "serve", "war", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            link, fetch = server.stdout.readline().split()[-1], build_opener(ProxyHandler({})).open
            assert b"Sit as Ann" in fetch(link).read()
            assert b"EventSource" in fetch(urljoin(link, "../static/page.js")).read()
        finally:
            server.terminate()
    run(hexfront, "do", "war", "resign Bo", **options)
    assert json.loads(run(hexfront, "show", "war", "--json", **options))["winner"] == "Ann"
    run(hexfront, "report", "war", "-o", "war.html", **options)
    assert (home / "data/hexfront/saves/war.json").exists()


def main():
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", scratch, CHECKOUT)
        sources = {"wheel": next(scratch.glob("*.whl")), "git": f"git+{CHECKOUT.as_uri()}"}
        for name, source in sources.items():
            (scratch / name).mkdir()
            play_installed(source, scratch / name)
            print(f"Installed from {name}, it plays a game.")


if __name__ == "__main__":
    main()
