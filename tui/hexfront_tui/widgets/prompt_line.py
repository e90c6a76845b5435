"""The line in which a `Question` is answered."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.suggester import Suggester
from textual.widgets import Input

from hexfront_engine import limits
from hexfront_tui.formatting.text_layout import fit
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Question


class PromptLine(Horizontal):
    BINDINGS = [
        Binding("escape", "cancel"),
        Binding("tab", "complete"),
        Binding("up", "recall(1)"),
        Binding("down", "recall(-1)"),
    ]

    class Cancelled(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.question = Question("", print)
        self.label = LineView(lambda width: [fit(self._label, width - 1)])
        self.input = Input(compact=True, select_on_focus=False, max_length=limits.ORDER_LINE + 1)
        self.input.cursor_blink = False
        self.input.suggester = _Completer(self)
        self._label, self._recalled = Content(), -1

    def compose(self) -> ComposeResult:
        yield self.label
        yield self.input

    def open(self, question: Question) -> None:
        self.question, self._recalled = question, -1
        self._label = Content.assemble(" ", question.label).stylize_before("bold $primary")
        self.label.styles.width = min(self._label.cell_length + 1, self.app.size.width * 2 // 3)
        self.label.redraw()
        self._fill(question.text)
        if question.replace:
            self.input.select_all()

    def _fill(self, text: str) -> None:
        self.input.value = text
        self.input.cursor_position = len(text)

    def action_cancel(self) -> None:
        self.post_message(self.Cancelled())

    def action_complete(self) -> None:
        if self.question.complete and (text := self.question.complete(self.input.value)):
            self._fill(text)

    def action_recall(self, step: int) -> None:
        if history := self.question.history:
            self._recalled = max(-1, min(self._recalled + step, len(history) - 1))
            self._fill(history[self._recalled] if self._recalled >= 0 else "")


class _Completer(Suggester):
    def __init__(self, prompt: PromptLine) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._prompt = prompt

    async def get_suggestion(self, value: str) -> str | None:
        complete = self._prompt.question.complete
        whole = complete(value) if complete else None
        return whole if whole and whole.startswith(value) else None
