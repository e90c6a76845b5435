"""Backups, damage, and whole games."""

import json
import shutil
from pathlib import Path

import pytest

from hexfront_engine.errors import Damaged, HexfrontError, Malformed, Missing, Refused
from hexfront_engine.games import manage, versions
from hexfront_engine.games.game import Game
from hexfront_engine.storage import saves_folder
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.saves_folder import Saves
from tests.helpers import BOUGHT, give, make_setup, refusal, shown, stock

DAMAGE = {
    "cut short": lambda raw: raw[: len(raw) // 2],
    "zero-filled": lambda raw: bytes(len(raw)),
    "empty": lambda raw: b"",
    "edited by hand": lambda raw: raw.replace(b"5", b"6", 1),
    "another JSON file": lambda raw: b'{"name": "left-pad", "meta": []}',
    "a list": lambda raw: b"[1, 2]",
    "a table removed": lambda raw: json.dumps({"meta": json.loads(raw)["meta"]}).encode(),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_save_is_named_left_alone_and_recovered(new, saves, hexfront, damage):
    new(name="other")
    game = new("move C1 C2; next")
    good, path = shown(game), saves.path("war")
    path.write_bytes(bad := damage(path.read_bytes()))
    assert "war.json is damaged" in refusal(game, "note hi")
    assert "damaged" in hexfront("show", "war", status=1).stderr
    listing = hexfront("list").stdout
    assert "damaged" in listing
    assert "round 1, Ann's turn" in listing
    assert "already" in hexfront("new", "war", "--players", "A,B", status=1).stderr
    assert path.read_bytes() == bad

    assert "round 1, Bo's turn" in hexfront("recover", "war").stdout
    assert [kept.read_bytes() for kept in saves.folder.glob("kept/*damaged*")] == [bad]
    game.catch_up()
    assert shown(game) == good
    game.give("note it goes on")


def test_an_edit_deep_in_the_history_is_noticed_at_once(new, saves):
    new("note first;" + "note more;" * 120)
    saves.path("war").write_bytes(saves.path("war").read_bytes().replace(b"first", b"FIRST"))
    with pytest.raises(Damaged):
        Game(saves, "war")


def test_reformatting_a_save_is_no_damage(new, saves):
    before, path = shown(new(BOUGHT)), saves.path("war")
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2, sort_keys=True))
    assert shown(Game(saves, "war")) == before


def test_recovery_passes_over_a_damaged_backup(new, saves):
    new("next; next; note last")
    folder = saves.versions("war")
    for path in (saves.path("war"), folder.spares()[0].path, folder.newest_first()[0].path):
        path.write_text("{")
    said = versions.recover(saves, "WAR")
    assert "round 1, Bo's turn" in said
    assert "anything later was lost" in said


def test_recovery_refuses_a_good_save_and_one_with_no_backup(new, saves):
    new()
    with pytest.raises(Refused, match="not damaged"):
        versions.recover(saves, "war")
    shutil.rmtree(saves.versions("war").folder)
    saves.path("war").write_text("{")
    with pytest.raises(Refused, match="no good backup"):
        versions.recover(saves, "war")
    assert saves.path("war").read_text() == "{"


@pytest.mark.parametrize("name", ["war", "collections"])
def test_a_newer_format_is_refused_and_left_alone(new, saves, hexfront, name):
    new()
    stock(saves, "Ann", "Foot 5 pts")
    saves.path(name).write_text(newer := '{"meta": {"1": {"format": 7}}, "wonders": {}}')
    for command in (
        ["do", "war", "next"] if name == "war" else ["collection", "share", "Bo", "Ann"],
        ["recover", name],
    ):
        assert (
            "format 7, and this Hexfront reads up to format 3"
            in hexfront(*command, status=1).stderr
        )
    assert saves.path(name).read_text() == newer


@pytest.mark.parametrize("damage", [*DAMAGE.values(), None])
def test_collections_get_the_same_care(new, saves, damage):
    stock(saves, "Ann", "Foot 5 pts")
    path = saves.path("collections")
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    with pytest.raises((Damaged, Missing), match="hexfront recover collections"):
        stock(saves, "Bo", "Tank 50 pts")
    assert shown(new(BOUGHT))["battle"]["attacker"]["spent"] == 44
    versions.recover(saves, "collections")
    assert [entry.name for entry in Collections(saves).of("ANN")] == ["Foot"]


