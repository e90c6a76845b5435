import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from hexfront_engine.games.game import Game
from hexfront_engine.rules.orders.grammar import FORMS
from tests.helpers import BOUGHT, FIXTURES, PLAY, PURCHASE, shown
from tools.key_reference import key_reference
from tools.terminal import HEXFRONT

PROJECT = Path(__file__).parents[2]


def test_the_readme_runs_as_written(hexfront, saves):
    session = re.search(r"```console\n(.*?)```", (PROJECT / "README.md").read_text(), re.DOTALL)[1]
    for step in session.split("$ hexfront ")[1:]:
        command, _, printed = step.partition("\n")
        output = hexfront(*shlex.split(command)).stdout
        assert output.replace(str(saves.folder), "~/.local/share/hexfront/saves") == printed


def test_the_manual_has_every_key_and_order():
    assert (PROJECT / "docs/keys.md").read_text() == key_reference(), "Run 'make docs'."
    manual = (PROJECT / "docs/reference/commands.md").read_text()
    assert [verb for verb in FORMS if not re.search(f"`{verb}[ `]", manual)] == []


def test_every_link_of_the_manual_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]

    broken = []
    for page in [*PROJECT.glob("*.md"), *PROJECT.glob("docs/**/*.md")]:
        for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_help_and_version(hexfront):
    assert "invite" in hexfront("--help").stdout
    assert re.fullmatch(r"hexfront \d\S+\n", hexfront("--version").stdout)


def test_do_stops_at_the_first_refusal_unless_told_to_go_on(new, saves, hexfront):
    new()
    stopped = hexfront("do", "war", "note a", "move C1 C5", "note b", status=1)
    assert stopped.stderr == "A token moves one hex: from C1, to B1, C2 or D1.\n"
    lines = (
        "\ufeff# a comment\r\n\r\nnote c\r\nnonsense\r\n".encode()
        + b"note \xff\n"
        + b"x" * 200_000
        + b" undo\nnote d"
    )
    options = ("--keep-going", "--json", "--encoding", "utf-8")
    replies = hexfront("do", "war", "-", *options, stdin=lines, status=1).stdout
    assert [json.loads(reply)["ok"] for reply in replies.splitlines()] == [
        True,
        False,
        False,
        False,
        True,
    ]
    assert Game(saves, "war").history.orders() == ["note a", "note c", "note d"]


@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        ("show nothing", 1, "no game called 'nothing'"),
        ("show war --as Zed", 1, "Nobody here is called"),
        ("show war --as Ann --watch", 2, "only one of"),
        ("play war --invited", 2, "--invited needs"),
        ("play war", 1, "needs a terminal"),
        ("do war", 2, "Missing argument"),
        ("do war move C1 C2", 1, "Put each whole order in quotes"),
        ("show war --saves ~nobody-at-all/x", 1, "no game called"),
        ("frobnicate", 2, "No such command"),
        ("new x --players Ann", 1, "2 to 8 players"),
        ("new x --players A,B --rule beaten=maybe", 1, "retreat, half or lost"),
        ("new x --players A,B --board nowhere.txt", 1, "Cannot read nowhere.txt"),
        (
            f"new x --players A,B,C --board {FIXTURES}/boards/two.txt",
            1,
            "2 capitals, but there are 3 players",
        ),
        ("new x --players A,B,C --overrun", 1, "Overrun has 2 players"),
        ("new x --players A,B --overrun --rule beaten=lost", 2, "no house rules"),
        ("report war -o war.pdf", 1, "must end in"),
        ("report war -o nowhere/war.md", 1, "Cannot write"),
    ],
)
def test_errors_are_one_plain_message(new, saves, hexfront, command, status, said):
    new()
    result = hexfront(*shlex.split(command), status=status)
    assert said in result.stderr
    assert (result.stdout, saves.names()) == ("", ["war"])


def test_the_saves_option_goes_before_or_after_the_command(hexfront, home):
    hexfront("--saves", home / "a", "new", "war", "--players", "A,B")
    assert f"1 game in {home / 'a'}" in hexfront("list", "--saves", home / "a").stdout
    assert "0 games" in hexfront("list").stdout


def test_show_draws_the_map_and_the_battle_as_plain_text(new, hexfront):
    new(BOUGHT)
    text = hexfront("show", "WAR").stdout
    assert all(
        part in text for part in (" C3 ", "▲ 6 ×", "● 4", "Ann attacks with 44 of 60", "Scout car")
    )
    assert "\x1b" not in text
    new(PLAY + "next; shrine 1113", name="alone", overrun=True)
    assert "Shrine 1113 went on turn 2" in hexfront("show", "alone").stdout


