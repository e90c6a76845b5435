"""Disks that forbid some names, or ignore case, as mocks of what exFAT and Windows do."""

import errno
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexfront_engine import system
from hexfront_engine.errors import Malformed
from hexfront_engine.games import manage, versions
from hexfront_engine.games.game import Game
from hexfront_engine.storage import file_names

FORBIDDEN = ["War: round 2", "Who won?", "CON", "nul.old", "To be continued..."]


@pytest.fixture(params=[errno.ENOENT, errno.EINVAL], ids=["FUSE", "kernel"])
def exfat(request, monkeypatch):
    def open_unless_forbidden(path, *rest, real=os.open, **options):
        if set(":?") & set(Path(path).name):
            raise OSError(request.param, os.strerror(request.param), path)
        return real(path, *rest, **options)

    monkeypatch.setattr(os, "open", open_unless_forbidden)


def test_a_name_that_the_disk_forbids_gets_the_true_cause(exfat, new, saves, hexfront):
    new()
    cause = "does not allow ':' in a name"
    with pytest.raises(Malformed, match=cause):
        new(name="War: round 2")
    with pytest.raises(Malformed, match=cause):
        manage.rename(saves, "war", "War: round 2")
    assert cause in hexfront("report", "war", "-o", "war: 2.md", status=1).output
    assert saves.names() == ["war"]
    assert not saves.gone()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("D:war", "':' in a name"), ("con", "keeps for a device"), ("COM1 .old", "for a device")],
)
def test_on_windows_such_a_name_is_not_even_tried(name, cause, new, saves, monkeypatch):
    monkeypatch.setattr(system, "IS_WINDOWS", True)
    with pytest.raises(Malformed, match=cause):
        new(name=name)
    assert os.listdir(saves.folder) == []


@pytest.mark.parametrize("name", FORBIDDEN)
def test_where_it_is_allowed_only_the_save_itself_has_such_a_name(name, new, saves, monkeypatch):
    new("next", name=name)
    manage.delete(saves, name)
    assert saves.deleted() == [name]
    made = [path.name for path in saves.folder.rglob("*")]
    versions.recover(saves, name, None)
    assert Game(saves, name).history.orders() == ["next"]
    monkeypatch.setattr(system, "IS_WINDOWS", True)
    for each in made:
        file_names.require_allowed(saves.folder, each)


def test_versions_that_an_earlier_release_kept_under_such_a_name_are_found(new, saves):
    new("next; next", name="War: round 2")
    kept = [row.number for row in versions.listing(saves, "War: round 2")]
    saves.versions("War: round 2").folder.rename(saves.folder / "backups" / "War: round 2")
    assert [row.number for row in versions.listing(saves, "War: round 2")] == kept != []


@given(st.text("%3AC:?.ON é", min_size=1).filter(lambda name: not name.startswith(".")))
def test_a_portable_name_leads_back_to_its_game(name):
    assert file_names.original(file_names.portable(name)) == name


def test_the_finders_own_files_are_no_deleted_games(new, saves):
    new("next")
    (saves.folder / "backups" / ".DS_Store").touch()
    assert saves.gone() == []


def test_a_rename_may_change_only_the_case_on_a_disk_that_ignores_it(new, saves, monkeypatch):
    def rename(path, to, real=Path.rename):
        if path.name.lower() != to.name.lower():
            (found,) = (p for p in path.parent.iterdir() if p.name.lower() == path.name.lower())
            real(found, to)

    new()
    monkeypatch.setattr(Path, "rename", rename)
    manage.rename(saves, "war", "War")
    assert saves.names() == ["War"]
