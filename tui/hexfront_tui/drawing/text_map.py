"""The map as lines of text, for `show` and for reports."""

import os
from collections.abc import Iterator, Mapping

import click

from hexfront_engine.rules.game_state import GameState
from hexfront_engine.views.style.colours import COLOURS
from hexfront_tui.drawing.faces import Face, faces_of
from hexfront_tui.drawing.labels import Run
from hexfront_tui.drawing.picture import Picture
from hexfront_tui.drawing.tiling import Shape, Tiling, fits

_ROOMY, _NARROW = Shape(10, 2, 2), Shape(8, 2, 1)
_ANSI = {
    f"${use}-{name}": colour.ansi_on_dark
    for name, colour in COLOURS.items()
    for use in ("seat", "counter", "ink")
}


def map_as_text(state: GameState, columns: int = 80, signs: Mapping[str, str] | None = None) -> str:
    """Draw the map in plain text, so that it survives a chat message.

    With `signs` to go after the names of hexes, it shows a finished round, where nothing moves.
    """
    faces = faces_of(state) if signs is None else _at_rest(state, signs)
    lines = _lines(state, faces, columns)
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines)


def map_in_colour(state: GameState, columns: int) -> str:
    """Draw the map in a terminal's own colours, which `click.echo` leaves out of a pipe."""
    lines = _lines(state, faces_of(state), columns)
    return "\n".join("".join(map(_styled, line)).rstrip() for line in lines)


def _at_rest(state: GameState, signs: Mapping[str, str]) -> dict[str, Face]:
    return {
        name: face._replace(
            sign=signs.get(name, ""), holder=face.holder and face.holder._replace(free=0)
        )
        for name, face in faces_of(state, moves=()).items()
    }


def _lines(state: GameState, faces: Mapping[str, Face], columns: int) -> Iterator[list[Run]]:
    tiling = Tiling(state.board, _ROOMY if fits(state.board, _ROOMY, columns, 1000) else _NARROW)
    picture = Picture(tiling, faces, "typed", rims={})
    return (picture.line(number, 0, tiling.columns) for number in range(tiling.lines))


def _styled(run: Run) -> str:
    text, words = run[0], run[1].split()
    colour = next((_ANSI[word] for word in words if word in _ANSI), None)
    if not colour and "reverse" not in words:
        return text
    colour = None if os.environ.get("NO_COLOR") else colour
    return click.style(text, fg=colour, bold=True, reverse="reverse" in words)
