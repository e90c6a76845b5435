"""Listing and editing a player's miniatures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual import events, work
from textual.app import ComposeResult
from textual.content import Content

from hexfront_engine import limits
from hexfront_engine.collection import editing, importers
from hexfront_engine.collection.importers.tables import write_csv
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.collection.search import search
from hexfront_engine.errors import HexfrontError
from hexfront_engine.games import manage
from hexfront_engine.rules.setup import player_name
from hexfront_engine.storage.collections import ADDED_DESIGNS, Collections
from hexfront_engine.storage.saves_folder import COLLECTIONS, Saves
from hexfront_engine.text import defused, folded
from hexfront_tui import keymap
from hexfront_tui.formatting.miniature import miniature_row
from hexfront_tui.formatting.styled_text import muted, progress_bar
from hexfront_tui.formatting.text_layout import paragraphs
from hexfront_tui.keymap import Action
from hexfront_tui.screens.base_screen import BaseScreen
from hexfront_tui.screens.collection.forms import EntryForm, PasteForm
from hexfront_tui.widgets.prompts import Question, path_question, yes_or_no
from hexfront_tui.widgets.row_list import RowList
from hexfront_tui.widgets.title_bar import title_bar


def whose_collection(
    collections: Collections, then: Callable[[str], object], label: str = "Whose collection?"
) -> Question:
    try:
        known = collections.players()
    except HexfrontError:  # The collection screen says what is wrong.
        known = []

    def complete(start: str) -> str | None:
        return next(
            (
                start + name[len(start) :]
                for name in known
                if start and name.lower().startswith(start.lower())
            ),
            None,
        )

    hint = f"A player's name. These have one: {', '.join(known)}." if known else "A player's name."
    return Question(label, lambda typed: then(player_name(typed)), hint=hint, complete=complete)


class CollectionScreen(BaseScreen[None]):
    KEYMAP = keymap.COLLECTION

    def __init__(self, player: str) -> None:
        super().__init__()
        self.player, self.collections = player, Collections(self.hexfront.saves)
        self.entries: list[Miniature] = []
        self.found: list[Miniature] = []
        self.wanted, self.whose, self.trouble = "", "", ""
        self.banner = title_bar("Collection", lambda: self.whose)
        self.rows = RowList(self._row)

    def compose(self) -> ComposeResult:
        self._load()
        yield self.banner
        yield self.rows
        yield self.status_bar

    def _load(self, select: Miniature | None = None) -> None:
        try:
            self.entries, owner = (
                list(self.collections.of(self.player)),
                self.collections.owner(self.player),
            )
            self.trouble = ""
        except HexfrontError as trouble:
            self.entries, owner, self.trouble = [], self.player, str(trouble)
        shared = f", using {owner}'s" * (folded(owner) != folded(self.player))
        self.whose = (
            "Added Standard Designs" if self.player == ADDED_DESIGNS else self.player + shared
        )
        self.rows.when_empty = (
            self.trouble or "Nothing here yet. Press a to add an entry, or p to paste a list."
        )
        self._find(self.wanted, select)
        self.banner.redraw()

    def _find(self, text: str, select: Miniature | None = None) -> None:
        self.found = search(text, self.entries)
        self.rows.retitle("Miniatures", text and f"/{text}")
        cursor = (
            self.found.index(select) if select in self.found else 0 if text != self.wanted else None
        )
        self.wanted = text
        self.rows.show(len(self.found), cursor)

    def _row(self, index: int, width: int) -> Content:
        entry = self.found[index]
        return miniature_row(entry, Content(f"×{entry.copies}"), width, dimmed=not entry.copies)

    def guidance(self) -> Content:
        return muted(f"{editing.totals(self.entries)}.")

    def why_not(self, action: Action) -> str | None:
        if action.do == "recover" and not self.trouble:
            return "The collections are not damaged."
        if action.do.startswith(("edit", "copies", "remove")) and not self.found:
            return "No entry is selected."
        if action.do == "share" and self.player == ADDED_DESIGNS:
            return "Every player has the Standard Designs already."
        return super().why_not(action)

    # One entry.

    def _replace(self, old: Miniature | None, new: Miniature | None) -> None:
        try:
            self.collections.change(
                self.player, lambda entries: editing.replaced(entries, old, new)
            )
        finally:
            self._load(new)
            self.redraw()

    def action_add(self) -> None:
        self.app.push_screen(EntryForm(None, partial(self._replace, None)))

    def action_edit(self) -> None:
        entry = self.found[self.rows.cursor]
        self.app.push_screen(EntryForm(entry, partial(self._replace, entry)))

    def on_row_list_chosen(self) -> None:
        self.action_edit()

    def action_copies(self, by: int) -> None:
        entry = self.found[self.rows.cursor]
        self.patiently(
            partial(
                self._replace,
                entry,
                entry.updated(copies=max(0, min(entry.copies + by, limits.COPIES))),
            )
        )

    def action_remove(self) -> None:
        entry = self.found[self.rows.cursor]
        self.offer(
            yes_or_no(
                f"Remove {entry.described}?",
                "Remove",
                lambda: self.patiently(partial(self._replace, entry, None)),
            )
        )

    def action_search(self) -> None:
        self.ask(
            Question(
                "/",
                self._find,
                self.wanted,
                "Part of a name, id, faction or type.",
                self._find,
                cancel=partial(self._find, ""),
            )
        )

    # Many entries.

    def action_import(self) -> None:
        hint = "A folder, or a CSV, TSV, XLSX, ODS, .mtf or .ssw file."
        self.ask(
            path_question(
                "Import",
                hint,
                lambda path: self._import(partial(importers.read_all, [path], self._progress)),
            )
        )

    def action_paste(self) -> None:
        self.app.push_screen(PasteForm(self._import_list))

    def on_paste(self, event: events.Paste) -> None:
        if not self.status_bar.question:
            with self.refusals_shown():
                self._import_list(importers.read_text(event.text))

    def _import_list(self, entries: list[Miniature]) -> None:
        self._import(lambda: importers.Reading([entries], []))

    def _progress(self, done: int, files: int) -> None:
        if done % 50 == 0:
            self.app.call_from_thread(
                self.say,
                progress_bar(done, files, 30, "$primary") + f" {done:,} of {files:,} files",
            )

    @work(thread=True)
    def _import(self, read: Callable[[], importers.Reading]) -> None:
        # This thread has collections of its own, and may wait for the lock.
        collections = Collections(Saves(self.hexfront.saves.folder))
        said, refusals = "", list[str]()
        try:
            lists, refusals = read()
            said = editing.import_lists(collections, self.player, lists) if lists else ""
        except HexfrontError as refusal:
            refusals.append(str(refusal))
        self.app.call_from_thread(self._imported, said, "\n".join(refusals))

    def _imported(self, said: str, refusals: str) -> None:
        self._load()
        self.redraw()
        if refusals:
            from hexfront_tui.screens.reading import ReadingScreen

            lines = [Content(line) for line in defused(f"{said}\n{refusals}".strip()).splitlines()]
            self.app.push_screen(
                ReadingScreen("Import", lambda width: paragraphs(lines, width, hang=4))
            )
        self.say(said or "Nothing was imported.")

    def action_export(self) -> None:
        def write(path: Path) -> None:
            self.write_file(path, write_csv(self.collections.of(self.player)))

        self.ask(
            path_question(
                "Export to", "A CSV file, which can be imported again.", write, "collection.csv"
            )
        )

    # Whole collections.

    def _turn_to(self, player: str) -> None:
        self.player, self.wanted = player, ""
        self._load()

    def action_other(self) -> None:
        self.ask(whose_collection(self.collections, self._turn_to))

    def action_designs(self) -> None:
        self._turn_to(ADDED_DESIGNS)
        self.say("Any number of these may be fielded in Overrun, like the built-in designs.")

    def action_share(self) -> None:
        def share(owner: str) -> None:
            self.collections.share(self.player, owner)
            self._load()

        question = whose_collection(
            self.collections,
            lambda owner: self.patiently(partial(share, owner)),
            "Use the collection of",
        )
        self.ask(
            question._replace(hint=f"Another player's name, or {self.player} for their own again.")
        )

    def action_recover(self) -> None:
        def recover() -> None:
            self.say(manage.recover(self.hexfront.saves, COLLECTIONS))
            self._load()

        self.patiently(recover)
