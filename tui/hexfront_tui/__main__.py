"""Where the `hexfront` command starts."""

import gc
import io
import os
import sys


def main() -> None:
    # Start-up is mostly imports, which make no garbage to collect. Whatever runs for long turns
    # the collector on again with `terminal.settle_in`.
    gc.disable()
    # Hexfront uses no pydantic plugin, and the search for them reads every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # Textual draws on the next tick of this clock, so a faster one answers keys sooner. It ticks
    # only while there is something to draw.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    # With the kitty keyboard protocol, Shift alone arrives as a key, the keypad's + - / have other
    # names, and input methods type raw codes. No key here needs it.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    from hexfront_engine import system  # noqa: PLC0415
    from hexfront_tui.cli.main import hexfront  # noqa: PLC0415

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A locale that lacks a character prints a "?".
            stream.reconfigure(encoding=system.output_encoding(), errors="replace")
    try:
        # On Windows, click would take the ? of a note for a wildcard, and its % for a variable.
        hexfront(prog_name="hexfront", windows_expand_args=False)
    finally:
        _discard_unwritable_output()


def _discard_unwritable_output() -> None:
    """Send what cannot be flushed to the null device, or Python reports a full disk again."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


if __name__ == "__main__":
    main()
