"""Kill a writing process at random moments, and check that no acknowledged order is lost."""

import json
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules.new_game import new_campaign
from hexfront_engine.storage import disk
from hexfront_engine.storage.saves_folder import Saves
from tools.terminal import HEXFRONT

KILLS_A_GAME = 100


def feed(writer, sent, life):
    """Ending turns makes backups, so some kills land in those."""
    with suppress(BrokenPipeError):
        for number in count():
            sent.append(f"note {life}-{number}" if number % 3 else "next")
            writer.stdin.write(f"{sent[-1]}\n".encode())


def soak(folder, kills, dice):
    """Returns how many orders were acknowledged, and how many kills left a temporary file."""
    saves, acknowledged, mid_write = Saves(folder), 0, 0
    for life in range(kills):
        if life % KILLS_A_GAME == 0:
            name, earlier = (
                manage.create(saves, f"soak {life}", new_campaign(["Ann", "Bo"], life)),
                [],
            )
        command = [HEXFRONT, "do", name, "-", "--json", "--saves", folder]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        ) as writer:
            sent = []
            feeder = threading.Thread(target=feed, args=(writer, sent, life))
            feeder.start()
            first = writer.stdout.readline()
            time.sleep(dice.uniform(0, 0.03))
            writer.kill()
            replies = (first + writer.stdout.read()).split(b"\n")[:-1]
            feeder.join()
        assert replies
        assert all(json.loads(reply)["ok"] for reply in replies)
        now = Game(saves, name).history.orders()
        assert now in (earlier + sent[: len(replies)], earlier + sent[: len(replies) + 1])
        for backup in saves.backups(name).newest_first():
            json.loads(backup.read_bytes())
        earlier, acknowledged = now, acknowledged + len(replies)
        mid_write += any(folder.rglob(disk.DRAFT))
    return acknowledged, mid_write


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        orders, drafts = soak(Path(scratch), int(sys.argv[1]), Random())
    print(
        f"{sys.argv[1]} kills, {drafts} of them in mid-write: "
        f"all {orders} acknowledged orders are there."
    )
