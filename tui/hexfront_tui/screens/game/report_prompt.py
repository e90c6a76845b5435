"""Writing a report from the game screen."""

from functools import partial
from pathlib import Path
from typing import Any

from hexfront_tui.drawing.text_map import map_as_text
from hexfront_tui.screens.live_screen import LiveScreen
from hexfront_tui.screens.save_file import save_file
from hexfront_tui.widgets.prompts import path_question


def ask_for_report(screen: LiveScreen[Any], last_evening: bool = False) -> None:
    def write(path: Path) -> None:
        from hexfront_engine.views import reports  # noqa: PLC0415

        view = screen.view
        # Checked at once, so that the prompt keeps a name that is refused.
        reports.template_for(view.state.setup, path.suffix, last_evening)
        render = partial(
            reports.render,
            view.name,
            view.history,
            path.suffix,
            map_as_text,
            last_evening=last_evening,
        )
        save_file(screen, path, render)

    name = screen.view.name
    if last_evening:
        hint, suggested = (
            "Markdown, short enough for a chat.",
            f"{name} {screen.view.history.last_played:%Y-%m-%d}.md",
        )
    else:
        hint, suggested = "Name it .html for a page, or .md for a forum.", f"{name}.html"
        if screen.state.setup.kind == "campaign":
            hint += " .svg is the map alone."
    screen.ask(path_question("Write a report to", hint, write, suggested))
