"""The process and its terminal: hang-ups, crashes and the garbage collector."""

import gc
import os
import sys
from datetime import datetime

from platformdirs import user_log_path

from hexfront_engine import system
from hexfront_engine.errors import HexfrontError


def settle_in() -> None:
    """Start-up is over: collect garbage from here on, but never walk what is loaded by now."""
    if not gc.isenabled():
        gc.freeze()
        gc.enable()


def require_terminal() -> None:
    # Without a terminal, or with SIGHUP ignored, Textual would read an empty input for ever.
    if not all(os.isatty(stream) for stream in (0, 1, 2)):
        raise HexfrontError(
            "The screen needs a terminal. Over SSH, connect with 'ssh -t'. "
            "Scripts can use 'hexfront do' and 'hexfront show'."
        )
    # Nothing needs cleaning up: each order is saved, and the system releases the lock.
    system.end_on_hang_up()


def recognise_full_colour() -> None:
    """Set COLORTERM for terminals known to have full colour, since SSH passes on only TERM."""
    names = set(os.environ.get("TERM", "").split("-"))
    if names & {"alacritty", "contour", "direct", "foot", "ghostty", "kitty", "rio", "wezterm"}:
        os.environ["COLORTERM"] = os.environ.get("COLORTERM") or "truecolor"


def leave_if_hung_up() -> None:
    """Exit if the terminal has gone. One that controls no process sends no signal when it goes."""
    if not os.isatty(0):
        os._exit(1)


def crash_message(details: str) -> str:
    """Write a traceback where only this account can read it, and say where that is."""
    said = "Hexfront met an unexpected error. Every order that was shown as done is saved."
    path = user_log_path("hexfront", appauthor=False) / f"crash-{datetime.now():%Y%m%d-%H%M%S}.txt"
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.touch(0o600)
        path.write_text(f"Python {sys.version}\n\n{details}", "utf-8", "backslashreplace")
    except OSError as error:
        return f"{said} The details could not be written to {path}: {error.strerror}."
    return f"{said} The details are in {path}"
