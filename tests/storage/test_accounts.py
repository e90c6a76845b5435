"""Several Unix accounts, and one folder."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from hexfront_engine.errors import HexfrontError
from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.saves_folder import Saves
from tests.helpers import give, make_setup, stock

ANN, BO, STRANGER, GROUP = 61001, 61002, 61003, 61000
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="Only root can act as other accounts.")
# The other thread is pytest-xdist's, and a child uses nothing of it before it exits.
pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")


@pytest.fixture
def folder(new, saves):
    # Other accounts may be unable to read this Python, so all that they need is imported first.
    give(new(), "next")
    stock(saves, "Ann", "Foot 5 pts")
    folder = Path(tempfile.mkdtemp())
    yield folder
    shutil.rmtree(folder)


def as_account(account, act):
    """What `act` refuses with, or "" if it succeeds."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        said = "crashed"
        try:
            os.setgroups([] if account == STRANGER else [GROUP])
            os.setgid(account)
            os.setuid(account)
            os.umask(0o077)
            act()
            said = ""
        except HexfrontError as refusal:
            said = str(refusal)
        finally:
            os.write(writing, said.encode())
            os._exit(0)
    os.waitpid(child, 0)
    os.close(writing)
    with open(reading) as answer:
        return answer.read()


@needs_root
@pytest.mark.parametrize("mode", [0o2770, 0o770])
def test_a_group_shares_a_folder_whoever_wrote_last(folder, mode):
    os.chown(folder, 0, GROUP)
    folder.chmod(mode)
    saves = Saves(folder)

    def take_a_turn():
        assert Game(saves, "war").give("next").warnings == []
        stock(saves, "Ann", f"Foot {os.getuid()} pts")

    assert as_account(ANN, lambda: manage.create(saves, "war", make_setup())) == ""
    assert [as_account(account, take_a_turn) for account in (BO, ANN, BO)] == ["", "", ""]
    assert (Game(saves, "war").state.position.round, len(Collections(saves).of("Ann"))) == (2, 2)
    assert "permission denied" in as_account(STRANGER, lambda: Game(saves, "war"))


@needs_root
@pytest.mark.parametrize("mode", [0o3770, 0o2550])
def test_a_sticky_or_read_only_folder_says_what_to_change(folder, mode):
    os.chown(folder, 0, GROUP)
    folder.chmod(0o2770)
    saves = Saves(folder)
    as_account(ANN, lambda: manage.create(saves, "war", make_setup()))
    folder.chmod(mode)
    assert "chmod -R g+rwX,-t" in as_account(BO, lambda: Game(saves, "war").give("note hi"))
    assert Game(saves, "war").history.orders() == []


@needs_root
def test_backups_that_are_closed_to_an_account_do_not_stop_its_play(folder):
    os.chown(folder, 0, GROUP)
    folder.chmod(0o2770)
    saves = Saves(folder)
    as_account(ANN, lambda: manage.create(saves, "war", make_setup()))
    (folder / "backups").chmod(0o700)

    def take_a_turn():
        assert "its backup is not" in Game(saves, "war").give("next").warnings[0]

    assert as_account(BO, take_a_turn) == ""


def test_a_private_folder_stays_private(new, saves):
    before = os.umask(0)
    try:
        new("next")
        stock(saves, "Ann", "Foot 5 pts")
    finally:
        os.umask(before)
    assert {path.stat().st_mode & 0o077 for path in (saves.folder, *saves.folder.rglob("*"))} == {0}
