from datetime import datetime

HOUR = 3_600_000
WEEK = 7 * 24 * HOUR


class Clock:
    """It starts on a Thursday evening, and moves only when it is told to."""

    def __init__(self):
        self.time = int(datetime(2026, 9, 3, 19).timestamp() * 1000)

    def now(self):
        return self.time

    def wait(self, milliseconds):
        self.time += int(milliseconds)
