"""The map, one line at a time, as runs of styled text."""

from collections.abc import Mapping
from functools import cache
from itertools import groupby, starmap
from operator import itemgetter
from typing import Literal

from hexfront_engine.rules.board.geometry import Direction
from hexfront_tui.drawing import stencils
from hexfront_tui.drawing.faces import Arrow, Face
from hexfront_tui.drawing.labels import Label, Run, short, width_of
from hexfront_tui.drawing.lettering import lettering
from hexfront_tui.drawing.stencils import EIGHTHS, Part
from hexfront_tui.drawing.tiling import Tile, Tiling

Rim = Literal["reach", "battle", "cursor"]

Look = Literal["tones", "seams", "outlines", "typed"]
"""What parts neighbours. With enough colours, each player's has three tones. With sixteen, a
dotted seam runs between hexes of one colour, and with none, around every hex. `typed` is for
text that may be copied elsewhere.
"""

_COLOURLESS_RIMS: dict[Rim, str] = {"reach": "░", "battle": "×"}
_ARROWS = dict(zip(Direction, "↖↗→↘↙←", strict=True))
_ARROW_STYLE = "bold reverse $fill-battle on $ink-battle"


class _Line:
    """Some columns of a line. Each cell is two colours, one above the other, or has text."""

    def __init__(self, start: int, stop: int) -> None:
        self.start, self.length = start, max(0, stop - start)
        self.grounds: list[tuple[str, str, int]] = [("", "", 0)] * self.length
        """The upper colour, the lower one and its height. With no colour, the pane shows."""
        self.texts: dict[int, Run] = {}

    def fill(self, left: int, width: int, colour: str) -> None:
        first, last = max(0, left - self.start), min(self.length, left + width - self.start)
        if first < last:
            self.grounds[first:last] = [(colour, colour, 8)] * (last - first)

    def paint(self, left: int, parts: list[tuple[int, Part]], colour: str) -> None:
        for column, (bottom, top) in parts:
            if 0 <= (at := left + column - self.start) < self.length:
                upper, lower, _ = self.grounds[at]
                if bottom:
                    self.grounds[at] = colour, lower, bottom
                else:
                    self.grounds[at] = (colour if top == 8 else upper), colour, top

    def stroke(self, column: int, character: str, colour: str) -> None:
        """Draw on a cell that is all of one colour."""
        if 0 <= (at := column - self.start) < self.length:
            upper, lower, _ = self.grounds[at]
            if upper == lower:
                self.texts[at] = character, f"{colour} on {upper}" if upper else colour

    def write(self, column: int, label: Label, ground: str) -> None:
        at = column - self.start
        for text, style in label:
            is_bare = " on " not in style
            grounded = f"{style} on {ground}".lstrip() if ground and is_bare else style
            for character in text:
                if 0 <= at < self.length and not (is_bare and character == " "):
                    self.texts[at] = character, grounded
                at += 1

    def runs(self) -> list[Run]:
        cells = list(starmap(_block, self.grounds))
        for at, text in self.texts.items():
            cells[at] = text
        return _joined(cells)


