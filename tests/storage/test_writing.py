import json
import os
import resource
import shutil
import stat
import subprocess
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from tinydb import Query, TinyDB

from hexfront_engine import system
from hexfront_engine.errors import Busy, DiskTrouble, Missing
from hexfront_engine.games.game import Game
from hexfront_engine.storage import lock
from hexfront_engine.storage.saves_folder import Saves
from tests.clock import SECOND
from tests.helpers import RESOLVE, give, refusal, shown, stock
from tools.soak import soak
from tools.terminal import HEXFRONT


def test_plain_tinydb_opens_a_save(new, saves):
    new("note Zoë & 李", players=["Зоя", "[/] & <b>"])
    assert saves.path("war").read_bytes().isascii()
    with TinyDB(saves.path("war")) as db:
        (meta,) = db.table("meta").all()
        assert meta["format"] == 3
        assert db.table("setup").contains(Query().names.any(["Зоя"]))
        assert db.table("position").contains((Query().round == 1) & (Query().tokens.C1 == 5))
    assert Game(saves, "war").state.setup.names == ["Зоя", "[/] & <b>"]


def test_a_seed_of_any_length_is_saved_exactly(saves, hexfront):
    seed = 10**30 + 1
    hexfront("new", "war", "--players", "Ann,Bo", "--seed", seed)
    assert Game(saves, "war").state.setup.seed == seed


def test_a_write_is_synced_renamed_and_synced_again(new, monkeypatch):
    game, steps = new("note the first order also makes a backup"), []
    fsync, replace = os.fsync, os.replace
    kind = {True: "sync folder", False: "sync file"}
    monkeypatch.setattr(
        os, "fsync", lambda fd: steps.append(kind[stat.S_ISDIR(os.fstat(fd).st_mode)]) or fsync(fd)
    )
    monkeypatch.setattr(os, "replace", lambda *paths: steps.append("rename") or replace(*paths))
    game.give("note one")
    assert steps == ["sync file", "rename", "sync folder", "rename"]  # The last is the spare's.


