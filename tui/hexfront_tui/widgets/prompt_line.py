"""The line in which a `Question` is answered."""

from collections.abc import Callable, Sequence

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import clamp
from textual.suggester import Suggester
from textual.widgets import Input, Label

from hexfront_engine import limits
from hexfront_tui.widgets.prompts import AnswerCancelled, AnswerChanged, Answered, Question
from hexfront_tui.widgets.text_input import TextInput


class PromptLine(Horizontal):
    BINDINGS = [
        Binding("escape", "cancel"),
        Binding("tab", "complete"),
        Binding("up", "recall(1)"),
        Binding("down", "recall(-1)"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.label = Label()
        self.input = TextInput(compact=True, select_on_focus=False, max_length=limits.ORDER_LINE)
        self.input.cursor_blink = False
        self._completer = self.input.suggester = _Completer()
        self._history: Sequence[str] = ()
        self._recalled = -1

    def compose(self) -> ComposeResult:
        yield self.label
        yield self.input

    def open(self, question: Question) -> None:
        self._completer.complete = question.complete
        self.input.between_lines = question.between_lines
        self._history, self._recalled = question.history, -1
        self.label.update(Content.assemble(question.label))
        self._fill(question.text)
        if question.replace:
            self.input.select_all()

    def _fill(self, text: str) -> None:
        self.input.value = text
        self.input.cursor_position = len(text)

    @on(Input.Changed)
    def report_change(self, event: Input.Changed) -> None:
        event.stop()
        self.post_message(AnswerChanged())

    @on(Input.Submitted)
    def report_answer(self, event: Input.Submitted) -> None:
        event.stop()
        self.post_message(Answered(event.value))

    def action_cancel(self) -> None:
        self.post_message(AnswerCancelled())

    def action_complete(self) -> None:
        if self._completer.complete and (text := self._completer.complete(self.input.value)):
            self._fill(text)

    def action_recall(self, step: int) -> None:
        if self._history:
            self._recalled = clamp(self._recalled + step, -1, len(self._history) - 1)
            self._fill(self._history[self._recalled] if self._recalled >= 0 else "")


class _Completer(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self.complete: Callable[[str], str | None] | None = None

    async def get_suggestion(self, value: str) -> str | None:
        whole = self.complete(value) if self.complete else None
        return whole if whole and whole.startswith(value) else None
