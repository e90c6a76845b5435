"""Saves of every format must open, whole, in every release. Never rewrite these fixtures."""

import json
import shutil

import pytest

from hexfront_engine.games import manage, versions
from hexfront_engine.games.game import Game
from hexfront_engine.rules.fight import battles, outcomes
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.meta import FORMAT
from hexfront_engine.views.summaries.position_json import position_json
from hexfront_web.keys import keys_of
from tests.helpers import FIXTURES, PURCHASE, RESOLVE, give, make_setup, shown, stock, why_not

OLD = FIXTURES / "format-1"
LONG = "next;" * 52 + "note Zoë & 李;"
GAMES = {
    "mid-move": (f"{LONG} move C1 C2 3; set B1 Bo 2; move C1 B1 1", "next"),
    "mid-battle": (
        f"{PURCHASE} as Ann buy Ann scout; buy Bo 19; as Bo next; as Ann result Ann 23",
        "accept",
    ),
    "mid-overrun": (
        f"{PURCHASE} overrun Bo; bid 100; pass; field Atlas; next; next; next; "
        "shrine 1206; destroy Ann 2",
        "next",
    ),
    "finished": (f"{RESOLVE} next; resign Bo", "note well played"),
    "undone": (f"{RESOLVE} next; undo; undo; undo", "redo"),
    "overrun-alone": ("bid 200; bid 180", "pass"),
}
GAMES_2 = GAMES | {
    "club-night": (
        f"{PURCHASE} buy Ann 5; buy Ann 6; drop Ann 1; roll Ann 4; next; rule rounds 9; "
        "join Cy A1; computer Cy guard; next; undo; move C5 C4 1; undo; note kept for redo",
        "redo",
    ),
}

GAMES_3 = GAMES_2 | {
    "together": (
        "set C2 Ann 9; set C3 Bo 8; set A1 Ann 9; set A2 Bo 1; move C2 C3; as Ann move A1 A2; "
        "march; tables; as Ann buy Ann 23 Scout; close; battle C3; as Bo buy Bo 19; as Bo next",
        "roll rest",
    ),
    "event": (
        "pair Ann Bo; pair Cy Di; next; result Ann; result Di; next; join Ed; amend 1 Bo; "
        "pair Bo Di; pair Ann Ed; pair Cy none; next; overrun Bo; at Bo bid 200; at Bo undo",
        "result Ed",
    ),
}
KINDS = {
    "overrun-alone": {"overrun": True},
    "together": {"together": True},
    "event": {"players": 4, "event": True},
}
FIGURES = """id,name,points,tons,copies,faction,type,rank,unique,infiltrate
X1,Scout,23,,2,Reds,vehicle,elite,no,yes
,Home-made,,60,1,,,,,"""


def write_as_today(saves):
    """This made the fixtures of format 3. Returns the positions."""
    stock(saves, "Ann", FIGURES)
    Collections(saves).share("Bo", "Ann")
    positions = {}
    for name, (orders, _) in GAMES_3.items():
        manage.create(saves, name, make_setup(**KINDS.get(name, {})))
        give(Game(saves, name), orders)
        positions[name] = shown(Game(saves, name, Viewer(reveal=True)))
    return positions


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def holds(value, recorded):
    """Later releases may add keys."""
    if isinstance(recorded, dict):
        return all(holds(value[key], recorded[key]) for key in recorded)
    if isinstance(recorded, list):
        return len(value) == len(recorded) and all(map(holds, value, recorded))
    return value == recorded


@pytest.mark.parametrize(
    ("format", "name"),
    [
        *((1, name) for name in GAMES),
        *((2, name) for name in GAMES_2),
        *((3, name) for name in GAMES_3),
    ],
)
def test_an_old_save_opens_undoes_to_the_start_and_plays_on(saves, format, name):
    fixtures = FIXTURES / f"format-{format}"
    shutil.copytree(fixtures / "saves", saves.folder)
    game = Game(saves, name, Viewer(reveal=True))
    recorded = json.loads((fixtures / "positions.json").read_text())[name]
    assert holds(shown(game), recorded)
    orders = len(game.history.points) - 1
    give(game, "undo;" * orders)
    assert why_not(game, "undo") == "There is nothing to undo."
    assert shown(game).get("round", 1) == 1
    give(game, "redo;" * orders)
    assert holds(shown(game), recorded)
    game.give(GAMES_3[name][1])
    assert len(Game(saves, name, Viewer(reveal=True)).history.points) == orders + 2


