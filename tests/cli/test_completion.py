"""Tab, in real shells."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from hexfront_engine.games import manage
from tools.terminal import HEXFRONT, Terminal

SHELLS = {"bash": ["--norc"], "zsh": ["--no-rcs"], "fish": ["--no-config"]}
AWKWARD = "Autumn war: Ann's $HOME, *é"


def offered(words):
    asked = {"COMP_WORDS": f"hexfront {words}", "COMP_CWORD": str(words.count(" ") + 1)}
    env = os.environ | asked | {"_HEXFRONT_COMPLETE": "bash_complete"}
    answer = subprocess.run([HEXFRONT], env=env, capture_output=True, text=True, check=False)
    assert not answer.stderr
    return [line.removeprefix("plain,") for line in answer.stdout.splitlines() if line]


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_a_command_and_an_awkward_name(shell, new, home):
    if not shutil.which(shell) and not os.environ.get("HEXFRONT_NEEDS_SHELLS"):
        pytest.skip(f"{shell} is not installed")
    new(name=AWKWARD, players=("Cy", "Di"))
    new(name="Spring raid")
    script = subprocess.check_output([HEXFRONT, "completion", shell])
    (home / "script").write_bytes(script)
    env = {"PATH": f"{Path(HEXFRONT).parent}:{os.environ['PATH']}", "LC_ALL": "C.UTF-8"}
    with Terminal([shell, *SHELLS[shell], "-i"], env=env | {"TERM": "vt100"}) as terminal:
        terminal.send("source ./script; echo ready4''2\r")
        terminal.wait_for("ready42")
        terminal.send("hexfront sh\taut\t --json >first\r")
        terminal.send("hexfront show Spring\\ r\t --json >second; exit\r")
        assert terminal.wait_for_exit(60) == 0, terminal.text
    for file, first in [("first", "Cy"), ("second", "Ann")]:
        assert json.loads((home / file).read_text())["active"] == first


def test_powershell_completes_a_command_and_an_awkward_name(new, home):
    if not shutil.which("pwsh"):
        pytest.skip("PowerShell is not installed")
    new(name=AWKWARD, players=("Cy", "Di"))
    new(name="Spring raid")
    script = subprocess.check_output([HEXFRONT, "completion", "powershell"], text=True)
    script += """
    function Tab($line) {
        $found = TabExpansion2 $line $line.Length
        $line.Substring(0, $found.ReplacementIndex) + $found.CompletionMatches[0].CompletionText
    }
    Invoke-Expression "$(Tab "$(Tab 'hexfront sh') aut") --json"
    Invoke-Expression "$(Tab "hexfront show --json 'Spring r")"
    Tab 'hexfront new war --board scr'
    """
    (home / "script.ps1").write_text(script)
    env = os.environ | {"PATH": f"{Path(HEXFRONT).parent}:{os.environ['PATH']}"}
    env |= {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    command = ["pwsh", "-NoProfile", "-File", "script.ps1"]
    first, second, file = subprocess.check_output(command, env=env, text=True).splitlines()
    assert [json.loads(shown)["active"] for shown in (first, second)] == ["Cy", "Ann"]
    assert file == "hexfront new war --board ./script.ps1"


def test_only_recover_and_versions_are_offered_a_deleted_game(new, saves):
    new(name="war")
    new(name="woods")
    manage.delete(saves, "woods")
    assert offered("play w") == ["war"]
    assert offered("recover ") == ["war", "woods", "collections"]


def test_names_come_from_the_saves_folder_that_is_named(new, hexfront):
    new(name="war")
    hexfront("new", "wilds", "--players", "Ann,Bo", "--saves", "other")
    assert offered("--saves other play w") == offered("play --saves other w") == ["wilds"]
