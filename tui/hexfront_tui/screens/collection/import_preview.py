"""What an import would do, to check and to correct before anything is written."""

from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic
from typing import NamedTuple

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.reactive import var
from textual.widgets import ProgressBar, Static
from textual.worker import WorkerCancelled, get_current_worker

from hexfront_engine.collection import editing
from hexfront_engine.collection.import_overrides import Switch, switched, switches
from hexfront_engine.collection.import_report import EXAMPLES, import_report
from hexfront_engine.collection.importers.listing import NO_CHOICES, Choices, Listing, Progress
from hexfront_engine.collection.merging import Merge
from hexfront_engine.errors import HexfrontError
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.saves_folder import Saves
from hexfront_engine.text import sanitize
from hexfront_tui.bindings import PINNED
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.formatting.text_layout import BLANK
from hexfront_tui.screens.base_screen import SHOW_HELP, Dialog
from hexfront_tui.screens.collection.prompts import which_column, which_encoding, which_field
from hexfront_tui.widgets.page import Page
from hexfront_tui.widgets.row_list import RowList
from hexfront_tui.widgets.title_bar import TitleBar

Read = Callable[[Choices, Progress], list[Listing]]

_SECONDS_BETWEEN_REPORTS = 0.1
_MOST_LINES = 1_000
"""The most lines of one kind to show, even when all are asked for. More are slow to lay out."""


class Preview(NamedTuple):
    listings: list[Listing]
    """The listings as they were read, before any entry was switched on or off."""
    merge: Merge | None
    """None if nothing can be imported."""
    refusals: list[str]


