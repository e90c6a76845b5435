"""Listing and editing a player's miniatures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual import events, on, work
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import clamp
from textual.reactive import var

from hexfront_engine import limits
from hexfront_engine.collection import editing, importers
from hexfront_engine.collection.importers.tables import write_csv
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.collection.search import search
from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.games import manage
from hexfront_engine.storage.collections import ADDED_DESIGNS, Collections
from hexfront_engine.storage.saves_folder import COLLECTIONS, Saves
from hexfront_engine.text import defused, folded
from hexfront_tui.formatting.miniature import miniature_row
from hexfront_tui.formatting.styled_text import muted, progress_bar
from hexfront_tui.formatting.text_layout import paragraphs
from hexfront_tui.keymap import Action
from hexfront_tui.screens.base_screen import BACK, HELP, BaseScreen
from hexfront_tui.screens.collection.forms import EntryForm, PasteForm
from hexfront_tui.screens.collection.prompts import whose_collection
from hexfront_tui.screens.reading import ReadingScreen
from hexfront_tui.screens.save_file import save_file
from hexfront_tui.textual_patches import required_var
from hexfront_tui.widgets.prompts import Question, path_question, yes_or_no
from hexfront_tui.widgets.row_list import RowList, list_keys
from hexfront_tui.widgets.title_bar import TitleBar


class Listing(NamedTuple):
    """A collection as it was last read."""

    player: str
    owner: str
    """Whose it is, if the player shares another's."""
    entries: list[Miniature]
    trouble: str = ""

    @property
    def title(self) -> str:
        if self.player == ADDED_DESIGNS:
            return "Added Standard Designs"
        if folded(self.owner) != folded(self.player):
            return f"{self.player}, using {self.owner}'s"
        return self.player


