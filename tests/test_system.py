"""What Windows does differently, as mocks. `make wine` tries it on Windows' own Python."""

import errno
import os
from pathlib import Path

import pytest

from hexfront_engine import system
from hexfront_engine.errors import DiskTrouble
from hexfront_engine.games.game import Game
from hexfront_engine.storage.recover_command import recover_command


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(system, "IS_WINDOWS", True)


def deny_replacing(monkeypatch, times):
    denials = iter(range(times))

    def replace(path, to, real=Path.replace):
        if next(denials, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(path, to)

    monkeypatch.setattr(Path, "replace", replace)


def test_a_save_waits_for_a_reader_to_leave(windows, clock, new, monkeypatch):
    game = new()
    deny_replacing(monkeypatch, 3)
    game.give("note saved")
    assert game.history.orders() == ["note saved"]


def test_a_reader_that_stays_is_named_as_the_cause(windows, clock, new, saves, monkeypatch):
    game = new()
    before = saves.path("war").read_bytes()
    deny_replacing(monkeypatch, 10**6)
    with pytest.raises(DiskTrouble, match=r"Close any program that has it open.*needs a Unix"):
        game.give("note lost")
    assert saves.path("war").read_bytes() == before


def test_hosting_over_ssh_says_that_it_needs_unix(windows, new, hexfront):
    new()
    assert "needs a Unix system" in hexfront("invite", "war", "Ann", "key.pub", status=1).output


def test_a_command_to_paste_is_quoted_for_cmd(windows):
    assert recover_command("Ann's war", 3) == 'hexfront recover "Ann\'s war" 3'
    assert recover_command("D&D") == 'hexfront recover "D&D"'


def test_wildcards_are_expanded_and_brackets_are_not(windows):
    for name in ("b [1].mtf", "a.mtf", "c.csv"):
        Path(name).touch()
    found = system.with_wildcards_expanded(map(Path, ["*.mtf", "b [1].*", "none*"]))
    assert list(map(str, found)) == ["a.mtf", "b [1].mtf", "b [1].mtf", "none*"]


def test_a_disk_with_no_owners_or_modes_holds_games(new, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(os, "fchown", unsupported)
    monkeypatch.setattr(os, "fchmod", unsupported)
    assert new("next").history.orders() == ["next"]


def test_a_reader_looks_again_for_a_save_that_is_just_being_replaced(new, saves, monkeypatch):
    new("next")
    misses = [saves.path("war")]

    def open_after_a_miss(path, *rest, real=Path.open):
        if path in misses:
            raise FileNotFoundError(errno.ENOENT, "No such file", misses.pop())
        return real(path, *rest)

    monkeypatch.setattr(Path, "open", open_after_a_miss)
    assert Game(saves, "war").history.orders() == ["next"]
    assert not misses
