"""The one clock, which stamps orders and versions and times every wait for a file."""

import time
from collections.abc import Iterator
from contextlib import contextmanager


class Clock:
    """The system's clock. A test puts one of its own in its place, with `using`."""

    def now(self) -> int:
        return time.time_ns() // 1_000_000

    def monotonic(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


_clocks = [Clock()]


@contextmanager
def using(clock: Clock) -> Iterator[None]:
    _clocks.append(clock)
    try:
        yield
    finally:
        _clocks.remove(clock)


def now() -> int:
    """Return the milliseconds since 1970."""
    return _clocks[-1].now()


def monotonic() -> float:
    """Return seconds that never go back, for deadlines."""
    return _clocks[-1].monotonic()


def sleep(seconds: float) -> None:
    _clocks[-1].sleep(seconds)
