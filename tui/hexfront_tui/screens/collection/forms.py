"""Typing one miniature, or pasting many."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, Label, TextArea

from hexfront_engine.collection.export import as_cell
from hexfront_engine.collection.importers import cells
from hexfront_engine.collection.miniature import FIELDS, Miniature
from hexfront_engine.views.guidance import captions
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.screens.base_screen import ESCAPE_BACK, Dialog
from hexfront_tui.widgets.text_input import TextInput
from hexfront_tui.widgets.title_bar import TitleBar


class EntryForm(Dialog[Miniature]):
    """Dismissed with the entry, once `keep` has written it. A refusal leaves the form open."""

    CSS_PATH = "forms.tcss"
    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("enter", "save", "Save", priority=True, tooltip="Save the entry"),
        Binding("tab,down", "app.focus_next", "Next field", priority=True, tooltip="Go to the next field"),
        Binding("shift+tab,up", "app.focus_previous", priority=True, tooltip="Go to the field before"),
        ESCAPE_BACK,
    ]  # fmt: skip

    def __init__(self, entry: Miniature | None, keep: Callable[[Miniature], object]) -> None:
        super().__init__()
        self._entry, self._keep = entry, keep

    def compose(self) -> ComposeResult:
        values = self._entry.model_dump() if self._entry else {"copies": 1}
        yield TitleBar("Edit" if self._entry else "Add")
        with Vertical(id="form", classes="body framed"):
            for field in FIELDS:
                with Horizontal():
                    yield Label(field.title())
                    yield TextInput(as_cell(values.get(field)), id=field, compact=True)
        yield self.status_bar

    def guidance(self) -> Content:
        return muted(f"{captions.POINTS_OR_TONS} Unique and Infiltrate take yes or no.")

    def action_save(self) -> None:
        entry = cells.miniature({str(box.id): box.value for box in self.query(Input)})

        def close(_: object) -> None:
            if self.is_active:
                self.dismiss(entry)

        self.write(partial(self._keep, entry), close)


class PasteForm(Dialog[str]):
    """Dismissed with the text."""

    AUTO_FOCUS = "TextArea"
    BINDINGS = [
        Binding("tab", "read", "Preview", priority=True, tooltip="See what importing this would do"),
        ESCAPE_BACK,
    ]  # fmt: skip

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self._text = text

    def compose(self) -> ComposeResult:
        yield TitleBar("Paste a list")
        example = "X12 Scout Car 23 pts. (Militia)"
        yield TextArea(self._text, show_line_numbers=True, placeholder=example, classes="body")
        yield self.status_bar

    def guidance(self) -> Content:
        return muted("Paste an army list, or rows of a spreadsheet with their header.")

    def action_read(self) -> None:
        self.dismiss(self.query_one(TextArea).text)
