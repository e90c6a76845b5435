"""Every command, and every kind of order through `do`, as whole processes."""

import os
import shlex
import subprocess
import time

from benchmarks.sizes import print_side_by_side
from benchmarks.timing import timed
from tools.terminal import HEXFRONT


def every_command(bench):
    print_side_by_side("Every command", {"Command line": _tour}, bench.clubs)


def _tour(club):
    saves = club.fresh_saves()
    folder, env = saves.folder.parent, os.environ | {"HEXFRONT_SAVES": str(saves.folder)}
    subprocess.run(
        ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / "key"], check=True
    )

    def run(line, **options):
        command = [HEXFRONT, *shlex.split(line)]
        done = subprocess.run(command, cwd=folder, capture_output=True, **{"env": env} | options)
        assert done.returncode == 0, f"{line}: {done.stderr.decode()}"

    for what, line in _steps(club):
        yield what, timed(lambda line=line: run(line), 1)
    asked = {"_HEXFRONT_COMPLETE": "bash_complete", "COMP_WORDS": "h play w", "COMP_CWORD": "2"}
    yield "Tab, for a game's name", timed(lambda: run("", env=env | asked), 1)
    yield "`serve`, until its links", _until_served(env)


def _until_served(env):
    command, start = [HEXFRONT, "serve", "war", "--host=127.0.0.1", "--port=0"], time.perf_counter()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=env, **pipes) as server:
        assert b"/j/" in server.stdout.readline()
        server.terminate()
        return 1000 * (time.perf_counter() - start)


def _steps(club):
    one, other = club.attacker, club.defender
    return (
        ("`list`", "list"),
        ("`show`", "show war"),
        ("`show --json`", "show war --json"),
        ("`log`", "log war"),
        ("`log --orders`", "log war --orders"),
        ("`do`: opening a battle", "do war next"),
        ("`do`: a roll, and its undo", "do war roll undo"),
        ("`do`: buying by id", f"do war 'buy {one} X77'"),
        ("`do`: a fight", f"do war 'buy {other} 7' next next next 'destroy {other} 1' next"),
        ("`do`: a result, onto the map", f"do war 'result {one} 23 300' next"),
        ("`do`: an amendment", f"do war 'amend {club.battle} {one} 1 C3'"),
        ("`do`: a turn of `hard`, and its undo", f"do war 'computer {club.next} hard' auto undo"),
        ("`do`: a rule and a newcomer", "do war 'rule rounds 999' 'set B2 none' 'join Ed B2'"),
        ("`do`: finishing", "do war finish"),
        ("`do`: Overrun", "do shrines 'bid 200' pass 'field atlas' next next 'shrine 1113' next"),
        ("Together: `show`", "show night"),
        ("Together: a plan, and the march", "do night 'move B3 B2 1' march"),
        ("Together: `tables`", "do night tables"),
        ("Together: a report", "report night -o night.html"),
        ("An event: `pair`, and the start", "do cup pair next"),
        ("An event: a result", "do cup 'result Ann'"),
        ("An event: a report", "report cup -o cup.html"),
        ("`report`: a page", "report war -o war.html"),
        ("`report`: a forum post", "report war -o war.md"),
        ("`report`: the map", "report war -o war.svg"),
        ("`report --last-evening`", "report war -o evening.md --last-evening"),
        ("`versions`", "versions war"),
        ("`recover`", "recover war 1"),
        ("`new`", "new another --players Ann,Bo,Cy"),
        ("`collection show`", "collection show Ann"),
        ("`collection import`, of as many again", f"collection import Ann '{club.list}'"),
        ("`collection undo`", "collection undo Ann"),
        ("`collection export`", "collection export Ann -o box.csv"),
        ("`collection share`", "collection share Flo Ann"),
        ("`invite`", "invite war Ann key.pub"),
        ("`phones --link`", "phones war --link Ann"),
    )
