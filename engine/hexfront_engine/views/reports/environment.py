"""Jinja, set up so that what players typed is always escaped."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hexfront_engine.text import MARKS, count
from hexfront_engine.views.reports import figures
from hexfront_engine.views.style.colours import COLOURS
from hexfront_engine.views.style.emblems import EMBLEMS

_AS_TEXT = "\ufe0e"
"""Without it, phones draw some emblems as emoji."""


@cache
def environment(*folders: Path, markdown: bool = False) -> Environment:
    """For the templates in these folders, which can use the reports' map and style."""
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
        "figures": figures,
        "marked_parts": _marked_parts,
        "COLOURS": COLOURS,
        "EMBLEMS": [emblem + _AS_TEXT for emblem in EMBLEMS],
    }
    return made


def _marked_parts(sentence: str) -> list[str | int]:
    """Its words and, where `player_placeholder` marked a player, the seat."""
    parts = re.split(f"([{MARKS}])", sentence)
    return [MARKS.index(part) if at % 2 else part for at, part in enumerate(parts)]


def _as_markdown(value: object) -> str:
    """Every value passes through here, so no template can forget to escape one."""
    if hasattr(value, "__html__"):  # Marked safe: a map, or what a macro has escaped already.
        return str(value)
    text = re.sub(
        r"[\\`*_{}\[\]<>#|~&$@!]|(?<=\w):(?=\S)|:(?=\w+:)|(?<=www)\.", r"\\\g<0>", str(value)
    )
    return re.sub(r"^[-+=]|^(\d+)(?=[.)])", lambda m: f"{m[1]}\\" if m[1] else f"\\{m[0]}", text)