class CollectionScreen(BaseScreen[None]):
    listing: var[Listing] = required_var(bindings=True)
    wanted = var("", init=False, bindings=True)
    """What is being searched for."""

    def __init__(self, player: str) -> None:
        super().__init__()
        self.collections = Collections(self.app.saves)
        self.set_reactive(CollectionScreen.listing, self._read(player))
        self.found: list[Miniature] = []
        self.title_bar = TitleBar("Collection")
        self.rows = RowList(self._row, "Miniatures")

    def compose(self) -> ComposeResult:
        self.watch_listing()
        yield self.title_bar
        yield self.rows
        yield self.status_bar

    @property
    def player(self) -> str:
        return self.listing.player

    @property
    def selected(self) -> Miniature:
        return self.found[self.rows.cursor]

    def _read(self, player: str) -> Listing:
        try:
            entries = list(self.collections.of(player))
            return Listing(player, self.collections.owner(player), entries)
        except HexfrontError as trouble:
            return Listing(player, player, [], str(trouble))

    def _reload(self, select: Miniature | None = None) -> None:
        self.listing = self._read(self.player)
        if select in self.found:
            self.rows.highlighted = self.found.index(select)

    def watch_listing(self) -> None:
        self.title_bar.detail = Content(self.listing.title)
        self.rows.when_empty = (
            self.listing.trouble
            or "Nothing here yet. Press a to add an entry, or p to paste a list."
        )
        self._find(cursor=None)

    def watch_wanted(self) -> None:
        self._find(cursor=0)

    def _find(self, cursor: int | None) -> None:
        self.found = search(self.wanted, self.listing.entries)
        self.rows.show(len(self.found), cursor, f"/{self.wanted}" if self.wanted else "")

    def _row(self, index: int, width: int) -> Content:
        entry = self.found[index]
        return miniature_row(entry, Content(f"×{entry.copies}"), width, dimmed=not entry.copies)

    def guidance(self) -> Content:
        return muted(f"{editing.totals(self.listing.entries)}.")

    # Guards.

    def _without_entry(self) -> str | None:
        return None if self.found else "No entry is selected."

    def _without_damage(self) -> str | None:
        return None if self.listing.trouble else "The collections are not damaged."

    def _among_designs(self) -> str | None:
        if self.player == ADDED_DESIGNS:
            return "Every player has the Standard Designs already."
        return None

    # One entry. A write may wait, so each is told whose collection it is for.

    def _replace(self, player: str, old: Miniature | None, new: Miniature | None) -> None:
        try:
            self.collections.change(player, lambda entries: editing.replaced(entries, old, new))
        except Refused:
            self._reload()  # Another terminal may have changed it.
            raise

    def _change(self, old: Miniature, new: Miniature | None) -> None:
        self.write(partial(self._replace, self.player, old, new), lambda _: self._reload(new))

    def _open_form(self, entry: Miniature | None) -> None:
        form = EntryForm(entry, partial(self._replace, self.player, entry))
        self.app.push_screen(form, self._reload)

    def add(self) -> None:
        self._open_form(None)

    @on(RowList.OptionSelected)
    def edit(self) -> None:
        self._open_form(self.selected)

    def change_copies(self, by: int) -> None:
        entry = self.selected
        self._change(entry, entry.updated(copies=clamp(entry.copies + by, 0, limits.COPIES)))

    def one_more(self) -> None:
        self.change_copies(1)

    def one_fewer(self) -> None:
        self.change_copies(-1)

    def remove_entry(self) -> None:
        remove = partial(self._change, self.selected, None)
        self.offer(yes_or_no(f"Remove {self.selected.described}?", "Remove", remove))

    def start_search(self) -> None:
        def want(text: str) -> None:
            self.wanted = text

        hint = "Part of a name, id, faction or type."
        self.ask(Question("/", want, self.wanted, hint, preview=want, cancel=partial(want, "")))

    # Many entries.

    def import_files(self) -> None:
        def read(path: Path) -> None:
            self._import(self.player, partial(importers.read_all, [path], self._show_progress))

        self.ask(
            path_question("Import", "A folder, or a CSV, TSV, XLSX, ODS, .mtf or .ssw file.", read)
        )

    def paste_list(self) -> None:
        self.app.push_screen(PasteForm(), self._import_list)

    def on_paste(self, event: events.Paste) -> None:
        if not self.status_bar.question:
            with self.refusals_shown():
                self._import_list(importers.read_text(event.text))

    def _import_list(self, entries: list[Miniature] | None) -> None:
        if entries is not None:
            self._import(self.player, partial(importers.Reading, [entries], []))

    def _show_progress(self, done: int, files: int) -> None:
        if done % 50 == 0:
            bar = progress_bar(done, files, 30, "$primary")
            self.app.call_from_thread(self.say, bar + f" {done:,} of {files:,} files")

    @work(thread=True)
    def _import(self, player: str, read: Callable[[], importers.Reading]) -> None:
        # This thread has collections of its own, and may wait for the lock.
        collections = Collections(Saves(self.app.saves.folder))
        said, refusals = "", list[str]()
        try:
            lists, refusals = read()
            said = editing.import_lists(collections, player, lists) if lists else ""
        except HexfrontError as refusal:
            refusals.append(str(refusal))
        self.app.call_from_thread(self._imported, said, "\n".join(refusals))

    def _imported(self, said: str, refusals: str) -> None:
        self._reload()
        if refusals:
            lines = [Content(line) for line in defused(f"{said}\n{refusals}".strip()).splitlines()]
            page = ReadingScreen("Import", lambda width: paragraphs(lines, width, hang=4))
            self.app.push_screen(page)
        self.say(said or "Nothing was imported.")

    def export(self) -> None:
        def write(path: Path) -> None:
            save_file(self, path, write_csv(self.collections.of(self.player)))

        hint = "A CSV file, which can be imported again."
        self.ask(path_question("Export to", hint, write, "collection.csv"))

    # Whole collections.

    def _turn_to(self, player: str) -> None:
        self.wanted, self.listing = "", self._read(player)

    def other_player(self) -> None:
        self.ask(whose_collection(self.collections, self._turn_to))

    def added_designs(self) -> None:
        self._turn_to(ADDED_DESIGNS)
        self.say("Any number of these may be fielded in Overrun, like the built-in designs.")

    def share(self) -> None:
        def use(owner: str) -> None:
            self.write(partial(self.collections.share, self.player, owner), self._reload)

        question = whose_collection(self.collections, use, "Use the collection of")
        hint = f"Another player's name, or {self.player} for their own again."
        self.ask(question._replace(hint=hint))

    def recover(self) -> None:
        def recovered(said: str) -> None:
            self._reload()
            self.say(said)

        self.write(partial(manage.recover, self.app.saves, COLLECTIONS), recovered)

    # fmt: off
    KEYMAP = (
        Action("a", "Add", add, "Add an entry"),
        Action(("enter", "e"), "Edit", edit, "Edit the selected entry", guard=_without_entry),
        Action("+", "One more", one_more, "Own one more", guard=_without_entry),
        Action("-", "One fewer", one_fewer, "Own one fewer", guard=_without_entry),
        Action(("x", "delete"), "Remove", remove_entry, "Remove the selected entry", guard=_without_entry),
        Action("/", "Search", start_search, "Search as you type"),
        Action("i", "Import", import_files, "Import a file or a folder", host_only=True),
        Action("p", "Paste", paste_list, "Paste lines from a spreadsheet or the fan index"),
        Action("o", "Other player", other_player, "Go to another player's collection", host_only=True),
        Action("d", "Designs", added_designs, "Go to the Standard Designs that the group has added", host_only=True),
        Action("s", "Share", share, "Have this player use another's collection", guard=_among_designs, host_only=True),
        Action("E", "Export", export, "Write the collection as CSV", host_only=True),
        Action("R", "Recover", recover, "Bring back the newest good backup of damaged collections", guard=_without_damage, host_only=True),
        list_keys(), HELP, BACK,
    )
    # fmt: on
