"""The map, one line at a time, as runs of styled text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Literal

from hexfront_engine.rules.game_state import GameState
from hexfront_tui.drawing.faces import Face, Run, faces_of, fitted
from hexfront_tui.drawing.tiling import OUTLINED, Tiling, fits

Rim = Literal["reach", "battle", "cursor"]
_OUTLINED_RIMS: dict[Rim, str] = {"reach": "░", "battle": "×", "cursor": "█"}


@dataclass
class Picture:
    tiling: Tiling
    faces: Mapping[str, Face]
    rims: Mapping[str, Rim] = field(default_factory=dict)
    """Later ones are drawn over earlier ones."""

    def line(self, number: int, start: int, stop: int) -> list[Run]:
        stop = min(stop, self.tiling.columns)
        cells = (self._outlined if self.tiling.shape.outlined else self._filled)(
            number, start, stop
        )
        reach = self.tiling.shape.width
        for name, which in self.tiling.labels[number]:
            if start - reach < self.tiling.tops[name][0] < stop + reach:
                self._write(cells, start, name, which)
        return _joined(cells)

    def _filled(self, line: int, start: int, stop: int) -> list[Run]:
        return list(
            map(_cell, *(self._paints(row, start, stop) for row in (2 * line, 2 * line + 1)))
        )

    def _paints(self, row: int, start: int, stop: int) -> list[str]:
        """The colour of each pixel, or "" for none."""
        names = self.tiling.pixels[row][start:stop]
        paints = [f"$fill-{self.faces[name].paint}" if name else "" for name in names]
        for name, rim in self.rims.items():
            for column in self.tiling.rim(name, row):
                if start <= column < stop:
                    paints[column - start] = f"$rim-{rim}"
        return paints

    def _outlined(self, line: int, start: int, stop: int) -> list[Run]:
        row, shape = self.tiling.pixels[2 * line], self.tiling.shape
        cells: list[Run] = [(" ", self._ground(self.faces[name]) if name else "") for name in row]
        crossed = dict.fromkeys(filter(None, row))
        for name in (*crossed, *(name for name in self.rims if name in crossed)):
            centre, top = self.tiling.tops[name]
            span = shape.spans[2 * (line - top)]
            edges = "╱╲" if line - top < shape.pitch else "╲╱"
            if span == shape.width - 1:
                edges = "││"
            style = "$muted"
            if rim := self.rims.get(name):
                edges, style = _OUTLINED_RIMS[rim] * 2, f"bold $rim-{rim}"
            for side, edge in zip((-1, 1), edges, strict=True):
                cells[centre + side * (span // 2 + 1)] = edge, style
        return cells[start:stop]

    def _ground(self, face: Face) -> str:
        is_bare = self.tiling.shape.outlined and face.paint in ("neutral", "gap")
        return "" if is_bare else f"on $fill-{face.paint}"

    def _write(self, cells: list[Run], start: int, name: str, which: int) -> None:
        face = self.faces[name]
        label = fitted((face.name, face.stack, face.dots)[which], self.tiling.shape.room(which))
        column = self.tiling.tops[name][0] - start - sum(len(text) for text, _ in label) // 2
        for text, style in label:
            if " on " not in style:
                # Only the stack is in full ink, so that "A 1" is never taken for the hex A1.
                ink = "ink" if which == 1 or style else "soft"
                style = f"{style} ${ink}-{face.paint} {self._ground(face)}"
            for character in text:
                if 0 <= column < len(cells):
                    cells[column] = character, style
                column += 1


def _joined(cells: list[Run]) -> list[Run]:
    """As few runs as look the same, since each costs some forty bytes of colour codes.

    Blanks have only a background, so they can join any neighbour that has the same one.
    """
    runs: list[Run] = []
    for style, run in groupby(cells, itemgetter(1)):
        text = "".join(character for character, _ in run)
        if runs and (style == runs[-1][1] or _is_blank_beside((text, style), runs[-1][1])):
            runs[-1] = runs[-1][0] + text, runs[-1][1]
        elif runs and _is_blank_beside(runs[-1], style):
            runs[-1] = runs[-1][0] + text, style
        else:
            runs.append((text, style))
    return runs


def _is_blank_beside(run: Run, style: str) -> bool:
    ground = style[style.find("on $") :] if "on $" in style else ""
    return run[1] == ground and run[0].isspace() and "reverse" not in style


def _cell(upper: str, lower: str) -> Run:
    if upper == lower:
        return " ", upper and f"on {upper}"
    if upper and lower:
        return "▀", f"{upper} on {lower}"
    return ("▀", upper) if upper else ("▄", lower)


def map_as_text(state: GameState, columns: int = 80) -> str:
    """Outlined, so that it survives a pipe or a chat message."""
    wide, narrow = OUTLINED[2:4]
    tiling = Tiling(state.board, wide if fits(state.board, wide, columns, lines=1000) else narrow)
    picture = Picture(tiling, faces_of(state))
    lines = (picture.line(number, 0, tiling.columns) for number in range(tiling.lines))
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines).strip("\n")