def test_a_checkouts_backups_survive_git_clean(home, monkeypatch):
    monkeypatch.delenv("HEXFRONT_SAVES")
    monkeypatch.setattr(saves_folder, "checkout_saves", lambda: home / "checkout" / "saves")
    saves = Saves()
    manage.create(saves, "war", make_setup())
    shutil.rmtree(home / "checkout" / "saves")
    assert saves.vanished() == ["war"]
    versions.recover(saves, "war")
    assert shown(Game(saves, "war"))["active"] == "Ann"


@pytest.mark.parametrize("name", ["war", "WAR"])
def test_a_vanished_game_is_kept_but_never_mistaken_for_a_new_one_of_its_name(new, saves, name):
    vanished = shown(new("next; next"))
    saves.path("war").unlink()
    fresh = shown(new(name=name, players=3))
    saves.path(name).write_text("")
    versions.recover(saves, name)
    assert (shown(Game(saves, name)), saves.vanished()) == (fresh, [])
    (kept,) = (row for row in versions.listing(saves, name) if row.why == "vanished")
    assert kept.stood == "another game, of Ann, Bo: round 2, Ann's turn."
    assert shown(Game(saves, manage.branch_version(saves, name, kept.number))) == vanished


def test_renaming_a_game_takes_its_backups_along(new, saves):
    new("next; undo; move C1 C2")
    numbers = [row.number for row in versions.listing(saves, "war")]
    manage.rename(saves, "war", "War")
    manage.rename(saves, "war", "Peace")
    assert (saves.names(), saves.gone()) == (["Peace"], [])
    assert len(numbers) == 3
    assert [row.number for row in versions.listing(saves, "Peace")] == numbers


def test_renaming_leaves_a_deleted_namesake_behind(new, saves):
    game = new("next; undo; set A1 Ann 1", players=3)
    deleted, undone = shown(game), game.notice.number
    manage.delete(saves, "war")
    new("next; next")
    manage.rename(saves, "war", "peace")
    versions.recover(saves, "war")
    assert shown(Game(saves, "war")) == deleted
    assert "Bo's turn" in versions.recover(saves, "war", undone)


def test_renaming_a_player_reaches_the_whole_log_and_keeps_their_miniatures(new, saves):
    game = new(BOUGHT)
    stock(saves, "Ann", "Foot 5 pts")
    manage.rename_player(saves, "war", 0, "Zed Zee", same_person=True)
    game.give("buy z foot")
    assert game.history.orders()[0] == 'set C2 "Zed Zee" 6'
    with pytest.raises(Malformed, match="Two players"):
        manage.rename_player(saves, "war", 0, "bo")


def test_a_newcomer_in_a_seat_shares_nothing_with_the_player_who_left(new, saves):
    new()
    stock(saves, "Bo", "Foot 5 pts")
    assert manage.could_keep_collection(saves, "Bo", "Dave")
    manage.rename_player(saves, "war", 1, "Dave")
    stock(saves, "Dave", "Tank 50 pts")
    names = [[entry.name for entry in Collections(saves).of(who)] for who in ("Bo", "Dave")]
    assert names == [["Foot"], ["Tank"]]


def test_a_player_who_joined_can_be_renamed(new, saves):
    new("join Cy A1")
    manage.rename_player(saves, "war", 2, "Dave")
    assert Game(saves, "war").state.setup.names == ["Ann", "Bo", "Dave"]


def test_a_game_keeps_its_id_and_no_other_game_gets_it(new, saves):
    game = new("next")
    own = game.history.journal.id
    branch = manage.branch(saves, "branch", game.history, 1)
    manage.rename(saves, "war", "old")
    manage.delete(saves, "old")
    versions.recover(saves, "old")
    new()
    ids = [Game(saves, name).history.journal.id for name in ("old", branch, "war")]
    assert (ids[0], len(set(ids))) == (own, 3)


@pytest.mark.parametrize("looks_in_between", [True, False])
def test_a_newcomers_terminal_never_gets_another_newcomers_seat(new, saves, seat, looks_in_between):
    table, cy = new("join Cy A1"), seat(2)
    manage.rename_player(saves, "war", 2, "Cyril")
    give(table, "undo; redo")
    cy.give("note still here")
    give(table, "undo; undo")
    if looks_in_between:
        cy.catch_up()
    table.give("join Di A1")
    assert "another player now has this seat" in refusal(cy, "resign Di")
    assert "Di" not in cy.state.setup.names


