"""Kill a writing process at random moments, and check that nothing acknowledged is lost.

Of every five kills, three land among orders, one in the migration of a format 1 save, and one
among recoveries.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

from hexfront_engine.errors import Damaged
from hexfront_engine.games import manage, versions
from hexfront_engine.games.game import Game
from hexfront_engine.rules.new_game import new_campaign
from hexfront_engine.storage.saves_folder import Saves
from tools.terminal import HEXFRONT

KILLS_A_GAME = 100
FORMAT_1 = Path(__file__).parent.parent / "tests/fixtures/format-1/saves/mid-move.json"

# Each says when its imports are over, so that the kill lands in the work.
PRELUDE = """
import sys, filelock
from pathlib import Path
from hexfront_engine.games import versions
from hexfront_engine.games.game import Game
from hexfront_engine.storage.saves_folder import Saves
saves, name = Saves(Path(sys.argv[1])), sys.argv[2]
game = Game(saves, name)
game.preview("note warm")
print(flush=True)
"""
MIGRATE = PRELUDE + "game.give('note migrated'); print(flush=True); sys.stdin.read()"
RECOVER = (
    PRELUDE
    + """
while True:
    saves.path(name).write_bytes(saves.path(name).read_bytes()[:-99] + bytes(99))
    versions.recover(saves, name)
    versions.recover(saves, name, versions.listing(saves, name)[0].number)
"""
)


def feed(writer, sent, life):
    """Ending turns makes backups, and playing over an undo keeps a version."""
    with suppress(BrokenPipeError):
        for number in count():
            for line in ("next", "undo", f"set A1 Ann {number + 1}", f"note {life}-{number}"):
                sent.append(line)
                writer.stdin.write(f"{line}\n".encode())


def in_force(earlier, lines):
    orders = list(earlier)
    for line in lines:
        if line == "undo":
            orders.pop()
        else:
            orders.append(line)
    return orders


def kill_after_first_line(process, seconds):
    """Returns the whole lines that it printed."""
    first = process.stdout.readline()
    time.sleep(seconds)
    process.kill()
    return (first + process.stdout.read()).split(b"\n")[:-1]


def start(*command, stderr=None):
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=stderr, bufsize=0)


def kill_among_orders(saves, name, life, dice):
    """Returns how many were acknowledged."""
    earlier, sent = Game(saves, name).history.orders(), []
    command = HEXFRONT, "do", name, "-", "--json", "--saves", saves.folder
    with start(*command, stderr=subprocess.DEVNULL) as writer:  # A refusal is in the JSON too.
        feeder = threading.Thread(target=feed, args=(writer, sent, life))
        feeder.start()
        replies = kill_after_first_line(writer, dice.uniform(0, 0.04))
        feeder.join()
    assert replies
    assert all(json.loads(reply)["ok"] for reply in replies)
    game = Game(saves, name)
    possible = (in_force(earlier, sent[: len(replies) + more]) for more in (0, 1))
    assert game.history.orders() in possible
    assert game.notice is None
    return len(replies)


def kill_in_migration(saves, life, dice):
    """Returns whether the save was still in format 1."""
    name, original = f"old {life}", FORMAT_1.read_bytes()
    shutil.copy(FORMAT_1, saves.path(name))
    earlier = Game(saves, name).history.orders()
    with start(sys.executable, "-c", MIGRATE, saves.folder, name) as writer:
        lines = kill_after_first_line(writer, dice.uniform(0, 0.012))
    assert lines
    orders = Game(saves, name).history.orders()
    assert orders == [*earlier, "note migrated"] or (orders == earlier and len(lines) == 1)
    files = [saves.path(name), *(kept.path for kept in saves.versions(name).newest_first())]
    assert original in (path.read_bytes() for path in files)
    return orders == earlier


def kill_among_recoveries(saves, life, dice):
    """It swaps two versions, damaging the save in between. Both must be there afterwards."""
    name = manage.create(saves, f"swapped {life}", new_campaign(["Ann", "Bo"], life))
    game = Game(saves, name)
    for order in ("next", "note kept", "undo", "undo", "set A1 Ann 1"):
        game.give(order)
    with start(sys.executable, "-c", RECOVER, saves.folder, name) as writer:
        assert kill_after_first_line(writer, dice.uniform(0, 0.08))
        assert writer.wait() < 0
    try:
        Game(saves, name)
    except Damaged:
        assert "At most the latest order" in versions.recover(saves, name)
    found = [Game(saves, name).history.orders()]
    for row in versions.listing(saves, name):
        versions.recover(saves, name, row.number)
        found.append(Game(saves, name).history.orders())
    assert ["next", "note kept"] in found
    assert ["set A1 Ann 1"] in found


def soak(folder, kills, dice):
    saves, tally = Saves(folder), Counter()
    for life in range(kills):
        if life % KILLS_A_GAME == 0:
            name = manage.create(saves, f"soak {life}", new_campaign(["Ann", "Bo"], life, first=0))
        drafts = set(folder.rglob("*.tmp"))
        if life % 5 == 3:
            tally.update(migration=1, unmigrated=kill_in_migration(saves, life, dice))
        elif life % 5 == 4:
            kill_among_recoveries(saves, life, dice)
            tally.update(recovery=1)
        else:
            tally.update(orders=1, acknowledged=kill_among_orders(saves, name, life, dice))
        tally.update(mid_write=bool(set(folder.rglob("*.tmp")) - drafts))
        if life % KILLS_A_GAME == KILLS_A_GAME - 1 or life == kills - 1:
            assert all(row.is_good for row in versions.listing(saves, name))
    return tally


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        tally = soak(Path(scratch), int(sys.argv[1]), Random())
    print(
        f"{sys.argv[1]} kills, {tally['mid_write']} of them in mid-write, and nothing was lost: "
        f"{tally['orders']} among {tally['acknowledged']} acknowledged orders, "
        f"{tally['migration']} in migrations ({tally['unmigrated']} before the save was replaced), "
        f"and {tally['recovery']} among recoveries."
    )
