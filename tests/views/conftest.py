import pytest

from tests.clock import Clock


@pytest.fixture
def clock(monkeypatch):
    """Orders are given at its time. Ask for it before making a game."""
    made = Clock()
    monkeypatch.setattr("hexfront_engine.games.game.now", made.now)
    monkeypatch.setattr("hexfront_engine.games.manage.now", made.now)
    return made
