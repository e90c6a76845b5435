"""A widget of text lines that sends the terminal only the lines that changed."""

from collections.abc import Callable, Sequence

from textual import events
from textual.content import Content
from textual.geometry import Region, Size, clamp
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget

from hexfront_tui.formatting.text_layout import BLANK, fit


class LineView(Widget):
    """Give it a function that lays out lines for a width, or override `lay_out`. Then `redraw`.

    It uses the Line API. A `Static` would repaint all of itself for any change, which over SSH
    is several kilobytes a key.
    """

    # A sheet scrolls itself. As Textual declares this, each resize would lay the screen out twice.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    def __init__(
        self,
        lines: Callable[[int], Sequence[Content]] | None = None,
        id: str | None = None,
        title: str = "",
    ) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self.top = 0
        """The first line in view."""
        self.keep_in_view: int | None = None
        self._source = lines
        self._window: list[Content] = []
        self._window_size = Size(0, 0)
        self._length = 0
        self._outdated = False
        self._titles: list[str] = []
        if title:
            self.border_title = Content(title)

    def lay_out(self, width: int) -> Sequence[Content]:
        return self._source(width) if self._source else []

    def redraw(self) -> None:
        """However often this is called, the lines are laid out once, when next idle."""
        self._outdated = True
        self.check_idle()

    def on_idle(self) -> None:
        if not self._outdated:
            return
        self._outdated = False
        before, length = self._window, self._length
        self._fill_window()
        if not self._window:  # Hidden: Textual must not show its old lines when it is back.
            self.refresh()
        if length != self._length and self.styles.height and self.styles.height.is_auto:
            self.refresh(layout=True)
        for y, line in enumerate(self._window):
            if y >= len(before) or not line.is_same(before[y]):
                self.refresh(Region(0, y, self.size.width, 1))

    def retitle(self, title: str, subtitle: str = "") -> None:
        """Setting a border's text repaints the whole widget, so it is set only when it changes."""
        if [title, subtitle] != self._titles:
            self._titles = [title, subtitle]
            self.border_title, self.border_subtitle = Content(title), Content(subtitle)

    def _fill_window(self) -> None:
        width, height = self._window_size = self.size
        if not width:  # Hidden. It is filled again when it gets a size.
            self._window = []
            return
        lines = self.lay_out(width)
        if scrolls := len(lines) > height > 1 and not (
            self.styles.height and self.styles.height.is_auto
        ):
            lines = self.lay_out(width - 2)
        self._length = len(lines)
        if self.keep_in_view is not None:
            margin = min(2, height // 3)
            self.top = clamp(
                self.top, self.keep_in_view - height + 1 + margin, self.keep_in_view - margin
            )
            self.keep_in_view = None
        self.top = clamp(self.top, 0, max(0, len(lines) - height))
        self._window = [
            lines[at] if at < len(lines) else BLANK for at in range(self.top, self.top + height)
        ]
        if scrolls:
            thumb = round((height - 1) * self.top / max(1, len(lines) - height))
            bars = (("┃", "$muted") if y == thumb else ("│", "$edge") for y in range(height))
            self._window = [
                Content.assemble(fit(line, width - 1), bar)
                for line, bar in zip(self._window, bars, strict=True)
            ]

    @property
    def overflows(self) -> bool:
        return self._length > self.size.height

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lay_out(width))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._window_size != self.size:
            self._fill_window()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = self._window[y] if y < len(self._window) else BLANK
        style = self.visual_style
        return Strip(line.render_segments(style)).adjust_cell_length(
            self._window_size.width, style.rich_style
        )

    def distance(self, key: str) -> int:
        """How many lines a key moves by."""
        page, everything = max(1, self.size.height - 1), 10**9
        moves = {
            "up": -1,
            "down": 1,
            "pageup": -page,
            "pagedown": page,
            "home": -everything,
            "end": everything,
        }
        return moves.get(key, 0)

    def action_step(self, key: str) -> None:
        self.top += self.distance(key)
        self.redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_step("down")

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_step("up")
