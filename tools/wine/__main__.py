"""Try Hexfront on Windows' Python, under the Wine that set_up.sh has put in a folder."""

import os
import shutil
import subprocess
import sys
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


def play_in_a_console(hexfront):
    """Through Textual's Windows driver, and the console that Wine makes of a terminal."""
    new = ["new", "console", "--players", "Ann,Bo", "--first", "Ann"]
    subprocess.run([*hexfront, *new], check=True, stdin=subprocess.DEVNULL)
    with Terminal([*hexfront, "play", "console"]) as terminal:
        terminal.wait_for("Ann has 5 tokens", PATIENCE)
        terminal.send("d")
        terminal.wait_for("Ann moved 5 from C1 to C2", PATIENCE)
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
        evening = [*python, "evening.py"]
        subprocess.run(evening, check=True, stdin=subprocess.DEVNULL, timeout=2 * PATIENCE)
        play_in_a_console([*python, "-m", "hexfront_tui", "--saves", r"C:\saves"])
    finally:
        subprocess.run([folder / "wineserver", "--kill"], check=False)


if __name__ == "__main__":
    main()