@pytest.mark.parametrize("format", [1, 2, 3])
def test_old_collections_open(saves, format):
    shutil.copytree(FIXTURES / f"format-{format}" / "saves", saves.folder)
    scout, mech = Collections(saves).of("bo")
    assert (scout.id, scout.points, scout.copies, scout.infiltrate, mech.tons) == (
        "X1",
        23,
        2,
        True,
        60,
    )


def test_format_2_versions_come_back(saves):
    shutil.copytree(FIXTURES / "format-2" / "saves", saves.folder)
    (undone,) = versions.listing(saves, "club-night")
    versions.recover(saves, "club-night", undone.number)
    assert Game(saves, "club-night").history.orders()[-2:] == ["computer Cy guard", "next"]
    assert Collections(saves).undo("Ann") == "Undone: removed Home-made and Scout."


def test_the_latest_fixtures_are_laid_out_as_the_program_writes_today(saves):
    """If this fails, the format needs a new number and a migration. New fields do not fail it."""
    write_as_today(saves)
    for path in (FIXTURES / "format-3" / "saves").glob("*.json"):
        recorded, today = (json.loads(p.read_text()) for p in (path, saves.path(path.stem)))
        assert recorded.keys() <= today.keys()
        assert recorded["meta"]["1"].keys() <= today["meta"]["1"].keys()
        assert today["meta"]["1"]["format"] == FORMAT
        for table in recorded.keys() & {"setup", "notes"}:
            assert holds(today[table], recorded[table])
        for id, collection in recorded.get("collections", {}).items():
            assert collection.keys() <= today["collections"][id].keys()
            entries = (doc.get("miniatures", []) for doc in (today["collections"][id], collection))
            assert holds(*([*map(json.loads, texts)] for texts in entries))
        for id, page in recorded.get("pages", {}).items():
            entries = zip(page["entries"], today["pages"][id]["entries"], strict=True)
            assert all(json.loads(old).keys() <= json.loads(new).keys() for old, new in entries)


def test_reading_format_1_writes_nothing(saves, hexfront):
    shutil.copytree(OLD / "saves", saves.folder)
    before = files_in(saves.folder)
    hexfront("list")
    hexfront("collection", "show", "Ann")
    for command in ("show", "log", "versions"):
        hexfront(command, "mid-move")
    assert files_in(saves.folder) == before


@pytest.mark.parametrize("name", ["mid-move", "collections"])
def test_the_first_write_migrates_and_keeps_the_original(saves, name):
    shutil.copytree(OLD / "saves", saves.folder)
    original, watcher = saves.path(name).read_bytes(), Game(saves, "mid-move")
    Game(saves, "mid-move").give("note new")
    stock(saves, "Ann", "Foot 5 pts")
    assert json.loads(saves.path(name).read_text())["meta"]["1"]["format"] == FORMAT
    (kept,) = saves.versions(name).newest_first()
    assert (kept.why, kept.path.read_bytes()) == ("upgraded", original)
    watcher.catch_up()
    assert (watcher.notice, list(watcher.history.journal.notes())) == (None, [57, 53])
    assert "Recovered" in versions.recover(saves, name, kept.number)


def test_format_1_backups_and_kept_games_come_back(saves):
    for folder in ("backups/war", "kept"):
        (saves.folder / folder).mkdir(parents=True)
    for name, place in {
        "mid-move": "backups/war/000007-round-27.json",
        "finished": "kept/war.20200102-030405-000006.abandoned.json",
        "mid-overrun": "kept/old.20200102-030405-000006.deleted.json",
    }.items():
        shutil.copy(OLD / "saves" / f"{name}.json", saves.folder / place)
    before, recorded = files_in(saves.folder), json.loads((OLD / "positions.json").read_text())
    assert (saves.vanished(), versions.deleted_names(saves)) == (["war"], ["old"])
    assert [row.number for row in versions.listing(saves, "war")] == [7, 8]
    for name, number, was in (
        ("war", None, "mid-move"),
        ("war", 8, "finished"),
        ("old", None, "mid-overrun"),
    ):
        versions.recover(saves, name, number)
        assert holds(shown(Game(saves, name)), recorded[was])
    assert versions.deleted_games(saves) == []
    assert before.items() <= files_in(saves.folder).items()


