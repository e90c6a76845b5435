"""Whatever is displaced is kept, listed, and can be brought back."""

import json
import shutil

import pytest

from hexfront_engine.errors import Damaged, Missing, Refused, Stale
from hexfront_engine.games import manage, versions
from hexfront_engine.games.game import Game
from hexfront_engine.seats.viewer import TABLE, Viewer
from hexfront_engine.storage import version_folder
from hexfront_engine.storage.saves_folder import Saves
from tests.clock import MINUTE, SECOND
from tests.helpers import PURCHASE, RESOLVE, give, refusal, shown

BATTLE_UNDONE = "undo;" * 9


def kept(saves, why):
    return [row for row in versions.listing(saves, "war") if row.why == why]


def orders_of(saves, number):
    versions.recover(saves, "war", number)
    return Game(saves, "war").history.orders()


def test_a_note_never_ends_redo(new, seat):
    game = new(RESOLVE)
    fought = shown(game)
    give(game, BATTLE_UNDONE)
    seat(1).give("note from a bystander")
    give(game, "note and the table; undo; redo;" + "redo;" * 9)
    assert shown(game) == fought
    assert refusal(game, "redo") == "There is nothing to redo."
    notes = [game.history.journal.entry(number) for number in game.history.journal.notes()]
    assert [note.says[0].text for note in notes] == [
        "Note: and the table",
        "Note: from a bystander",
    ]


def test_a_note_before_pages_of_undone_play_keeps_every_position(new):
    game = new("".join(f"set A1 Ann {n}; note {n};" for n in range(1, 61)))
    game.go_back(game.history, 3)
    give(game, "note early;" + "redo;" * 117)
    history = game.history
    tokens = [history.at(number).position.tokens["A1"] for number in range(6, 122, 2)]
    assert tokens == list(range(3, 61))
    assert list(history.journal.notes()) == [
        p.number for p in history.backwards() if p.entry.is_note
    ]


def test_a_battle_that_is_played_over_is_kept_and_every_terminal_is_told(new, saves, hexfront):
    game = new(RESOLVE)
    fought, other = shown(game), Game(saves, "war", Viewer(1))
    give(game, "undo;" * 12)
    said = hexfront("do", "war", "move C1 B1").stderr
    (version,) = kept(saves, "undone")
    assert f"To bring it back: hexfront recover war {version.number}" in said
    assert version.stood == "round 1, Ann's battle at C3, in resolve."
    other.catch_up()
    assert "the table can bring it back" in other.notice.told_to(other.viewer)

    played_on = shown(Game(saves, "war"))
    assert "What it replaced is kept" in hexfront("recover", "war", version.number).stdout
    game.catch_up()
    assert (shown(game), game.notice.why) == (fought, "replaced")
    versions.recover(saves, "war", game.notice.number)
    assert shown(Game(saves, "war")) == played_on


def test_undone_play_is_kept_as_its_own_entries_and_only_once(new, saves):
    game = new("note a long game;" * 200)
    give(game, "move C1 C2; undo; move C1 B1; undo;" * 5)
    files = [version for version in saves.versions("war").newest_first() if version.why == "undone"]
    assert len(files) == 2
    assert max(version.path.stat().st_size for version in files) < 1_000


def test_an_undone_note_is_listed_even_when_the_play_after_it_is_in_force(new, saves):
    new("next; undo; note a; undo; next")
    versions.recover(saves, "war", kept(saves, "backup")[0].number)
    assert orders_of(saves, kept(saves, "undone")[0].number) == ["note a", "next"]


def test_giving_the_undone_order_again_keeps_nothing(new, saves):
    game = new("move C1 C2; undo; move C1 C2")
    assert (kept(saves, "undone"), game.notice) == ([], None)


def test_play_comes_back_even_when_what_led_to_it_was_played_over_too(new, saves):
    game = new("set A1 Ann 1; set A2 Ann 2; undo; set A2 Ann 3")
    first = game.notice.number
    give(game, "undo; undo; set A1 Bo 9")
    give(game, "undo; set A1 Ann 1; set A2 Ann 4; undo; set A2 Ann 3")
    second = game.notice.number
    give(game, "undo; undo; next")
    assert orders_of(saves, first) == ["set A1 Ann 1", "set A2 Ann 2"]
    assert orders_of(saves, second) == ["set A1 Ann 1", "set A2 Ann 4"]


def test_swapping_two_versions_keeps_each_once_under_its_number(new, saves):
    game = new("move C1 C2; next")
    versions.recover(saves, "war", 1)
    game.catch_up()
    later = game.notice.number
    for _ in range(3):
        assert orders_of(saves, later) == ["move C1 C2", "next"]
        assert orders_of(saves, 1) == []
    assert [row.number for row in versions.listing(saves, "war")] == [later]


