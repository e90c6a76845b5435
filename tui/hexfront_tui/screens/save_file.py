"""Writing a file that a player asked for, from any screen."""

from functools import partial
from pathlib import Path
from typing import Any

from hexfront_engine.storage.output_file import AlreadyThere, write_output
from hexfront_tui.screens.base_screen import BaseScreen
from hexfront_tui.widgets.prompts import yes_or_no


def save_file(screen: BaseScreen[Any], path: Path, raw: bytes) -> None:
    """Write a file, asking first if that would replace one."""

    def write(replace: bool) -> None:
        write_output(path, raw, replace=replace)
        screen.say(f"Wrote {path.absolute()}")

    try:
        write(replace=False)
    except AlreadyThere as refusal:
        screen.offer(yes_or_no(f"{refusal} Replace it?", "Replace", partial(write, replace=True)))
