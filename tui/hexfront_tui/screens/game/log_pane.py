"""The latest orders, under a recap until play goes on."""

from itertools import islice

from textual.content import Content
from textual.reactive import var

from hexfront_engine.games.game_view import GameView
from hexfront_engine.views.history.history import Point
from hexfront_tui.bindings import LIST_KEYS, each_key
from hexfront_tui.formatting.log import event_text
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.formatting.text_layout import fit, paragraphs, wrapped
from hexfront_tui.screens.game.game_widget import GameLines, Pane
from hexfront_tui.widgets.line_view import lines_moved_by


class LogPane(GameLines, Pane, can_focus=True):
    """The log. It lays out only what is in view, so a long game costs no more than a short one."""

    BINDINGS = [*each_key(LIST_KEYS, "scroll_log", key_display="↑↓", tooltip="Scroll the log")]

    orders_back = var(0, init=False)
    """How far the view is from the latest order."""

    def __init__(self, recap: list[Content]) -> None:
        super().__init__(id="log", title="Log")
        self._recap = recap
        """The recap, which stays above the log until the next order."""

    def watch_view(self, before: GameView, view: GameView) -> None:
        if next(view.history.backwards()) != next(before.history.backwards()):
            self.orders_back, self._recap = 0, []
        self.update()

    def watch_orders_back(self) -> None:
        self.update()

    def lines(self, width: int) -> list[Content]:
        height, lines = self.size.height, list[Content]()
        if height == 1:
            latest = next(self.view.history.backwards()).entry
            return [fit(event_text(self.state.setup, latest, latest.says[-1]), width)]
        for point in islice(self.view.history.backwards(), self.orders_back, None):
            if len(lines) >= height:
                break
            lines = self._lines_of(point, width) + lines
        pinned = self._pinned(width)
        shown = lines[-(height - len(pinned)) :]
        # Leave out the tail of a sentence whose start is out of view, unless it is all there is.
        start = next((at for at, line in enumerate(shown) if not line.plain.startswith(" ")), 0)
        return pinned + shown[start:]

    def _pinned(self, width: int) -> list[Content]:
        height = self.size.height
        if not self._recap or self.orders_back or height <= 2:
            return []
        lines = [line for text in self._recap for line in wrapped(text, width, hang=2)[:3]]
        if height < 5:
            return lines[: height - 1]
        return [*lines[: height - max(2, height // 4)], muted("─" * width)]

    def _lines_of(self, point: Point, width: int) -> list[Content]:
        said = point.entry.says[-self.size.height :]
        return paragraphs(
            (event_text(self.state.setup, point.entry, e) for e in said), width, hang=2
        )

    def action_scroll_log(self, key: str) -> None:
        back = max(0, self.orders_back - lines_moved_by(key, self.size.height))
        if any(islice(self.view.history.backwards(), back, None)):
            self.orders_back = back

    def on_mouse_scroll_down(self) -> None:
        self.action_scroll_log("down")

    def on_mouse_scroll_up(self) -> None:
        self.action_scroll_log("up")
