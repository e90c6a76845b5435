import os
import time

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.saves_folder import Saves
from hexfront_tui.cli.main import hexfront as command
from tests.clock import clock  # noqa: F401
from tests.helpers import DEPTH, make_setup

for name in ("NO_COLOR", "TEXTUAL_THEME", "TEXTUAL_COLOR_SYSTEM", "FORCE_COLOR"):
    os.environ.pop(name, None)
os.environ |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "TZ": "UTC"}
time.tzset()

settings.register_profile(
    "seeded",
    derandomize=DEPTH == 1,
    database=None,
    deadline=None,
    max_examples=40 * DEPTH,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real user's saves, preferences or logs."""
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("HEXFRONT_SAVES", str(tmp_path / "saves"))
    for kind in ("DATA", "CONFIG", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    monkeypatch.chdir(home)
    return home


@pytest.fixture
def saves(home):
    return Saves()


@pytest.fixture
def new(saves):
    """Makes a game on a fixed board, with Ann first, and gives it some orders."""

    def make(orders="", name="war", **options):
        game = Game(saves, manage.create(saves, name, make_setup(**options)))
        for order in filter(str.strip, orders.split(";")):
            game.give(order)
        return game

    return make


@pytest.fixture
def seat(saves):
    return lambda number, name="war": Game(saves, name, Viewer(number))


@pytest.fixture
def hexfront(home):
    def run(*arguments, status=0, stdin=None):
        result = CliRunner().invoke(command, [str(word) for word in arguments], input=stdin)
        assert result.exit_code == status, result.output
        assert "unexpected error" not in result.stderr
        return result

    return run
