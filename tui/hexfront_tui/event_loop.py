"""The loop that the screen and the phones' server run in, which is the same on every system."""

import asyncio
import signal
from collections.abc import Callable, Coroutine
from typing import Any


def run(main: Coroutine[Any, Any, object]) -> None:
    # Windows' usual loop stops listening for good if a phone drops a connection as it is accepted.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(main)


def on_terminate(then: Callable[[], object]) -> None:
    """Call `then` in the loop on SIGTERM. Windows has no `add_signal_handler` to do this."""
    loop = asyncio.get_running_loop()
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(then))
