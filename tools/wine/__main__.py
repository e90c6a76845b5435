"""Try Hexfront on Windows' Python, under the Wine that set_up.sh has put in a folder."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from tools.terminal import Terminal

CHECKOUT = Path(__file__).resolve().parents[2]
PATIENCE = 600
"""Seconds. Everything is emulated."""


def install(packages):
    shutil.rmtree(packages)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", packages]
    for_windows = ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:"]
    tested = ["--constraint", CHECKOUT / "constraints.txt"]
    subprocess.run([*pip, *for_windows, *tested, CHECKOUT], check=True)


def run(command):
    """Through a pipe, since Python under Wine cannot start with its output going to a file."""
    limited = ["timeout", str(2 * PATIENCE), *command]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(limited, text=True, errors="replace", **pipes) as process:
        for line in process.stdout:
            print(line, end="", flush=True)
    assert process.returncode == 0


def play_in_a_console(hexfront, save):
    """Through Textual's Windows driver. Wine's console garbles the drawing, so the save is read."""
    new = ["new", "console", "--players", "Ann,Bo", "--first", "Ann"]
    run([*hexfront, *new])
    with Terminal([*hexfront, "play", "console"]) as terminal:

        def wait_until(is_done):
            deadline = time.monotonic() + PATIENCE
            while not is_done():
                assert time.monotonic() < deadline, terminal.raw[-2000:]
                terminal.read(1)

        wait_until(lambda: b"Quit" in terminal.raw)
        terminal.settle(2)
        terminal.send("d")
        wait_until(lambda: b"move C1 C2" in save.read_bytes())
        terminal.send("\x11")  # ctrl+q
        assert terminal.wait_for_exit(PATIENCE) == 0
    print("ok  play in a console")


def main():
    folder = Path(sys.argv[1]).resolve()
    drive = folder / "prefix/drive_c"
    python = [folder / "wine", r"C:\python\python.exe"]
    install(drive / "python/Lib/site-packages")
    shutil.copy(CHECKOUT / "tools/evening.py", drive)
    shutil.rmtree(drive / "saves", ignore_errors=True)
    os.chdir(drive)
    try:
        run([*python, "evening.py"])
        hexfront = [*python, "-m", "hexfront_tui", "--saves", r"C:\saves"]
        play_in_a_console(hexfront, drive / "saves/console.json")
    finally:
        subprocess.run([folder / "wineserver", "--kill"], check=False)


if __name__ == "__main__":
    main()
