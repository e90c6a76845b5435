"""Worked examples.

A line is an order, `! ORDER => REASON` for a refusal, or `= PATH JSON` for a value.
"""

import json
import shlex

import pytest

from hexfront_engine.games.game import Game
from tests.helpers import FIXTURES, refusal, shown


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("scenarios/*.txt")), ids=lambda path: path.stem
)
def test_scenario(path, hexfront, saves):
    start, *steps = [line for line in path.read_text().splitlines() if line and line[0] != "#"]
    options = [
        FIXTURES / word if word.startswith("boards/") else word for word in shlex.split(start)
    ]
    hexfront("new", "game", *options[1:])
    game = Game(saves, "game")
    for step in steps:
        if step.startswith("!"):
            order, reason = step[1:].split(" => ")
            assert refusal(game, order) == reason
        elif step.startswith("="):
            _, way, wanted = step.split(maxsplit=2)
            value = shown(game)
            for key in way.split("."):
                value = value[int(key) if isinstance(value, list) else key]
            assert value == json.loads(wanted), step
        else:
            game.give(step)
    assert json.loads(hexfront("show", "game", "--json").stdout) == shown(game)