@pytest.mark.parametrize("terminal_open", [True, False])
def test_an_older_copy_over_the_save_loses_nothing(new, saves, hexfront, terminal_open):
    game = new("move C1 C2")
    older = saves.path("war").read_bytes()
    give(game, "next; move C5 C4")
    saves.path("war").write_bytes(older)
    if terminal_open:
        shutil.rmtree(saves.versions("war").folder)  # It needs no spare copy.
        game.catch_up()
        said = game.notice.told_to(TABLE)
    else:
        hexfront("list")
        said = hexfront("show", "war").stderr
    (version,) = kept(saves, "overwritten")
    assert "war.json was overwritten" in said
    assert f"hexfront recover war {version.number}" in said
    assert saves.path("war").read_bytes() == older
    Game(saves, "war").give("note on the older one")
    assert Game(saves, "war").notice is None
    assert orders_of(saves, version.number) == ["move C1 C2", "next", "move C5 C4"]


@pytest.mark.parametrize("missed", [1, 80])
def test_a_terminal_that_was_behind_names_the_version_with_all_the_play(new, saves, missed):
    game = new()
    older = saves.path("war").read_bytes()
    game.give("move C1 C2")
    give(Game(saves, "war"), "note missed;" * missed)
    saves.path("war").write_bytes(older)
    game.catch_up()
    assert orders_of(saves, game.notice.number) == ["move C1 C2", *["note missed"] * missed]


@pytest.mark.parametrize("diverges", [True, False])
def test_a_copy_from_far_ahead_displaces_only_what_it_lacks(new, saves, home, diverges):
    here, laptop = new("move C1 C2"), Saves(home)
    shutil.copy(saves.path("war"), laptop.path("war"))
    give(Game(laptop, "war"), "note elsewhere;" * 80)
    if diverges:
        here.give("note here")
    shutil.copy(laptop.path("war"), saves.path("war"))
    assert (Game(saves, "war").notice is not None) == diverges
    assert len(kept(saves, "overwritten")) == diverges


def test_a_newer_copy_from_another_machine_names_no_version_that_is_kept_there(new, saves, home):
    here, laptop = new("move C1 C2"), Saves(home)
    shutil.copy(saves.path("war"), laptop.path("war"))
    give(Game(laptop, "war"), "next; undo; set A1 Bo 1")
    shutil.copy(laptop.path("war"), saves.path("war"))
    here.catch_up()
    assert (here.history.orders(), here.notice) == (["move C1 C2", "set A1 Bo 1"], None)


def test_a_terminal_that_slept_through_honest_play_raises_no_alarm(new, saves):
    asleep = new("move C1 C2")
    give(Game(saves, "war"), "undo; move C1 B1;" + "note more;" * 80)
    asleep.catch_up()
    assert (asleep.notice.why, kept(saves, "overwritten")) == ("undone", [])


def test_another_game_copied_over_the_save_loses_nothing(new, saves):
    game = new("move C1 C2")
    new(name="other", players=3)
    shutil.copy(saves.path("other"), saves.path("war"))
    with pytest.raises(Missing, match="kept among its versions"):
        game.catch_up()
    assert orders_of(saves, kept(saves, "overwritten")[0].number) == ["move C1 C2"]


def test_a_save_deleted_under_a_terminal_comes_back_whole(new, saves):
    game = new("next; move C5 C4; note last")
    saves.path("war").unlink()
    versions.recover(saves, "war")
    assert game.give("note on").warnings == []
    assert game.history.orders() == ["next", "move C5 C4", "note last", "note on"]


@pytest.mark.parametrize("fate", ["has vanished", "was deleted"])
def test_a_terminal_whose_save_is_gone_says_how_to_get_it_back(new, saves, fate):
    game = new("next", name="-my war")
    if fate == "was deleted":
        manage.delete(saves, "-my war")
    else:
        saves.path("-my war").unlink()
    with pytest.raises(Missing, match=f"{fate}. To bring it back: hexfront recover -- '-my war'"):
        game.give("note on")


def test_a_terminal_whose_whole_folder_is_removed_puts_its_game_back_on_the_disk(new, saves):
    game = new("next; note the only copy")
    shutil.rmtree(saves.folder)
    with pytest.raises(Missing, match="hexfront recover war"):
        game.catch_up()
    versions.recover(saves, "war")
    game.give("note on")
    assert game.history.orders() == ["next", "note the only copy", "note on"]


def test_a_terminal_whose_game_is_renamed_leaves_nothing_under_the_old_name(new, saves):
    game = new("next")
    manage.rename(saves, "war", "peace")
    with pytest.raises(Missing, match="renamed"):
        game.catch_up()
    assert saves.gone() == []


def test_zeroing_the_end_of_a_save_loses_no_more_than_the_latest_order(new, saves, hexfront):
    fought = shown(new(RESOLVE))
    with saves.path("war").open("r+b") as file:
        file.seek(-500, 2)
        file.write(bytes(500))
    assert "before damage or loss" in hexfront("versions", "war").stdout
    assert "At most the latest order was lost" in hexfront("recover", "war").stdout
    assert shown(Game(saves, "war")) == fought


def test_a_terminal_that_holds_the_only_good_copy_puts_it_on_the_disk(new, saves):
    new("next")
    shutil.rmtree(saves.versions("war").folder)
    game = Game(saves, "war")
    saves.path("war").write_text("")
    with pytest.raises(Damaged):
        game.catch_up()
    versions.recover(saves, "war")
    assert Game(saves, "war").history.orders() == ["next"]


