"""Jinja, set up so that what players typed is always escaped."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hexfront_engine.text import count, split_at_players
from hexfront_engine.views.reports import figures
from hexfront_engine.views.style.colours import COLOURS
from hexfront_engine.views.style.emblems import EMBLEMS

_AS_TEXT = "\ufe0e"
"""The text variation selector, without which phones draw some emblems as emoji."""


@cache
def environment(*folders: Path, markdown: bool = False) -> Environment:
    """Make an environment for these template folders, with the reports' map and style."""
    made = Environment(
        loader=FileSystemLoader([*folders, Path(__file__).with_name("templates")]),
        autoescape=not markdown,
        finalize=_as_markdown if markdown else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    made.globals |= {
        "count": count,
        "split_at_players": split_at_players,
        "HEXAGON": figures.HEXAGON,
        "COLOURS": COLOURS,
        "EMBLEMS": [emblem + _AS_TEXT for emblem in EMBLEMS],
    }
    made.filters |= {
        "centre": figures.centre,
        "chart": figures.chart,
        "crossing": figures.crossing,
        "sentence_case": lambda text: text[:1].upper() + text[1:],
        "type_size": figures.type_size,
        "view_box": figures.view_box,
    }
    return made


def _as_markdown(value: object) -> str:
    """Escape a value for Markdown. Every value passes through here, so none is forgotten."""
    if hasattr(value, "__html__"):  # Marked safe: a map, or what a macro has escaped already.
        return str(value)
    text = re.sub(
        r"[\\`*_{}\[\]<>#|~&$@!]|(?<=\w):(?=\S)|:(?=\w+:)|(?<=www)\.", r"\\\g<0>", str(value)
    )
    return re.sub(r"^[-+=]|^(\d+)(?=[.)])", lambda m: f"{m[1]}\\" if m[1] else f"\\{m[0]}", text)