class ImportPreview(Dialog[str]):
    """Dismissed with what the import did, or with nothing if it is cancelled."""

    DEFAULT_CSS = """
    ImportPreview {
        & > Page { height: 3fr; }
        & > RowList { height: 2fr; }
    }
    """
    AUTO_FOCUS = "RowList"
    BINDINGS = [
        Binding("enter", "confirm", "Import", priority=True, tooltip="Import it as shown. One u takes it all back"),
        Binding("space", "switch", "On/off", tooltip="Leave the selected entry out, or take a title in"),
        Binding("c", "choose_column", "Column", tooltip="Take a field from another column"),
        Binding("e", "choose_encoding", "Encoding", tooltip="Read the text in another encoding"),
        Binding("a", "toggle_full", "All lines", tooltip="List the lines that are summed up, or sum them up again"),
        Binding("tab", "app.focus_next", "Other pane", tooltip="Move between the report and the entries"),
        SHOW_HELP,
        Binding("escape,q", "go_back", "Cancel", tooltip="Cancel the import", group=PINNED),
    ]  # fmt: skip

    choices = var(NO_CHOICES, init=False)
    preview: var[Preview | None] = var(None, init=False, bindings=True)
    """None while the files are being read."""
    in_full = var(False, init=False)
    is_writing = var(False, init=False, bindings=True)

    def __init__(self, player: str, title: str, read: Read) -> None:
        super().__init__()
        self._player, self._title, self._read = player, title, read
        self._chosen: dict[str, bool] = {}
        self._switches: list[Switch] = []
        self._report = Static()
        self._progress = ProgressBar(1, show_eta=False)
        self._rows = RowList(self._row, "Entries")

    def compose(self) -> ComposeResult:
        yield TitleBar("Import", sanitize(self._title))
        with Page() as page:
            page.border_title = "Preview"
            yield self._report
            yield self._progress
        yield self._rows
        yield self.status_bar

    def on_mount(self) -> None:
        self.watch_choices()

    def watch_choices(self) -> None:
        self.preview = None
        self._report.update("Reading…")
        self._progress.update(progress=0)
        self._read_in_thread(self.choices)

    def watch_preview(self) -> None:
        self._progress.display = self.preview is None
        self._switches = switches(self._listings, self._chosen)
        self._rows.show(len(self._switches))
        self.watch_in_full()

    def watch_in_full(self) -> None:
        if self.preview:
            self._report.update(Content("\n").join(self._report_lines(self.preview)))

    def _row(self, index: int, width: int) -> Content:
        switch = self._switches[index]
        if self._chosen.get(switch.key, switch.is_on):
            return Content.assemble(("[✓] ", "$primary"), switch.label)
        return muted(f"[ ] {switch.label}")

    def _own_collections(self) -> Collections:
        """Open the collections afresh for a worker thread, which may wait for the lock."""
        return Collections(Saves(self.app.saves.folder), for_a_seat=self.app.invited)

    @work(thread=True, exclusive=True)
    def _read_in_thread(self, choices: Choices) -> None:
        worker, due = get_current_worker(), monotonic()

        def report(share: float) -> None:
            nonlocal due
            if worker.is_cancelled:
                raise WorkerCancelled
            if monotonic() >= due:
                due = monotonic() + _SECONDS_BETWEEN_REPORTS
                self.app.call_from_thread(self._progress.update, progress=share)

        try:
            preview = self._previewed(self._read(choices, report))
        except WorkerCancelled:
            return
        if not worker.is_cancelled:
            self.app.call_from_thread(setattr, self, "preview", preview)

    @work(thread=True, exclusive=True)
    def _switch_in_thread(self, listings: list[Listing]) -> None:
        preview = self._previewed(listings)
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(setattr, self, "preview", preview)

    def _previewed(self, listings: list[Listing]) -> Preview:
        refusals = [listing.refusal for listing in listings if listing.refusal]
        if len(refusals) == len(listings):
            return Preview(listings, None, refusals)
        try:
            chosen = switched(listings, self._chosen)
            merge = editing.preview_import(self._own_collections(), self._player, chosen)
        except HexfrontError as trouble:
            return Preview(listings, None, [*refusals, sanitize(str(trouble))])
        return Preview(listings, merge, refusals)

    def _report_lines(self, preview: Preview) -> Iterator[Content]:
        sections = []
        if preview.merge:
            yield Content.styled(f"{editing.summary(preview.merge, done=False)}\n", "bold")
            most = _MOST_LINES if self.in_full else EXAMPLES
            sections = import_report(switched(preview.listings, self._chosen), preview.merge, most)
        for refusal in preview.refusals[:_MOST_LINES]:
            first, *faults = refusal.splitlines()
            yield from (Content.styled(f"✗ {first}", "$error"), *map(Content, faults), BLANK)
        # What needs checking comes first, where it is seen without scrolling.
        for title, lines, to_check in sorted(sections, key=lambda section: not section.to_check):
            yield Content.styled(title, "bold $warning" if to_check else "bold $primary")
            yield from (*(Content(f"  {line}") for line in lines), BLANK)

    def guidance(self) -> Content:
        if self.is_writing:
            return muted("Saving…")
        # The report is the command line's too, and names its options.
        text = "Nothing changes until Enter."
        if not self.why_not("choose_column"):
            text += " c picks another column (--column)."
        if not self.why_not("choose_encoding"):
            text += " e picks another encoding (--encoding)."
        return muted(text)

    @property
    def _listings(self) -> list[Listing]:
        return self.preview.listings if self.preview else []

    def why_not(self, action: str) -> str | None:
        if self.is_writing:
            return "It is being saved. Afterwards, u takes it back."
        if not self.preview:
            return None if action in ("go_back", "more_keys") else "It is still being read."
        match action:
            case "confirm" | "switch" | "toggle_full" if not self.preview.merge:
                return "There is nothing to import."
            case "choose_column" if not any(listing.tables for listing in self._listings):
                return "There is no table here, and so no column to choose."
            case "choose_encoding" if not any(listing.encoding for listing in self._listings):
                return "Only a text file has an encoding to choose."
        return None

    @on(RowList.OptionSelected)
    def action_switch(self) -> None:
        if self._switches and not self.is_writing:
            switch = self._switches[self._rows.cursor]
            # A new dict, since a thread may be reading the old one.
            self._chosen = self._chosen | {
                switch.key: not self._chosen.get(switch.key, switch.is_on)
            }
            self._rows.show(len(self._switches))
            self._switch_in_thread(self._listings)

    def action_choose_column(self) -> None:
        tables = [table for listing in self._listings for table in listing.tables]

        def take(field: str, heading: str) -> None:
            self.choices = self.choices.with_column(field, heading)

        self.offer(
            which_field(lambda field: self.ask(which_column(field, tables, partial(take, field))))
        )

    def action_choose_encoding(self) -> None:
        def take(encoding: str | None) -> None:
            self.choices = self.choices._replace(encoding=encoding)

        self.ask(which_encoding(take))

    def action_toggle_full(self) -> None:
        self.in_full = not self.in_full

    def action_confirm(self) -> None:
        self.is_writing = True
        self._write_in_thread(switched(self._listings, self._chosen))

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
