import os
import subprocess
from unittest.mock import ANY

import pytest

from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from tests.helpers import shown
from tools.sshd import SSHD, Sshd
from tools.terminal import HEXFRONT, Terminal

pytestmark = pytest.mark.skipif(
    not SSHD.exists() and not os.environ.get("HEXFRONT_NEEDS_SSHD"),
    reason="OpenSSH's server is not installed.",
)

GAME, ANN = '-Bob\'s "war" $(touch pwned) `x`!', "Änn 'x' $HOME;\\"


@pytest.fixture
def sshd(home):
    with Sshd(home) as server:
        yield server


def invite(sshd, key, *words):
    made = subprocess.run(
        [HEXFRONT, "invite", *words, sshd.key(key)], capture_output=True, text=True, check=True
    )
    assert "each game needs its own key" in made.stderr
    assert made.stdout.startswith(f'restrict,pty,command="{HEXFRONT} play ')
    sshd.admit(made.stdout)


def test_two_invited_players_fight_a_battle_with_hidden_purchases(new, saves, sshd, home):
    new("set C2 Ä 6; set C3 Bo 4; move C2 C3", name=GAME, players=[ANN, "Bo"])
    invite(sshd, "ann", "--", GAME, ANN)
    invite(sshd, "bo", "--", GAME, "b")
    invite(sshd, "monitor", "--watch", "--", GAME)
    with (
        Terminal(sshd.ssh("ann")) as ann,
        Terminal(sshd.ssh("bo")) as bo,
        Terminal(sshd.ssh("monitor")) as monitor,
    ):
        ann.wait_for("Press n to fight")
        bo.wait_for("Waiting for")
        ann.send("n")
        bo.wait_for("Your turn")
        assert b"\a" in bo.raw
        ann.send("57 Zephyr\rn")
        bo.wait_for("is ready")
        bo.send("38 Quokka\r")
        bo.wait_for("Quokka")
        monitor.wait_for("is ready")
        ann.settle()
        assert b"Zephyr" not in bo.raw + monitor.raw
        assert b"Quokka" not in ann.raw + monitor.raw

        bo.process.kill()
        with Terminal(sshd.ssh("bo")) as bo:
            assert "Zephyr" not in bo.wait_for("Quokka")
            bo.send("G")
            bo.wait_for("left to the host")
            bo.send("nn")
            bo.wait_for("Zephyr")
            ann.wait_for("places first")
            ann.send("n")
            bo.wait_for("Mark each loss")
            bo.send("dn")
            ann.wait_for("Bo is ready")
            ann.send("nn")
            bo.wait_for("holds C3, and loses nothing")
            bo.wait_for("is ready. Press")
            bo.send("n")
            monitor.wait_for("Bo gained")
    assert shown(Game(saves, GAME))["hexes"]["C3"] == {
        "stacks": ANY,
        "dots": 5,
        "owner": ANN,
        "tokens": 6,
        "movable": 0,
        "attackers": 0,
    }
    assert not list(home.parent.rglob("pwned"))


def test_an_unknown_key_and_a_remote_command_get_nowhere(new, sshd, home):
    new()
    invite(sshd, "ann", "war", "Ann")
    options = {"capture_output": True, "text": True, "stdin": subprocess.DEVNULL, "timeout": 30}
    assert "Permission denied" in subprocess.run(sshd.ssh("stranger"), **options).stderr
    command = subprocess.run([*sshd.ssh("ann"), f"touch {home}/pwned"], **options)
    assert (command.returncode, "needs a terminal" in command.stderr) == (1, True)
    with Terminal([*sshd.ssh("ann", "-t"), f"touch {home}/pwned"]) as terminal:
        terminal.wait_for("as Ann")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert not (home / "pwned").exists()


def test_an_old_invitation_never_falls_to_another_player(new, saves, sshd):
    new(players=["Ann", "Annabel"])
    invite(sshd, "ann", "war", "Ann")
    manage.rename_player(saves, "war", 0, "Zed")
    with Terminal(sshd.ssh("ann")) as terminal:
        assert terminal.wait_for_exit() == 1
        assert "Nobody here is called 'Ann'" in terminal.text


@pytest.mark.parametrize("usurper", ["a new game", "a branch"])
def test_an_invitation_is_for_one_game(new, saves, sshd, usurper):
    game = new("next")
    invite(sshd, "ann", "war", "Ann")
    manage.rename(saves, "war", "old")
    if usurper == "a branch":
        manage.branch(saves, "war", game.history, 1)
    else:
        new()
    with Terminal(sshd.ssh("ann")) as terminal:
        assert terminal.wait_for_exit() == 1
        assert "This invitation is for another game" in terminal.text


def test_a_line_from_before_games_had_ids_still_works(new, saves, sshd):
    new()
    command = f"{HEXFRONT} play --saves {saves.folder} --as Ann --invited -- war"
    sshd.admit(f'restrict,pty,command="{command}" {sshd.key("ann").read_text()}')
    with Terminal(sshd.ssh("ann")) as terminal:
        assert "as Ann" in terminal.wait_for("as Ann")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda key, private: private, "private key"),
        (lambda key, private: key + key, "one SSH public key"),
        (lambda key, private: f'command="sh" {key}', "one SSH public key"),
        (lambda key, private: key[:60], "cut short"),
        (lambda key, private: key.replace("ssh-ed25519", "ssh-rsa"), "cut short or garbled"),
    ],
)
def test_invite_checks_the_key(new, hexfront, home, change, said):
    new()
    key = Sshd(home).key("ann").read_text()
    (home / "sent").write_text(change(key, (home / "ann").read_text()))
    result = hexfront("invite", "war", "Ann", "sent", status=1)
    assert (said in result.stderr, result.stdout) == (True, "")
