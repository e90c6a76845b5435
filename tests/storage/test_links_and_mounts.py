"""One save, reached by two ways."""

import shutil
import subprocess
import sys

import pytest

from hexfront_engine.games import versions
from hexfront_engine.games.game import Game
from hexfront_engine.storage.saves_folder import Saves
from tools.terminal import HEXFRONT

WITHOUT_LOCKS = (
    "import filelock; filelock.lock_descriptor = lambda *_, **__: True;"
    "from hexfront_tui.__main__ import main; main()"
)


def write_through(folders, program=(HEXFRONT,), each=150):
    """Returns the orders, all of which were acknowledged."""
    wanted = [[f"note {side}-{n}" for n in range(each)] for side in range(len(folders))]
    writers = [
        subprocess.Popen(
            [*program, "do", "war", "--saves", folder, *lines], stdout=subprocess.DEVNULL
        )
        for folder, lines in zip(folders, wanted, strict=True)
    ]
    assert [writer.wait() for writer in writers] == [0] * len(folders)
    return {line for lines in wanted for line in lines}


def in_any_version(saves):
    found = set(Game(saves, "war").history.orders())
    for row in versions.listing(saves, "war"):
        if row.why != "backup":
            game, _, done = versions.contents(saves, "war", row.number)
            found.update(game.entry(index).orders[0] for index in range(1, done))
    return found


def test_writing_through_a_link_in_a_second_folder_loses_nothing(new, saves, home):
    new()
    (home / "war.json").symlink_to(saves.path("war"))
    wanted = write_through([saves.folder, home])
    assert sorted(Game(saves, "war").history.orders()) == sorted(wanted)
    saves.path("war").write_text("")
    versions.recover(Saves(home), "war")
    assert set(Game(saves, "war").history.orders()) == wanted


def test_where_locks_do_nothing_an_overwritten_order_is_kept(new, saves):
    new()
    wanted = write_through([saves.folder] * 2, [sys.executable, "-c", WITHOUT_LOCKS], each=60)
    assert in_any_version(saves) == wanted


@pytest.mark.parametrize("locks", [False, True])
def test_writing_through_two_mounts_of_one_folder(new, saves, home, locks):
    new()
    mounts, options = [home / "one", home / "two"], []
    if locks:
        options = ["--multithreaded", "--enable-lock-forwarding"]
    if not shutil.which("bindfs"):
        pytest.skip("bindfs is not installed.")
    try:
        for mount in mounts:
            mount.mkdir()
            if subprocess.run(["bindfs", *options, saves.folder, mount]).returncode:
                pytest.skip("This account cannot mount with FUSE.")
        wanted = write_through(mounts, each=60)
    finally:
        for mount in filter(lambda mount: mount.is_mount(), mounts):
            subprocess.run(["fusermount", "-u", mount], check=True)
    assert in_any_version(saves) == wanted
    if locks:
        assert set(Game(saves, "war").history.orders()) == wanted
