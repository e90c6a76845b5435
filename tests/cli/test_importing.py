import json
import subprocess
from pathlib import Path

import pytest

from hexfront_engine.games.game import Game
from tests.helpers import PURCHASE
from tools.terminal import HEXFRONT


@pytest.fixture
def owned(hexfront):
    def owned():
        entries = json.loads(hexfront("collection", "show", "Ann", "--json").stdout)
        return [(entry["name"], entry["points"], entry["copies"]) for entry in entries]

    return owned


def test_a_good_file_is_imported_beside_one_that_is_refused(home, monkeypatch, owned):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    (home / "good.txt").write_text("Foot 7 pts")
    (home / "bad.csv").write_text("name,points\nScout,many")
    command = [HEXFRONT, "collection", "import", "Ann", "good.txt", "bad.csv"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert run.returncode == 1
    assert "Read 1 entry: 1 new" in run.stdout
    assert "not 'many'" in run.stderr
    assert owned() == [("Foot", 7, 1)]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a device that is always full.")
def test_output_to_a_full_disk_names_the_cause_and_loses_nothing(home, monkeypatch, owned):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    (home / "a.txt").write_text("Foot 7 pts")
    command = [HEXFRONT, "collection", "import", "Ann", "a.txt"]
    with Path("/dev/full").open("w") as full:
        run = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, timeout=30)
    assert run.returncode != 0
    assert run.stderr.startswith("Cannot write the output: the disk is full")
    assert owned() == [("Foot", 7, 1)]


def test_a_dry_run_gives_the_same_account_and_changes_nothing(hexfront, home, saves, owned):
    (home / "a.csv").write_text("Unit,Pts,Have\nFoot,7,2\nTotal,14,2")
    dry = hexfront("collection", "import", "Ann", "a.csv", "--dry-run").stdout.splitlines()
    assert "Nothing is imported yet" in dry[-1]
    assert not saves.folder.exists()
    assert hexfront("collection", "import", "Ann", "a.csv").stdout.splitlines()[:-1] == dry[:-1]
    assert owned() == [("Foot", 7, 2)]
    (home / "a.csv").write_text("Unit,Pts,Have\nFoot,7,5")
    assert "Foot: copies 2 → 5" in hexfront("collection", "import", "Ann", "a.csv").stdout


def test_a_column_and_the_encoding_can_be_named(hexfront, home, owned):
    (home / "a.csv").write_bytes("Name,Cost,Weight\nZoë,150,55".encode("mac-roman"))
    command = "collection", "import", "Ann", "a.csv"
    assert "--column points=Cost" in hexfront(*command, status=1).stderr
    assert "FIELD=HEADING" in hexfront(*command, "--column", "Cost", status=2).stderr
    assert "no encoding called" in hexfront(*command, "--encoding", "elvish", status=2).stderr
    hexfront(*command, "--column", "points=Cost", "--encoding", "mac-roman")
    assert owned() == [("Zoë", 150, 1)]


def test_a_long_account_is_summed_up_unless_asked_for_in_full(hexfront, home):
    (home / "a.txt").write_text("".join(f"Foot {n}B 7 pts\n" for n in range(30)))
    command = "collection", "import", "Ann", "a.txt", "--dry-run"
    assert "and 18 more" in hexfront(*command).stdout
    assert "Foot 29B" in hexfront(*command, "--full").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_order_script_in_any_usual_encoding(hexfront, new, saves, encoding):
    new()
    hexfront("do", "war", "-", stdin="note Zoë’s go\r\nnote b\r\n".encode(encoding))
    assert Game(saves, "war").history.orders() == ["note Zoë’s go", "note b"]


def test_a_lone_western_name_in_a_script_is_not_taken_for_another_language(hexfront, new, saves):
    new()
    hexfront("do", "war", *PURCHASE.split(";"))
    hexfront("do", "war", "-", stdin="buy Ann 20 Michèle".encode("cp1252"))
    assert Game(saves, "war").history.orders()[-1] == "buy Ann 20 Michèle"


def test_an_order_scripts_encoding_can_be_named(hexfront, new, saves):
    new()
    hexfront("do", "war", "-", "--encoding", "cp437", stdin="note Zoë".encode("cp437"))
    assert Game(saves, "war").history.orders() == ["note Zoë"]


def test_a_script_may_have_comments_after_orders_that_take_no_text(hexfront, new, saves):
    new(players=("Ann", "Bo #2"))
    script = PURCHASE.replace("Bo", '"Bo #2"').replace(";", "  # why # not\n")
    hexfront("do", "war", "-", stdin=f"{script}buy Ann 7 Foot #1\nnote turn # 2")
    assert Game(saves, "war").history.orders()[-3:] == [
        "next",
        "buy Ann 7 Foot #1",
        "note turn # 2",
    ]


def test_a_script_is_answered_line_by_line(new):
    new()
    command = [HEXFRONT, "do", "war", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as script:
        for note in ("a", "Zoë"):
            script.stdin.write(f"note {note}\n".encode())
            script.stdin.flush()
            assert note in json.loads(script.stdout.readline())["says"][0]


def test_an_import_is_one_step_to_undo(hexfront, home, owned):
    (home / "a.txt").write_text("Foot 7 pts")
    (home / "b.txt").write_text("Bike 9 pts")
    hexfront("collection", "import", "Ann", "a.txt", "b.txt")
    hexfront("collection", "undo", "Ann")
    assert owned() == []
    hexfront("collection", "redo", "Ann")
    assert len(owned()) == 2