class Picture:
    def __init__(
        self, tiling: Tiling, faces: Mapping[str, Face], look: Look, rims: Mapping[str, Rim]
    ) -> None:
        """Later rims are drawn over earlier ones."""
        self.tiling, self.faces, self.look, self.rims = tiling, faces, look, rims

    def line(self, number: int, start: int, stop: int) -> list[Run]:
        """Draw part of a line. It may lie beyond the tiling, since rims stand out a little."""
        line, tiles = _Line(start, stop), self.tiling.near(number, start, stop)
        if self.look in ("tones", "seams"):
            for tile in tiles:
                if tile.shape.tip <= number - tile.top < tile.shape.pitch:
                    line.fill(tile.left, tile.shape.width, self._fill(tile))
                elif parts := stencils.tips(tile.shape).get(number - tile.top):
                    line.paint(tile.left, parts, self._fill(tile))
        rims = [
            (self.tiling.tiles[name], rim)
            for name, rim in self.rims.items()
            if self.tiling.tiles[name] in tiles
        ]
        for tile, rim in rims:
            if self._is_banded(rim):
                parts = stencils.rim(tile.shape).get(number - tile.top, [])
                line.paint(tile.left, parts, f"$rim-{rim}")
        if self.look != "tones":
            for tile in tiles:
                self._outline(line, tile, number - tile.top)
        for tile, rim in rims:
            if tile.shape.tip <= number - tile.top < tile.shape.pitch:
                self._rim_sides(line, tile, rim)
        for tile in tiles:
            self._letter(line, tile, number - tile.top)
        for tile in tiles:
            for arrow in self.faces[tile.name].arrows:
                _draw_arrow(line, tile, number - tile.top, arrow)
        return line.runs()

    def _fill(self, tile: Tile) -> str:
        if self.look not in ("tones", "seams"):
            return ""
        paint = self.faces[tile.name].paint
        if self.look == "seams" or paint == "battle":
            return f"$fill-{paint}"
        return f"${('shade', 'fill', 'tint')[tile.tone]}-{paint}"

    def _is_banded(self, rim: Rim) -> bool:
        """Tell whether a rim is drawn as a solid band. Without colour, only the cursor's is."""
        return self.look != "outlines" or rim == "cursor"

    def _outline(self, line: _Line, tile: Tile, y: int) -> None:
        for column, stroke in stencils.outline(tile.shape, self.look == "typed").get(y, ()):
            line.stroke(tile.left + column, stroke, "$seam")

    def _rim_sides(self, line: _Line, tile: Tile, rim: Rim) -> None:
        for side in (tile.left, tile.left + tile.shape.width):
            if self._is_banded(rim):
                line.stroke(side - 1, "▐", f"$rim-{rim}")
                line.stroke(side, "▌", f"$rim-{rim}")
            else:
                line.stroke(side, _COLOURLESS_RIMS[rim], "bold")

    def _letter(self, line: _Line, tile: Tile, y: int) -> None:
        face, outlined, big = self.faces[tile.name], self.look != "tones", self.look != "typed"
        if label := lettering(face, tile.shape, outlined=outlined, big=big).get(y):
            column = tile.left + (tile.shape.width - width_of(label) + 1) // 2
            line.write(column, label, self._fill(tile))


def _draw_arrow(line: _Line, tile: Tile, y: int, arrow: Arrow) -> None:
    """Draw an arrow on the side that the tokens crossed, with their count if there is room."""
    shape, (dx, dy) = tile.shape, arrow.direction.value
    if dy:
        own_line = (shape.tip - 1) // 2 + (shape.pitch if dy > 0 else 0)
        column = (2 + dx) * shape.width // 4
    else:
        own_line, column = shape.pitch - 1, shape.width if dx > 0 else 0
    if y != own_line:
        return
    sign = ("↕" if dy else "↔") if arrow.both_ways else _ARROWS[arrow.direction]
    tokens = "" if arrow.both_ways else short(arrow.tokens)
    mark = "✗" * arrow.turned_back
    texts = (
        f"{mark}{tokens}{sign}" if dx > 0 else f"{sign}{tokens}{mark}",
        mark + sign,
        mark or sign,
    )
    # On a slanting side it must fit between the names of two hexes.
    room = shape.width // 2 - 2 if dy else 3 + 2 * (shape.body > 3)
    text = next((text for text in texts if len(text) <= room), texts[-1])
    line.write(tile.left + column - len(text) // 2, ((text, _ARROW_STYLE),), "")


@cache
def _block(upper: str, lower: str, height: int) -> Run:
    if upper == lower:
        return " ", upper and f"on {upper}"
    if upper and lower:
        return EIGHTHS[height], f"{lower} on {upper}"
    # No block hangs from the top of its cell, so one is turned inside out.
    return EIGHTHS[height], lower or f"reverse {upper}"


def _joined(cells: list[Run]) -> list[Run]:
    """Merge cells into as few runs as possible, since each costs some forty bytes of colour codes.

    Blanks have only a background, so they can join any neighbour that has the same one.
    """
    runs: list[Run] = []
    for style, run in groupby(cells, itemgetter(1)):
        text = "".join(map(itemgetter(0), run))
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