def test_a_seat_changes_hands_by_a_rename_an_undone_join_or_a_recovery(new, saves):
    game = new("join Cy A1")

    def occupants():
        return [Game(saves, "war").history.journal.occupant(seat) for seat in range(3)]

    def changed_by(act):
        before = occupants()
        act()
        return [seat for seat in range(3) if occupants()[seat] != before[seat]]

    assert changed_by(lambda: give(game, "next; undo")) == []
    assert changed_by(lambda: give(game, "undo; join Cy A1")) == [2]
    assert changed_by(lambda: manage.rename_player(saves, "war", 1, "Dave")) == [1]
    newest = versions.listing(saves, "war")[0].number
    assert changed_by(lambda: versions.recover(saves, "war", newest)) == [0, 1, 2]


def test_a_sync_tools_copy_of_the_collections_is_a_version_and_no_game(new, saves, hexfront):
    new(name="my collections")
    stock(saves, "Ann", "Foot 5 pts")
    shutil.copy(saves.path("collections"), saves.path("collections (conflicted copy)"))
    stock(saves, "Ann", "Tank 50 pts")
    assert saves.names() == ["my collections"]
    assert "not a game" in hexfront("show", "collections (conflicted copy)", status=1).stderr
    assert "a sync tool's copy  1 entry for Ann" in hexfront("versions", "collections").stdout


def test_deleting_a_relative_link_removes_only_the_link(new, saves, home):
    before = shown(new("next"))
    saves.path("war").rename(home / "real.json")
    saves.path("war").symlink_to("../home/real.json")
    manage.delete(saves, "war")
    assert (saves.names(), saves.vanished(), saves.deleted()) == ([], [], ["war"])
    assert shown(Game(Saves(home), "real")) == before
    versions.recover(saves, "war")
    assert shown(Game(saves, "war")) == before


@pytest.mark.parametrize("harm", [lambda path: path.write_text("{"), Path.unlink])
def test_a_damaged_or_vanished_game_can_be_deleted_and_brought_back(new, saves, harm):
    before = shown(new("next; move C5 C4"))
    harm(saves.path("war"))
    manage.delete(saves, "war")
    assert (saves.names(), saves.vanished()) == ([], [])
    versions.recover(saves, "war")
    assert shown(Game(saves, "war")) == before


def test_a_deleted_game_comes_back_whole(new, saves):
    before = shown(new(BOUGHT))
    manage.delete(saves, "war")
    assert saves.names() == saves.vanished() == []
    (kept,) = versions.deleted_games(saves)
    versions.recover(saves, kept.name, kept.number)
    assert (shown(Game(saves, "war")), versions.deleted_games(saves)) == (before, [])


def test_an_open_terminal_never_plays_on_in_a_game_that_took_the_name(new, saves):
    game = new()
    manage.delete(saves, "war")
    new(players=3)
    assert "replaced by another game" in refusal(game, "next")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "needs a name") for name in ("", " ")),
        *((name, "dot or hold a slash") for name in ("../out", "a/b", "a\\b", ".hidden", "..")),
        ("Collections", "collections have that file"),
        ("WAR", "already a game called 'war'"),
        ("x" * 61, "at most 60 characters"),
        ("𝔸" * 50, "at most 180 bytes"),
        *((name, "control character") for name in ("a\0b", "a\nb")),
    ],
)
def test_illegal_game_names(new, saves, name, cause):
    new()
    with pytest.raises(HexfrontError, match=cause):
        manage.create(saves, name, make_setup())
    assert [
        path.name for path in saves.folder.parent.rglob("*.json") if "backups" not in path.parts
    ] == ["war.json"]


@pytest.mark.parametrize(
    "name", ["backups", "kept", "war.json", "-x", "李" * 60, 'Bob\'s "war" $(x) *']
)
def test_awkward_game_names_work(new, saves, name):
    new("next", name=name)
    manage.delete(saves, name)
    versions.recover(saves, name)
    assert shown(Game(saves, name))["active"] == "Bo"


@pytest.mark.parametrize("orders", ["undo; undo; undo", "undo; undo; undo; move C5 C4"])
def test_recovery_never_returns_to_turns_that_were_undone(new, saves, orders):
    position = shown(new("next; next; next; next;" + orders))
    saves.path("war").write_text("")
    versions.recover(saves, "war")
    assert shown(Game(saves, "war")) == position


def test_a_save_that_was_copied_in_is_backed_up_at_its_first_order(new, saves):
    new(), new(name="other", players=3)
    saves.path("other").replace(saves.path("war"))
    Game(saves, "war").give("note here")
    saves.path("war").write_text("")
    versions.recover(saves, "war")
    assert Game(saves, "war").history.orders() == ["note here"]


def test_a_linked_save_stays_linked(new, saves, home):
    new()
    saves.path("war").rename(home / "real.json")
    saves.path("war").symlink_to(home / "real.json")
    Game(saves, "war").give("note through the link")
    assert "through the link" in (home / "real.json").read_text()