def test_inviting_gives_a_format_1_game_an_id_that_its_twin_lacks(saves):
    shutil.copytree(OLD / "saves", saves.folder)
    shutil.copy(saves.path("undone"), saves.path("twin"))
    ids = [manage.identify(saves, name) for name in ("undone", "twin", "undone")]
    assert ids[0] == ids[2]
    assert ids[0] != ids[1]


def test_a_copy_from_before_the_upgrade_is_still_the_same_game(saves):
    old = OLD / "saves" / "mid-move.json"
    saves.make()
    shutil.copy(old, saves.path("war"))
    game = Game(saves, "war")
    game.give("note first")
    id = game.history.journal.id
    shutil.copy(old, saves.path("war"))
    Game(saves, "war").give("note second")
    game.give("note third")
    assert game.history.journal.id == id
    assert not any(row.is_another_game for row in versions.listing(saves, "war"))


def test_a_format_1_branch_that_takes_a_games_name_does_not_get_its_id(saves):
    saves.make()
    for name in ("war", "branch"):
        shutil.copy(OLD / "saves" / "mid-move.json", saves.path(name))
    invited_to = manage.identify(saves, "war")
    manage.rename(saves, "war", "old war")
    manage.rename(saves, "branch", "war")
    assert manage.identify(saves, "war") != invited_to


def test_games_that_an_earlier_release_set_aside_follow_a_rename_unless_they_are_others(saves):
    (saves.folder / "kept").mkdir(parents=True)
    for fixture, place in {
        "mid-move": "war.json",
        "mid-battle": "kept/war.20260101-120000-000000.abandoned.json",
    }.items():
        shutil.copy(OLD / "saves" / f"{fixture}.json", saves.folder / place)
    shutil.copy(saves.path("war"), saves.folder / "kept/war.20260102-120000-000000.abandoned.json")
    manage.rename(saves, "war", "peace")
    assert sorted(path.name[:14] for path in (saves.folder / "kept").iterdir()) == [
        "peace.20260102",
        "war.20260101-1",
    ]


def test_a_save_opens_and_undoes_alike_when_the_rules_change_under_it(new, saves, monkeypatch):
    game = new(RESOLVE + "next; move C5 C4; next")
    positions = [game.history.at(point.number).position for point in game.history.points]
    monkeypatch.setattr(battles, "POINTS_PER_COMMAND", 1)
    monkeypatch.setattr(outcomes, "tokens_given_up", lambda *_, **__: 0)
    monkeypatch.setattr(GameState, "income", lambda *_: 99)
    game = Game(saves, "war")
    while len(positions) > 1:
        assert game.state.position == positions.pop()
        game.give("undo")
    assert game.state.position == positions[0]


@pytest.mark.parametrize("format", [1, 2])
@pytest.mark.parametrize("name", GAMES)
def test_every_point_of_an_old_save_is_as_the_same_orders_make_it_today(saves, format, name):
    shutil.copytree(FIXTURES / f"format-{format}" / "saves", saves.folder)
    old = Game(saves, name, Viewer(reveal=True)).history
    today = Game(saves, manage.create(saves, "today", old.setup.as_made), Viewer(reveal=True))
    for number, entry in old.points[1:]:
        for line in entry.orders:
            today.give(old.now.as_typed(line))
        assert position_json(old.at(number)) == position_json(today.state)


def test_a_phone_keeps_its_seat_through_the_upgrade(saves):
    shutil.copytree(FIXTURES / "format-2" / "saves", saves.folder)
    shutil.copytree(FIXTURES / "format-2" / "phones", saves.spare / "phones")
    game, key = Game(saves, "club-night"), (FIXTURES / "format-2" / "key.txt").read_text()
    game.give("note upgraded")
    assert keys_of(game).for_key(key).holder == 1
