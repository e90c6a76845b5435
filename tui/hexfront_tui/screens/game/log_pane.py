"""The latest orders, and the notes that players left for next time."""

from itertools import islice

from textual.content import Content

from hexfront_engine.views.history import History, Point
from hexfront_tui.formatting.log import event_text
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.formatting.text_layout import paragraphs
from hexfront_tui.widgets.line_view import LineView

_PINNED_NOTES = 2


class LogPane(LineView):
    """It lays out only what is in view, so a long game costs no more than a short one."""

    def __init__(self, history: History) -> None:
        super().__init__(id="log", title="Log")
        self.history = history
        self._back = 0
        """How many orders the view is scrolled back by."""
        self._notes = list(islice(history.notes(), _PINNED_NOTES))
        """Pinned until the next order, for a group that is setting the table up again."""
        self._drawn: dict[tuple[int, int, int], list[Content]] = {}

    def show(self, history: History) -> None:
        if history is not self.history:
            if next(history.backwards()) != next(self.history.backwards()):
                self._back, self._notes = 0, []
            if history.setup is not self.history.setup:
                self._drawn.clear()
            self.history = history
            self.redraw()

    def lay_out(self, width: int) -> list[Content]:
        height, lines, oldest = self.size.height, list[Content](), 0
        for point in islice(self.history.backwards(), self._back, None):
            if len(lines) >= height:
                break
            lines, oldest = self._lines_of(point, width) + lines, point.number
        pinned = [
            line
            for note in reversed(self._notes)
            if note.number <= oldest
            for line in self._lines_of(note, width)[:3]
        ]
        pinned = pinned[-(height // 2) :] if height > 2 and not self._back else []
        pinned += [muted("⋯")] * bool(pinned and height > 4)
        shown = lines[-(height - len(pinned)) :]
        # Leave out the tail of a sentence whose start is out of view, unless it is all there is.
        start = next((at for at, line in enumerate(shown) if not line.plain.startswith(" ")), 0)
        return pinned + shown[start:]

    def _lines_of(self, point: Point, width: int) -> list[Content]:
        if len(self._drawn) > 500:
            self._drawn.clear()
        if (key := (point.number, point.entry.at, width)) not in self._drawn:
            texts = (
                event_text(self.history.setup, point.entry, event) for event in point.entry.says
            )
            self._drawn[key] = paragraphs(texts, width, hang=2)
        return self._drawn[key]

    def action_step(self, key: str) -> None:
        back = max(0, self._back - self.distance(key))
        if any(islice(self.history.backwards(), back, None)):
            self._back = back
            self.redraw()
