"""What an import would do, to check and to correct before anything is written."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var
from textual.worker import WorkerCancelled, get_current_worker

from hexfront_engine.collection import editing
from hexfront_engine.collection.account import EXAMPLES, Section, account
from hexfront_engine.collection.importers.listing import NO_CHOICES, Choices, Listing, Progress
from hexfront_engine.collection.merging import Merge
from hexfront_engine.errors import HexfrontError
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.saves_folder import Saves
from hexfront_engine.text import sanitize
from hexfront_tui.formatting.styled_text import muted, progress_bar
from hexfront_tui.formatting.text_layout import BLANK, paragraphs
from hexfront_tui.keymap import LIST_KEYS, Action, WithKey
from hexfront_tui.screens.base_screen import HELP, Dialog
from hexfront_tui.screens.collection.prompts import which_column, which_encoding, which_field
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.title_bar import TitleBar

Read = Callable[[Choices, Progress], list[Listing]]

_SECONDS_BETWEEN_REPORTS = 0.1
_MOST_LINES = 1_000
"""Of one kind, even when all are asked for. More would take seconds to lay out."""


class Preview(NamedTuple):
    listings: list[Listing]
    merge: Merge | None
    """None if nothing can be imported."""
    refusals: list[str]


class ImportPreview(Dialog[str]):
    """Dismissed with what the import did, or with nothing if it is cancelled."""

    choices = var(NO_CHOICES, init=False)
    preview: var[Preview | None] = var(None, init=False, bindings=True)
    """None while the files are being read."""
    share_read = var(0.0, init=False)
    in_full = var(False, init=False)
    is_writing = var(False, init=False, bindings=True)

    def __init__(self, player: str, title: str, read: Read) -> None:
        super().__init__()
        self._player, self._read = player, read
        self._sections: list[Section] = []
        self.title_bar = TitleBar("Import", sanitize(title))
        self.page = LineView(self._lines, id="page", title="Preview")

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self.page
        yield self.status_bar

    def on_mount(self) -> None:
        self.watch_choices()

    def watch_choices(self) -> None:
        self.preview, self.share_read = None, 0.0
        self._read_in_thread(self.choices)

    def watch_share_read(self) -> None:
        self.page.update()

    def watch_preview(self) -> None:
        self.page.scroll_home(animate=False)
        self.watch_in_full()

    def watch_in_full(self) -> None:
        self._sections = []
        if self.preview and self.preview.merge:
            most = _MOST_LINES if self.in_full else EXAMPLES
            sections = account(self.preview.listings, self.preview.merge, most)
            # What needs checking comes first, where it is seen without scrolling.
            self._sections = sorted(sections, key=lambda section: not section.to_check)
        self.page.update()

    def _own_collections(self) -> Collections:
        """For a thread, which may wait for the lock."""
        return Collections(Saves(self.app.saves.folder))

    @work(thread=True, exclusive=True)
    def _read_in_thread(self, choices: Choices) -> None:
        worker, due = get_current_worker(), monotonic()

        def report(share: float) -> None:
            nonlocal due
            if worker.is_cancelled:
                raise WorkerCancelled
            if monotonic() >= due:
                due = monotonic() + _SECONDS_BETWEEN_REPORTS
                self.app.call_from_thread(setattr, self, "share_read", share)

        try:
            preview = self._previewed(self._read(choices, report))
        except WorkerCancelled:
            return
        if not worker.is_cancelled:
            self.app.call_from_thread(setattr, self, "preview", preview)

    def _previewed(self, listings: list[Listing]) -> Preview:
        refusals = [listing.refusal for listing in listings if listing.refusal]
        if len(refusals) == len(listings):
            return Preview(listings, None, refusals)
        try:
            merge = editing.preview_import(self._own_collections(), self._player, listings)
        except HexfrontError as trouble:
            return Preview(listings, None, [*refusals, sanitize(str(trouble))])
        return Preview(listings, merge, refusals)

    def _lines(self, width: int) -> list[Content]:
        if self.preview is None:
            bar = progress_bar(round(100 * self.share_read), 100, min(width, 60), "$primary")
            return [Content(f"Reading… {self.share_read:.0%}"), bar]
        texts = []
        if self.preview.merge:
            texts += [
                Content.styled(editing.summary(self.preview.merge, done=False), "bold"),
                BLANK,
            ]
        for refusal in self.preview.refusals[:_MOST_LINES]:
            first, *faults = refusal.splitlines()
            texts += [Content.styled(f"✗ {first}", "$error"), *map(Content, faults), BLANK]
        for title, lines, to_check in self._sections:
            texts.append(Content.styled(title, "bold $warning" if to_check else "bold $primary"))
            texts += [*(Content(f"  {line}") for line in lines), BLANK]
        return paragraphs(texts[:-1], width, hang=4)

    def guidance(self) -> Content:
        if self.is_writing:
            return muted("Saving…")
        # The account is the command line's too, and names its options.
        text = "Nothing changes until Enter."
        if not self._without_table():
            text += " c picks another column (--column)."
        if not self._without_text_file():
            text += " e picks another encoding (--encoding)."
        return muted(text)

    # Guards.

    @property
    def _listings(self) -> list[Listing]:
        return self.preview.listings if self.preview else []

    def _while_writing(self) -> str | None:
        return "It is being saved. Afterwards, u takes it back." if self.is_writing else None

    def _while_busy(self) -> str | None:
        return self._while_writing() if self.preview else "It is still being read."

    def _without_merge(self) -> str | None:
        if self.preview and not self.preview.merge:
            return "There is nothing to import."
        return self._while_busy()

    def _without_table(self) -> str | None:
        if self.preview and not any(listing.tables for listing in self._listings):
            return "There is no table here, and so no column to choose."
        return self._while_busy()

    def _without_text_file(self) -> str | None:
        if self.preview and not any(listing.encoding for listing in self._listings):
            return "Only a text file has an encoding to choose."
        return self._while_busy()

    # Keys.

    def choose_column(self) -> None:
        tables = [table for listing in self._listings for table in listing.tables]

        def take(field: str, heading: str) -> None:
            self.choices = self.choices.with_column(field, heading)

        self.offer(
            which_field(lambda field: self.ask(which_column(field, tables, partial(take, field))))
        )

    def choose_encoding(self) -> None:
        def take(encoding: str | None) -> None:
            self.choices = self.choices._replace(encoding=encoding)

        self.ask(which_encoding(take))

    def toggle_full(self) -> None:
        self.in_full = not self.in_full

    def scroll_page(self, key: str) -> None:
        self.page.scroll_by_key(key)

    def confirm(self) -> None:
        self.is_writing = True
        self._write_in_thread(self._listings)

    @work(thread=True, group="writing")
    def _write_in_thread(self, listings: list[Listing]) -> None:
        try:
            merge = editing.import_listings(self._own_collections(), self._player, listings)
        except HexfrontError as refusal:
            self.app.call_from_thread(self._not_written, refusal)
        else:
            self.app.call_from_thread(self._written, editing.summary(merge))

    def _not_written(self, refusal: HexfrontError) -> None:
        self.is_writing = False
        self.refuse(refusal)

    def _written(self, said: str) -> None:
        while not self.is_active:  # Help or the palette was opened meanwhile.
            self.app.pop_screen()
        self.dismiss(said)

    # fmt: off
    KEYMAP = (
        Action(("enter",), "Import", confirm, "Import it as shown. One u takes it all back", guard=_without_merge),
        Action("c", "Column", choose_column, "Take a field from another column", guard=_without_table),
        Action("e", "Encoding", choose_encoding, "Read the text in another encoding", guard=_without_text_file),
        Action("a", "All lines", toggle_full, "List the lines that are summed up, or sum them up again", guard=_without_merge),
        Action(LIST_KEYS, "Scroll", WithKey(scroll_page), "Scroll"),
        HELP,
        Action(("escape", "q"), "Cancel", Dialog.go_back, "Cancel the import", guard=_while_writing, pinned="always"),
    )
    # fmt: on
