"""Writing a file that a player asked for, from any screen."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from hexfront_engine.storage.output_file import write_output
from hexfront_tui.screens.base_screen import BaseScreen
from hexfront_tui.widgets.prompts import yes_or_no


def save_file(screen: BaseScreen[Any], path: Path, make: Callable[[], bytes]) -> None:
    """Ask before replacing a file. The rest is done in a thread, which outlasts the screen."""

    def write(replace: bool) -> None:
        screen.say(f"Writing {path.name}…")
        screen.in_background(
            lambda: write_output(path, make(), replace=replace),
            lambda _: screen.say(f"Wrote {path.absolute()}"),
        )

    if os.path.isfile(path):
        question = f"{path} is already there. Replace it?"
        screen.offer(yes_or_no(question, "Replace", partial(write, replace=True)))
    else:
        write(replace=False)
