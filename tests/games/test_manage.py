"""Backups, damage, and whole games."""

import json

import pytest

from hexfront_engine.errors import Damaged, HexfrontError, Malformed, Missing, Refused
from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.storage import backups, kept_versions, saves_folder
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
    new("next; next")
    for path in (saves.path("war"), saves.backups("war").newest_first()[0]):
        path.write_text("{")
    assert "round 1, Bo's turn" in manage.recover(saves, "WAR")


def test_recovery_refuses_a_good_save_and_one_with_no_backup(new, saves):
    new()
    with pytest.raises(Refused, match="not damaged"):
        manage.recover(saves, "war")
    saves.backups("war").clear()
    saves.path("war").write_text("{")
    with pytest.raises(Refused, match="no good backup"):
        manage.recover(saves, "war")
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
            "format 7, and this Hexfront reads up to format 1"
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
    manage.recover(saves, "collections")
    assert [entry.name for entry in Collections(saves).of("ANN")] == ["Foot"]


def test_backups_stay_bounded_and_reach_back_several_rounds(new, saves):
    new("next;" * 6 * 20, players=6)
    rounds = [int(path.stem.split("-")[-1]) for path in saves.backups("war").newest_first()]
    assert len(rounds) <= backups.NEWEST + backups.ROUNDS
    assert set(rounds) == set(range(14, 22))


def test_playing_on_after_undoing_a_turn_keeps_the_abandoned_game(new, saves):
    game = new("move C1 C2; next; undo; note not a whole turn")
    assert kept_versions.kept_games(saves) == []
    give(game, "next; move C5 C4; next")
    abandoned = shown(game)
    give(game, "undo; undo; note another way")
    (kept,) = kept_versions.kept_games(saves)
    assert shown(Game(saves, manage.bring_back(saves, kept))) == abandoned
    assert sorted(saves.names()) == ["war", "war 2"]


def test_a_checkouts_backups_survive_git_clean(home, monkeypatch):
    monkeypatch.delenv("HEXFRONT_SAVES")
    monkeypatch.setattr(saves_folder, "checkout_saves", lambda: home / "checkout" / "saves")
    saves = Saves()
    manage.create(saves, "war", make_setup())
    assert [path.name for path in (home / "checkout" / "saves").iterdir()] == ["war.json"]
    saves.path("war").unlink()
    saves.folder.rmdir()
    assert saves.vanished() == ["war"]
    manage.recover(saves, "war")
    assert shown(Game(saves, "war"))["active"] == "Ann"


def test_a_new_game_does_not_inherit_a_vanished_ones_backups(new, saves):
    new("next; next")
    saves.path("war").unlink()
    new(players=3)
    assert len(saves.backups("war").newest_first()) == 1
    assert [kept.why for kept in kept_versions.kept_games(saves)] == ["vanished"]


def test_renaming_a_game_takes_its_backups_along(new, saves):
    new("next")
    manage.rename(saves, "war", "War")
    manage.rename(saves, "war", "Peace")
    assert (saves.names(), saves.vanished(), len(saves.backups("Peace").newest_first())) == (
        ["Peace"],
        [],
        2,
    )


def test_renaming_a_player_reaches_the_whole_log_and_keeps_their_miniatures(new, saves):
    game = new(BOUGHT)
    stock(saves, "Ann", "Foot 5 pts")
    manage.rename_player(saves, "war", 0, "Zed Zee")
    game.give("buy z foot")
    assert game.history.orders()[0] == 'set C2 "Zed Zee" 6'
    with pytest.raises(Malformed, match="Two players"):
        manage.rename_player(saves, "war", 0, "bo")


def test_a_deleted_game_comes_back_whole(new, saves):
    before = shown(new(BOUGHT))
    manage.delete(saves, "war")
    assert saves.names() == saves.vanished() == []
    assert manage.bring_back(saves, *kept_versions.kept_games(saves)) == "war"
    assert (shown(Game(saves, "war")), kept_versions.kept_games(saves)) == (before, [])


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
    assert manage.bring_back(saves, *kept_versions.kept_games(saves)) == name
    assert shown(Game(saves, name))["active"] == "Bo"


@pytest.mark.parametrize("orders", ["undo; undo; undo", "undo; undo; undo; move C5 C4"])
def test_recovery_never_returns_to_turns_that_were_undone(new, saves, orders):
    position = shown(new("next; next; next; next;" + orders))
    saves.path("war").write_text("")
    manage.recover(saves, "war")
    assert shown(Game(saves, "war")) == position


def test_a_save_that_was_copied_in_is_backed_up_at_its_first_order(new, saves):
    new(), new(name="other", players=3)
    saves.path("other").replace(saves.path("war"))
    Game(saves, "war").give("note here")
    saves.path("war").write_text("")
    manage.recover(saves, "war")
    assert Game(saves, "war").history.orders() == ["note here"]


def test_an_undone_winning_turn_is_kept_too(new, saves):
    new("set C4 Ann 1; move C4 C5; next; undo; undo; note oops")
    assert "won by Ann" in manage.kept_at(*kept_versions.kept_games(saves))


def test_a_linked_save_stays_linked(new, saves, home):
    new()
    saves.path("war").rename(home / "real.json")
    saves.path("war").symlink_to(home / "real.json")
    Game(saves, "war").give("note through the link")
    assert "through the link" in (home / "real.json").read_text()