def test_the_log_says_who_gave_each_order(new, hexfront):
    new(PURCHASE + "as Bo note hello")
    log = hexfront("log", "war").stdout
    assert "[table] Ann moved 6 from C2 to C3, attacking Bo." in log
    assert "[Bo] Note: hello" in log


@pytest.mark.parametrize(
    "options",
    [[], ["--overrun"], ["--board", FIXTURES / "boards/catan-box.txt", "--rule", "beaten=lost"]],
)
def test_the_logs_first_line_makes_the_same_game_again(hexfront, saves, options):
    hexfront("new", "war", "--players", "Ann O'Hara, -Bo", *options)
    hexfront(
        "do",
        "war",
        "--",
        *(["bid 50"] if "--overrun" in options else ["set C3 -Bo 3", "next"]),
        "note it's #1",
    )
    log = hexfront("log", "war", "--orders").stdout
    hexfront("new", "copy", *shlex.split(log.splitlines()[0].removeprefix("#")))
    hexfront("do", "copy", "-", stdin=log)
    assert shown(Game(saves, "copy")) == shown(Game(saves, "war"))
    assert hexfront("log", "copy", "--orders").stdout == log


def test_importing_a_folder_takes_the_good_files_and_lists_the_others(hexfront, home):
    (home / "box/deep").mkdir(parents=True)
    (home / "box/deep/heron.mtf").write_text("chassis:Heron\nmodel:H1\nmass:45")
    (home / "box/good.csv").write_text("name,pts,qty\n=Foot,5,3")
    (home / "box/bad.csv").write_text("name,pts\nTank,40\nBike,lots")
    (home / "box/photo.jpg").write_bytes(b"\xff\xd8")
    for _ in range(2):
        assert (
            "bad.csv was not imported"
            in hexfront("collection", "import", "Ann", "box", status=1).stderr
        )
    listed = json.loads(hexfront("collection", "show", "ANN", "--json").stdout)
    assert [(e["name"], e["points"], e["tons"], e["copies"]) for e in listed] == [
        ("Heron H1", None, 45, 1),
        ("=Foot", 5, None, 3),
    ]
    hexfront("collection", "export", "Ann", "-o", "ann.csv")
    assert "--force" in hexfront("collection", "export", "Bo", "-o", "ann.csv", status=1).stderr
    hexfront("collection", "import", "Bo", "ann.csv")
    assert json.loads(hexfront("collection", "show", "Bo", "--json").stdout) == listed


@pytest.mark.parametrize(
    "command", ["show war", "log war", "do war next", "list", "report war -o r.html"]
)
def test_only_the_screen_imports_textual(new, command):
    new()
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "hexfront_tui", *command.split()],
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0
    assert "hexfront_engine.games.game" in run.stderr
    assert not re.search(r"\| +(textual|rich\.console)\b", run.stderr)


def test_odd_standard_streams_are_no_error(new):
    new()
    script = (
        'PYTHONIOENCODING=latin-1 "$0" show war'
        ' && echo "note x" | "$0" do war - - && "$0" do war - <&-'
    )
    assert subprocess.run(["sh", "-c", script, HEXFRONT], capture_output=True).stderr == b""


def test_the_log_starts_with_the_game_as_it_was_made_and_replays(hexfront):
    options = "--players Ann,Bo --first Ann --seed 4 --catan --rule rounds=6 --computer Bo=easy"
    hexfront("new", "war", *options.split())
    given = ["next", "auto", "rule rounds 9", 'join "Cy Young" A1', "set C2 Bo 3", "move C1 C2"]
    hexfront("do", "war", *given, "next", "roll", "next")
    log = hexfront("log", "war", "--orders").stdout
    assert log.splitlines()[0] == f"# {options}"
    hexfront("new", "copy", *options.split())
    hexfront("do", "copy", "-", stdin=log)
    assert hexfront("show", "copy", "--json").stdout == hexfront("show", "war", "--json").stdout
    text = hexfront("show", "war").stdout
    assert all(
        part in text for part in ("round 2 of 9", "Bo (computer, easy)", "House rules: rounds=9.")
    )


@pytest.mark.parametrize(
    ("options", "status", "reason"),
    [
        ("--catan --rows 5a/5b", 2, "only one of --board, --catan and --rows"),
        ("--overrun --catan", 2, "Overrun alone has no board"),
        ("--computer Bo", 2, "PLAYER=LEVEL"),
        ("--computer Bo=best", 1, "'best' is not a level"),
        ("--rule battle-size=5", 1, "any or a number from 10 to 10,000"),
    ],
)
def test_new_refuses_options_that_do_not_fit(hexfront, options, status, reason):
    refused = hexfront("new", "war", "--players", "Ann,Bo", *options.split(), status=status)
    assert reason in refused.stderr