def test_a_rotten_version_is_refused_and_is_no_excuse_for_not_keeping_its_twin(new, saves):
    new("next")
    saves.versions("war").newest_first()[0].path.write_text("{")
    with pytest.raises(Refused, match="Version 1 cannot be read"):
        versions.recover(saves, "war", 1)
    with pytest.raises(Refused, match="has no version 7"):
        versions.recover(saves, "war", 7)
    Game(saves, "war").give("undo")
    manage.delete(saves, "war")
    versions.recover(saves, "war")
    saves.versions("war").newest_first()[0].path.write_text("{")
    manage.delete(saves, "war")
    assert "round 1, Ann's turn" in versions.recover(saves, "war")


def test_going_back_is_the_tables_and_can_be_redone_or_brought_back(new, saves, seat):
    game = new("move C1 C2; next; move C5 C4; next")
    history, latest = game.history, shown(game)
    with pytest.raises(Refused, match="Only the table"):
        seat(0).go_back(history, 1)
    with pytest.raises(Refused, match="at that point already"):
        game.go_back(history, 4)
    assert "Went back to round 1, Ann's turn. Ann moved" in game.go_back(history, 1).says[0]
    number = game.notice.number
    game.give("redo")
    assert game.history.orders() == ["move C1 C2", "next"]
    give(game, "move C5 B4")
    with pytest.raises(Stale, match="undone meanwhile"):
        game.go_back(history, 3)
    versions.recover(saves, "war", number)
    assert shown(Game(saves, "war")) == latest


def test_the_list_and_the_notices_give_away_no_hidden_force(new, saves, seat, hexfront):
    game = new(PURCHASE + "as Ann buy Ann 57 Zephyr; as Ann next; as Bo buy Bo 38 Quokka")
    bo = seat(1)
    give(game, "as Bo next; undo; undo; undo; undo; as Ann buy Ann 56 Zephyr")
    saves.path("war").write_text("")
    said = "".join(
        hexfront(*command).output
        for command in (["versions", "war"], ["recover", "war"], ["versions", "war", "--json"])
    )
    assert "battle at C3" in said
    assert not {"Zephyr", "Quokka", "bought"} & set(said.split())
    assert game.notice.told_to(TABLE)
    assert game.notice.told_to(bo.viewer) is None


def test_versions_as_json_are_newest_first(new, hexfront):
    new("next; next; undo; move C5 C4")
    rows = json.loads(hexfront("versions", "war", "--json").stdout)
    assert [(row["number"], row["why"]) for row in rows][:2] == [(4, "undone"), (3, "backup")]


def test_backups_thin_out_by_age_and_no_burst_pushes_out_older_ones(clock, new, saves):
    game = new("next; undo; move C1 C2")

    def backups():
        return {row.number for row in kept(saves, "backup")}

    for _ in range(100):
        clock.wait(10 * MINUTE)
        game.give("next")
    evening = backups()
    assert 1 in evening
    assert 15 < len(evening) < 35
    clock.wait(SECOND)
    for _ in range(30):
        Game(saves, "war").give("next")
    assert len(evening - backups()) <= 2  # The newest had been spared whatever their age.
    assert len(backups() - evening) == version_folder.NEWEST + 1
    assert len(kept(saves, "undone")) == 1


def played_on_elsewhere(saves, tmp_path, orders):
    elsewhere = Saves(tmp_path / "stick")
    elsewhere.make()
    shutil.copy(saves.path("war"), elsewhere.path("war"))
    give(Game(elsewhere, "war"), orders)
    shutil.copy(elsewhere.path("war"), saves.path("war"))


def test_a_copy_that_undid_more_elsewhere_leaves_every_order_recoverable(new, saves, tmp_path):
    new("move C1 C2 1; move C1 B1 1; move C1 D1 1; undo; move C1 D1 2")
    played_on_elsewhere(saves, tmp_path, "undo; undo; move C1 B1 3")
    assert Game(saves, "war").notice.why == "overwritten"
    recovered = [orders_of(saves, row.number)[1:] for row in versions.listing(saves, "war")]
    assert ["move C1 B1 1", "move C1 D1 1"] in recovered
    assert ["move C1 B1 1", "move C1 D1 2"] in recovered


def test_a_copy_that_only_played_on_displaces_nothing(new, saves, tmp_path):
    new("move C1 C2 1; undo; move C1 C2 2")
    played_on_elsewhere(saves, tmp_path, "next; undo; next; note home again")
    assert Game(saves, "war").notice is None


def test_undone_play_with_nothing_to_follow_on_from_is_not_listed(new, saves, tmp_path):
    new("move C1 C2 1; move C1 B1 1; move C1 D1 1; undo; move C1 D1 2")
    played_on_elsewhere(saves, tmp_path, "undo; undo; move C1 B1 3")
    shutil.rmtree(saves.versions("war").folder / "latest")
    assert kept(saves, "undone") == []