@pytest.mark.parametrize(
    ("step", "nth"),
    [
        ("open", 1),
        ("open", 2),
        ("fchmod", 1),
        ("fsync", 1),
        ("replace", 1),
        ("open", 3),
        ("open", 4),
        ("fsync", 2),
    ],
)
@pytest.mark.parametrize("order", ["next", "undo"])
def test_a_failure_at_any_step_refuses_the_order_whole(new, saves, monkeypatch, step, nth, order):
    game, real, calls = new(RESOLVE), getattr(os, step), []
    before = shown(game)

    def failing(*arguments, **options):
        calls.append(step)
        if len(calls) == nth:
            raise OSError(5, "Input/output error")
        return real(*arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(os, step, failing)
        assert "Input/output error" in refusal(game, order)
    assert shown(game) == shown(Game(saves, "war")) == before
    assert not list(saves.folder.rglob("*.tmp"))
    game.give(order)
    assert shown(game) == shown(Game(saves, "war")) != before


def test_a_really_full_disk_refuses_the_order_and_play_goes_on(new, saves, hexfront):
    new()
    before, limit = saves.path("war").read_bytes(), saves.path("war").stat().st_size + 20
    full = subprocess.run(
        [HEXFRONT, "do", "war", "move C1 C2"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert (full.returncode, full.stdout, saves.path("war").read_bytes()) == (1, "", before)
    assert "the disk is full" in full.stderr
    assert not list(saves.folder.rglob("*.tmp"))
    hexfront("do", "war", "move C1 C2")


def test_a_vanished_save_is_not_written_afresh(new, saves, home):
    game = new()
    saves.path("war").rename(home / "away")
    with pytest.raises(Missing):
        game.give("note one")
    assert not saves.path("war").exists()
    (home / "away").rename(saves.path("war"))
    game.give("note two")
    assert game.history.orders() == ["note two"]


def test_leftover_temporary_files_are_cleared(new, saves):
    game = new()
    versions = saves.versions("war").folder
    for folder in (saves.folder, versions, versions / "latest"):
        (draft := folder / ".war.json.0123.tmp").write_text("half a sa")
        os.utime(draft, (0, 0))
    (in_use := saves.folder / ".war.json.4567.tmp").touch()
    game.give("note one")
    assert list(saves.folder.rglob("*.tmp")) == [in_use]


def test_a_failed_backup_warns_but_keeps_the_order(new, saves):
    game = new()
    shutil.rmtree(saves.versions("war").folder)
    saves.versions("war").folder.write_text("in the way")
    assert "its backup is not" in game.give("next").warnings[0]
    assert shown(Game(saves, "war"))["active"] == "Bo"


def test_waiting_for_the_lock_gives_up_after_five_seconds(clock, new):
    game, began = new(), clock.now()
    with Saves().locked("war"), pytest.raises(Busy, match="holds the lock"):
        game.give("note one")
    assert (clock.now() - began) // SECOND == 5


def test_a_stalled_writer_holds_up_only_its_own_game(new, saves):
    new()
    other, saves.patience = new(name="other"), 0
    with Saves().locked("war"):
        other.give("next")
        stock(saves, "Ann", "Foot 5 pts")
        new(name="third")
    assert other.history.orders() == ["next"]


def test_a_script_leaves_the_lock_to_a_screen_that_has_just_asked(clock, new, saves, monkeypatch):
    script, screen, naps = new("note first"), Game(Saves(), "war"), []
    screen.saves.patience = 0
    monkeypatch.setattr(lock, "_KNOCK_SECONDS", 60)
    with saves.locked("war"), pytest.raises(Busy):
        screen.give("note screen")

    def nap(seconds):
        clock.wait(seconds * SECOND)
        if not naps:
            naps.append(screen.give("note screen"))

    monkeypatch.setattr(clock, "sleep", nap)
    script.give("note script")
    assert script.history.orders() == ["note first", "note screen", "note script"]


def test_on_macos_a_sync_reaches_the_disk_itself(new, monkeypatch):
    game, calls = new("note first"), []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, command: calls.append(command))
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(system, "fcntl", fcntl, raising=False)
    game.give("note one")
    assert calls == [51, 51]  # The file, and its folder.


def test_a_save_grows_in_step_with_units_bought_and_dropped_one_by_one(new, saves, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    game = new("set C2 Ann 999; set C3 Bo 4; move C2 C3; next")
    sizes = [saves.path("war").stat().st_size]
    for orders in ("buy Ann 1 Foot;" * 50, "buy Ann 1 Foot;" * 450, "drop Ann 1;" * 50):
        give(game, orders)
        sizes.append(saves.path("war").stat().st_size)
    tenth, whole, dropped = sizes[1] - sizes[0], sizes[2] - sizes[0], sizes[3] - sizes[2]
    assert whole < 11 * tenth
    assert dropped < 3 * tenth
    assert game.history.at(game.history.journal.done - 1).position == game.state.position


def test_a_battle_counts_once_across_resume_redo_and_two_terminals(new, saves):
    here, there = new(RESOLVE), Game(saves, "war")
    here.give("next")
    once = shown(here)
    assert "moved on" in refusal(there, "next", there.seen)
    give(there, "undo; redo")
    assert shown(Game(saves, "war")) == once


@pytest.mark.long
def test_eight_processes_at_once_lose_and_repeat_nothing(new, saves, home):
    new()
    wanted = [[f"note {writer}-{n}" for n in range(200)] for writer in range(8)]
    writers = []
    for number, lines in enumerate(wanted):
        with open(home / f"{number}.out", "w") as replies:
            writers.append(
                subprocess.Popen([HEXFRONT, "do", "war", "--json", *lines], stdout=replies)
            )
    assert [writer.wait() for writer in writers] == [0] * 8
    saved = Game(saves, "war").history.orders()
    assert len(saved) == 1600
    for number, lines in enumerate(wanted):
        assert [
            json.loads(reply)["ok"] for reply in Path(f"{number}.out").read_text().splitlines()
        ] == [True] * 200
        assert [line for line in saved if line.startswith(f"note {number}-")] == lines


@pytest.mark.long
def test_kills_lose_no_acknowledged_order(saves):
    tally = soak(saves.folder, 30, Random(1))
    assert (tally["orders"], tally["migration"], tally["recovery"]) == (18, 6, 6)
    assert tally["acknowledged"] >= 18


def test_a_saves_folder_that_is_a_file_is_explained(home):
    (home / "file").touch()
    with pytest.raises(DiskTrouble, match="Cannot make"):
        Saves(home / "file" / "saves").make()
