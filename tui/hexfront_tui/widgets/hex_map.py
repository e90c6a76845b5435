"""A board of hexagons that scales to its room, and scrolls when it has too little."""

from collections.abc import Mapping

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual import events
from textual.color import Color
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from hexfront_engine.rules.board.geometry import Board
from hexfront_tui.drawing.faces import Face
from hexfront_tui.drawing.picture import Look, Picture, Rim
from hexfront_tui.drawing.tiling import ROOMY, SHAPES, Box, Tiling, shape_for, size_of


def roomy_size(board: Board, at_most: Size) -> Size:
    """Return the size that a framed map needs for roomy hexes, or zero if that is too large."""
    columns, lines = size_of(board, ROOMY)
    needed = Size(columns + 2, lines + 2)
    return needed if at_most.region.contains_region(needed.region) else Size(0, 0)


class HexMap(ScrollView, inherit_bindings=False, can_focus=False):
    class Pointed(Message):
        """The mouse clicked a hex, or came to rest over another."""

        def __init__(self, hex: str, clicked: bool) -> None:
            super().__init__()
            self.hex, self.clicked = hex, clicked

    def __init__(self, title: str = "", *, with_gaps: bool = False) -> None:
        """Given a title, the widget has a frame."""
        super().__init__(classes="framed" if title else None)
        self.border_title = title
        self._with_gaps = with_gaps
        self._board = Board([])
        self._picture: Picture | None = None
        self._faces: Mapping[str, Face] = {}
        self._rims: Mapping[str, Rim] = {}
        self._room = Size(0, 0)
        self._styles_parsed: dict[tuple[str, bool], RichStyle] = {}
        self._hovered: str | None = None

    @property
    def _look(self) -> Look:
        if self.app.no_color:
            return "outlines"
        return "seams" if self.app.current_theme.ansi else "tones"

    def show(self, board: Board, faces: Mapping[str, Face], rims: Mapping[str, Rim]) -> None:
        """Repaint the hexes that look different, and keep the last one with a rim in view."""
        relaid = board is not self._board and board.rows != self._board.rows
        old_faces, old_rims = self._faces, self._rims
        followed = list(rims)[-1:] != list(self._rims)[-1:]
        self._board, self._faces, self._rims = board, faces, rims
        if relaid or not self._picture or self._room != self.size:
            self._picture = None
            self.refresh()
            return
        self._picture.faces, self._picture.rims = faces, rims
        for name, tile in self._picture.tiling.tiles.items():
            if faces[name] != old_faces[name]:
                self._repaint(self._picture, [tile.box])
            elif rims.get(name) != old_rims.get(name):
                self._repaint(self._picture, tile.rim_boxes)
        if followed:
            self._follow()

    def _repaint(self, picture: Picture, boxes: list[Box]) -> None:
        corner = self._corner(picture)
        regions = (Region(*box).translate(corner).intersection(self.size.region) for box in boxes)
        if visible := [region for region in regions if region]:
            self.refresh(*visible)

    def _current(self) -> Picture:
        if not self._picture:
            shape = shape_for(self._board, SHAPES, *self._room)
            tiling = Tiling(self._board, shape, self._with_gaps)
            self._picture = Picture(tiling, self._faces, self._look, self._rims)
            self.virtual_size = Size(tiling.columns, tiling.lines)
            self.call_after_refresh(self._follow)
        return self._picture

    def _follow(self) -> None:
        if (
            self._picture
            and self._rims
            and not self.size.region.contains_region(self.virtual_size.region)
        ):
            box = Region(*self._picture.tiling.tiles[list(self._rims)[-1]].box)
            box = box.intersection(self.virtual_size.region)
            # Scrolling repaints every cell, so it goes half a screen at once instead of hex by hex.
            if not self.window_region.contains_region(box):
                self.scroll_to_region(box, center=True, animate=False, immediate=True, force=True)

    def _corner(self, picture: Picture) -> Offset:
        """Return where the picture's top left corner is in the widget, centred or scrolled."""
        spare = self._room - Size(picture.tiling.columns, picture.tiling.lines)
        return Offset(spare.width // 2, spare.height // 2) - self.scroll_offset

    def render_lines(self, crop: Region) -> list[Strip]:
        """Look the size up once for all the lines, since Textual is slow to find it."""
        if self._room != self.size:
            self._room, self._picture = self.size, None
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        width = self._room.width
        if not self._board.rows:
            return Strip.blank(width, self._rich_style(""))
        picture = self._current()
        left, top = self._corner(picture)
        runs = picture.line(y - top, -left, width - left)
        segments = [
            Segment(text, self._rich_style(style, blank=text.isspace())) for text, style in runs
        ]
        return Strip(segments, width)

    def _rich_style(self, style: str, blank: bool = False) -> RichStyle:
        """Parse and cache a style. Textual's parser is too slow for a map's hundred styles."""
        if (style, blank) not in self._styles_parsed:
            text, _, ground = (part.split() for part in f" {style}".partition(" on "))
            pane, reverse = self.visual_style.rich_style, "reverse" in text
            background = self._colour(ground) or pane.bgcolor
            # Blanks need no text colour, which is half of what a colour code takes to send.
            parsed = RichStyle(bgcolor=background)
            if reverse or not blank:
                parsed = RichStyle(
                    color=self._colour(text) or pane.color,
                    bgcolor=background,
                    bold="bold" in text or None,
                    reverse=reverse or None,
                )
            self._styles_parsed[style, blank] = parsed
        return self._styles_parsed[style, blank]

    def _colour(self, words: list[str]) -> RichColor | None:
        """Return the theme's colour that the last word names, if it names one."""
        if words and words[-1].startswith("$"):
            return Color.parse(self.app.current_theme.variables[words[-1][1:]]).rich_color
        return None

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._styles_parsed.clear()

    def _hex_under(self, event: events.MouseEvent) -> str | None:
        spot = event.get_content_offset(self)
        if spot is None or not self._picture:
            return None
        return self._picture.tiling.hex_at(*(spot - self._corner(self._picture)))

    def on_click(self, event: events.Click) -> None:
        if hex := self._hex_under(event):
            self.post_message(self.Pointed(hex, clicked=True))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (hex := self._hex_under(event)) != self._hovered:
            self._hovered = hex
            if hex:
                self.post_message(self.Pointed(hex, clicked=False))
