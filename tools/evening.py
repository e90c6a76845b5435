"""A short evening with the Hexfront that is installed for this Python, on any system.

It needs no other package, and touches only a temporary folder and loopback.
"""

import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import chdir
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from click.testing import CliRunner

from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.storage.saves_folder import Saves
from hexfront_tui.app import Hexfront
from hexfront_tui.cli.main import hexfront as command

GAME = "Wojna na północy"
PLAYERS = "Łucja,武田"
NOTES = 25


def hexfront(*arguments, status=0):
    """In this process, since starting one is slow under emulation."""
    result = CliRunner().invoke(command, arguments)
    assert result.exit_code == status, f"{arguments}: {result.output} {result.exception!r}"
    return result.output


def started(*arguments):
    program = [sys.executable, "-m", "hexfront_tui", *arguments]
    return subprocess.Popen(
        program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    )


def make_a_game():
    hexfront("new", GAME, "--players", PLAYERS, "--first", "Łucja", "--seed", "7")
    assert GAME in hexfront("list")
    assert Saves().find(GAME.upper()) == GAME


def try_names_that_some_disks_forbid():
    for name in ("War: round 2", "Who won?", "CON", "D:war", "To be continued..."):
        result = CliRunner().invoke(command, ["new", name, "--players", "Ann,Bo"])
        if result.exit_code:
            assert "does not allow" in result.output, result.output
            assert name not in Saves().names()
        else:
            hexfront("do", name, "next")
            manage.delete(Saves(), name)
            assert name in Saves().deleted()
            hexfront("recover", name)
            assert name in Saves().names()


def give_orders_from_two_writers():
    writers = {who: started("do", GAME, "-", "--json") for who in ("Zoë", "信玄")}
    for who, writer in writers.items():
        # The first answers show that both have started, so that the rest really meet.
        print(f"note {who} has sat down at the table, and is ready", file=writer.stdin, flush=True)
        assert json.loads(writer.stdout.readline())["ok"]
    notes = {who: [f"note {who} {number}" for number in range(NOTES)] for who in writers}
    threads = [
        threading.Thread(target=writer.communicate, args=["\n".join(notes[who])])
        for who, writer in writers.items()
    ]
    for thread in threads:
        thread.start()
    while any(thread.is_alive() for thread in threads):
        Game(Saves(), GAME)  # A reader, as a screen is.
    assert [writer.returncode for writer in writers.values()] == [0, 0]
    with started("log", GAME, "--orders") as log:
        orders = log.communicate()[0].splitlines()
    for who in writers:
        assert [order for order in orders if order in notes[who]] == notes[who], orders


def save_while_another_program_reads():
    reader = Saves().path(GAME).open("rb")
    threading.Timer(0.5, reader.close).start()
    hexfront("do", GAME, "note saved all the same")


def keep_a_note_as_it_was_typed():
    note = "note %PATH% or $PATH, * and ~?"
    with started("do", GAME, note) as writer:
        writer.communicate()
    assert note in hexfront("log", GAME, "--orders").splitlines()


def import_a_list():
    Path("figures.csv").write_bytes(
        "Name;Points\r\nJäger;55\r\nPanzerwagen Größe 2;23\r\n".encode("cp1252")
    )
    # Windows' shells leave a wildcard to the program.
    hexfront("collection", "import", "Łucja", "fig*.csv" if os.name == "nt" else "figures.csv")
    owned = json.loads(hexfront("collection", "show", "Łucja", "--json"))
    assert sorted(entry["name"] for entry in owned) == ["Jäger", "Panzerwagen Größe 2"]


def recover_a_damaged_save():
    before = hexfront("log", GAME, "--orders")
    save = Saves().path(GAME)
    save.write_bytes(save.read_bytes()[:100])
    assert "is damaged" in hexfront("show", GAME, status=1)
    hexfront("recover", GAME)
    assert hexfront("log", GAME, "--orders") == before


def rename_a_game():
    saves, versions = Saves(), hexfront("versions", GAME, "--json")
    for old, new in [(GAME, "Another"), ("Another", "ANOTHER"), ("ANOTHER", GAME)]:
        manage.rename(saves, old, new)
        assert new in saves.names()
        assert not saves.gone()
    assert hexfront("versions", GAME, "--json") == versions


def fetch(url, body=None):
    parts = urlsplit(url)
    headers = {"Content-Type": "application/json", "Origin": f"http://{parts.netloc}"}
    connection = HTTPConnection(parts.netloc, timeout=300)
    try:
        connection.request("POST" if body else "GET", parts.path, body, headers)
        response = connection.getresponse()
        text = response.read().decode()
    finally:
        connection.close()
    assert response.status == 200, f"{response.status}: {text}"
    return text


def serve_a_page():
    with started("serve", GAME, "--host", "127.0.0.1", "--port", "0") as server:
        try:
            name, link = server.stdout.readline().split()
            assert name == "Łucja"
            assert name in fetch(link)
            address = urljoin(link, fetch(link, json.dumps({"visit": "v" * 22})))
            page = fetch(address)
            assert "武田" in page
            assert "<svg" in page
            files = re.findall(r'"([^"]*static/[^"]+)"', page)
            assert files
            for file in files:
                fetch(urljoin(address, file))
            again = hexfront("serve", GAME, "--host", "127.0.0.1", status=1)
            assert "being served already" in again
        finally:
            server.terminate()


def press_keys_on_the_screen():
    async def play():
        app = Hexfront(Saves(), Game(Saves(), GAME))
        async with app.run_test(size=(120, 40)) as pilot:
            await pilot.press("d")
            deadline = time.monotonic() + 300
            while "move C1 C2" not in Game(Saves(), GAME).history.orders()[-1]:
                assert time.monotonic() < deadline, "The key gave no order."
                await pilot.pause(0.1)
            assert "moved" in app.export_screenshot()

    asyncio.run(play())


def finish_and_write_a_report():
    hexfront("do", GAME, "resign 武田")
    assert json.loads(hexfront("show", GAME, "--json"))["winner"] == "Łucja"
    hexfront("report", GAME, "-o", "war.html")
    assert "武田" in Path("war.html").read_text("utf-8")


STEPS = [
    make_a_game,
    try_names_that_some_disks_forbid,
    give_orders_from_two_writers,
    save_while_another_program_reads,
    keep_a_note_as_it_was_typed,
    import_a_list,
    recover_a_damaged_save,
    rename_a_game,
    serve_a_page,
    press_keys_on_the_screen,
    finish_and_write_a_report,
]


def main():
    print(f"Python {sys.version.split()[0]} on {sys.platform}", flush=True)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["HEXFRONT_SAVES"] = os.path.join(folder, "saves")
        for step in STEPS:
            step()
            print(f"ok  {step.__name__.replace('_', ' ')}", flush=True)


if __name__ == "__main__":
    main()
