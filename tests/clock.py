from datetime import datetime

import pytest

from hexfront_engine import wall_clock

SECOND = 1_000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
WEEK = 7 * 24 * HOUR


class Clock(wall_clock.Clock):
    """It starts on a Thursday evening, and moves only when it is told to or slept on."""

    def __init__(self):
        self.time = int(datetime(2026, 9, 3, 19).timestamp() * 1000)

    def now(self):
        return self.time

    def monotonic(self):
        return self.time / SECOND

    def sleep(self, seconds):
        self.wait(max(1, seconds * SECOND))

    def wait(self, milliseconds):
        self.time += int(milliseconds)


@pytest.fixture
def clock():
    """Stands in for the system's clock. Ask for it before making a game."""
    with wall_clock.using(made := Clock()):
        yield made
