"""Typing one miniature, or pasting many."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, Label, TextArea

from hexfront_engine.collection import importers
from hexfront_engine.collection.importers import cells
from hexfront_engine.collection.importers.tables import HEADINGS, as_cell
from hexfront_engine.collection.miniature import Miniature
from hexfront_tui import keymap
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.screens.base_screen import BaseScreen
from hexfront_tui.widgets.title_bar import title_bar


class EntryForm(BaseScreen[None]):
    KEYMAP = keymap.FORM
    CSS_PATH = "forms.tcss"
    KEYS_FIRST = True
    AUTO_FOCUS = "Input"

    def __init__(self, entry: Miniature | None, keep: Callable[[Miniature], object]) -> None:
        super().__init__()
        self._entry, self._keep = entry, keep

    def compose(self) -> ComposeResult:
        values = self._entry.model_dump(exclude_none=True) if self._entry else {"copies": 1}
        yield title_bar("Edit" if self._entry else "Add")
        with Vertical(id="form"):
            for field in HEADINGS:
                with Horizontal():
                    yield Label(field.title())
                    yield Input(as_cell(values.get(field)), id=field, compact=True)
        yield self.status_bar

    def guidance(self) -> Content:
        return muted(
            "A figure has points, and a 'Mech has tons. Unique and Infiltrate take yes or no."
        )

    def action_save(self) -> None:
        entry = cells.miniature({str(box.id): box.value for box in self.query(Input)})

        def save() -> None:
            self._keep(entry)
            if self.is_active:
                self.dismiss()

        self.patiently(save)


class PasteForm(BaseScreen[None]):
    KEYMAP = keymap.PASTE
    KEYS_FIRST = True
    AUTO_FOCUS = "TextArea"

    def __init__(self, keep: Callable[[list[Miniature]], object]) -> None:
        super().__init__()
        self._keep = keep

    def compose(self) -> ComposeResult:
        yield title_bar("Paste a list")
        yield TextArea(show_line_numbers=True, placeholder="X12 Scout Car 23 pts. (Militia)")
        yield self.status_bar

    def guidance(self) -> Content:
        return muted("Paste lines from the fan index, or rows of a spreadsheet with their header.")

    def action_save(self) -> None:
        entries = importers.read_text(self.query_one(TextArea).text)
        self.dismiss()
        self._keep(entries)
