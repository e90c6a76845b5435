"""Browsing and editing a player's miniatures."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import clamp
from textual.reactive import var

from hexfront_engine import limits
from hexfront_engine.collection import editing, importers
from hexfront_engine.collection.export import write_csv
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.collection.search import search
from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.games import versions
from hexfront_engine.games.notice import Notice
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.collections import ADDED_DESIGNS, Collections
from hexfront_engine.storage.saves_folder import COLLECTIONS
from hexfront_engine.text import folded
from hexfront_tui.bindings import HOST_ONLY
from hexfront_tui.formatting.miniature import miniature_row
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.screens.base_screen import GO_BACK, SHOW_HELP, BaseScreen
from hexfront_tui.screens.collection.forms import EntryForm, PasteForm
from hexfront_tui.screens.collection.import_preview import ImportPreview, Read
from hexfront_tui.screens.collection.prompts import whose_collection
from hexfront_tui.screens.save_file import save_file
from hexfront_tui.screens.versions.screen import VersionsScreen
from hexfront_tui.textual_patches import required_var
from hexfront_tui.widgets.prompts import Question, path_question, yes_or_no
from hexfront_tui.widgets.row_list import RowList
from hexfront_tui.widgets.title_bar import TitleBar

_NONE_YET = "Nothing here yet. Press a to add an entry, or p to paste a list."
_NONE_SHOWN = "Every entry is hidden, or does not fit the search."


class Loaded(NamedTuple):
    """A collection as it was last read."""

    player: str
    owner: str
    """The collection's owner, who differs from the player if it is shared."""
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
    AUTO_FOCUS = "RowList"
    BINDINGS = [
        Binding("a", "add", "Add", tooltip="Add an entry"),
        Binding("enter,e", "edit", "Edit", priority=True, tooltip="Edit the selected entry"),
        Binding("+", "one_more", "One more", tooltip="Own one more"),
        Binding("-", "one_fewer", "One fewer", tooltip="Own one fewer"),
        Binding("x,delete", "remove_entry", "Remove", tooltip="Remove the selected entry"),
        Binding("/", "start_search", "Search", tooltip="Search as you type"),
        Binding("i", "import_files", "Import", tooltip="Import a file or a folder"),
        Binding("p", "paste_list", "Paste", tooltip="Paste an army list, or rows of a spreadsheet"),
        Binding("u", "undo", "Undo", tooltip="Take back the latest change to this collection, or a whole import"),
        Binding("U", "redo", tooltip="Bring back what was undone"),
        Binding("h", "toggle_owned_only", "Hide ×0", tooltip="Hide the entries that are owned 0 times, or show them again"),
        Binding("o", "other_player", "Other player", tooltip="Go to another player's collection"),
        Binding("d", "added_designs", "Designs", tooltip="Go to the Standard Designs that the group has added"),
        Binding("s", "share", "Share", tooltip="Have this player use another's collection"),
        Binding("E", "export", "Export", tooltip="Write the collection as CSV"),
        Binding("V", "show_versions", "Versions", tooltip="Bring back another version of everyone's collections"),
        Binding("R", "recover", "Recover", tooltip="Bring back the newest good backup of damaged collections"),
        SHOW_HELP,
        GO_BACK,
    ]  # fmt: skip

    loaded: var[Loaded] = required_var(bindings=True)
    wanted = var("", init=False, bindings=True)
    """What is being searched for."""
    owned_only = var(False, init=False, bindings=True)

    def __init__(self, player: str) -> None:
        super().__init__()
        self.collections = Collections(self.app.saves, for_a_seat=self.app.invited)
        self.set_reactive(CollectionScreen.loaded, self._read(player))
        self.found: list[Miniature] = []
        self._pasted = ""
        """A list that was pasted and not imported, kept to be mended."""
        self.title_bar = TitleBar("Collection")
        self.rows = RowList(self._row, "Miniatures")

    def compose(self) -> ComposeResult:
        self.watch_loaded()
        yield self.title_bar
        yield self.rows
        yield self.status_bar

    @property
    def player(self) -> str:
        return self.loaded.player

    @property
    def selected(self) -> Miniature:
        return self.found[self.rows.cursor]

    def _read(self, player: str) -> Loaded:
        try:
            entries = list(self.collections.of(player))
            return Loaded(player, self.collections.owner(player), entries)
        except HexfrontError as trouble:
            return Loaded(player, player, [], str(trouble))

    def _reload(self, select: Miniature | None = None) -> None:
        self.loaded = self._read(self.player)
        if select in self.found:
            self.rows.highlighted = self.found.index(select)

    def watch_loaded(self) -> None:
        self.title_bar.detail = Content(self.loaded.title)
        self._find(cursor=None)

    def watch_wanted(self) -> None:
        self._find(cursor=0)

    def watch_owned_only(self) -> None:
        self._find(cursor=0)

    def _find(self, cursor: int | None) -> None:
        entries, filters = self.loaded.entries, []
        self.rows.when_empty = self.loaded.trouble or (_NONE_SHOWN if entries else _NONE_YET)
        if self.owned_only:
            entries = [entry for entry in entries if entry.copies]
            filters.append(f"{len(self.loaded.entries) - len(entries):,} not owned are hidden")
        if self.wanted:
            filters.append(f"/{self.wanted}")
        self.found = search(self.wanted, entries)
        self.rows.show(len(self.found), cursor, " · ".join(filters))

    def _row(self, index: int, width: int) -> Content:
        entry = self.found[index]
        return miniature_row(entry, Content(f"×{entry.copies}"), width, dimmed=not entry.copies)

    def guidance(self) -> Content:
        totals = muted(f"{editing.totals(self.loaded.entries)}.")
        if version := self.collections.overwritten:
            viewer = Viewer(watching=self.app.invited)
            notice = Notice(COLLECTIONS, "overwritten", version.number)
            said = notice.told_to(viewer, "Press V to bring it back.")
            return Content.assemble((f"! {said} ", "$warning"), totals)
        return totals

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

    def action_add(self) -> None:
        self._open_form(None)

    @on(RowList.OptionSelected)
    def action_edit(self) -> None:
        self._open_form(self.selected)

    def change_copies(self, by: int) -> None:
        entry = self.selected
        self._change(entry, entry.updated(copies=clamp(entry.copies + by, 0, limits.COPIES)))

    def action_one_more(self) -> None:
        self.change_copies(1)

    def action_one_fewer(self) -> None:
        self.change_copies(-1)

    def action_remove_entry(self) -> None:
        remove = partial(self._change, self.selected, None)
        self.offer(yes_or_no(f"Remove {self.selected.described}?", "Remove", remove))

    def action_start_search(self) -> None:
        def want(text: str) -> None:
            self.wanted = text

        hint = "Part of a name, id, faction or type."
        self.ask(Question("/", want, self.wanted, hint, preview=want, cancel=partial(want, "")))

    def action_toggle_owned_only(self) -> None:
        self.owned_only = not self.owned_only

    # Many entries.

    def action_import_files(self) -> None:
        def preview(path: Path) -> None:
            self._preview(path.name, partial(importers.read_paths, [path]))

        hint = "A folder, a spreadsheet, a list as text, or an .mtf or .ssw file."
        self.ask(path_question("Import", hint, preview))

    def action_paste_list(self) -> None:
        self.app.push_screen(PasteForm(self._pasted), self._preview_pasted)

    def on_paste(self, event: events.Paste) -> None:
        if not self.status_bar.question:
            self._preview_pasted(event.text)

    def _preview_pasted(self, text: str | None) -> None:
        self._pasted = text or ""
        if text:
            self._preview("a pasted list", partial(importers.read_pasted, text))

    def _preview(self, source: str, read: Read) -> None:
        preview = ImportPreview(self.player, f"{source} → {self.loaded.title}", read)
        self.app.push_screen(preview, self._imported)

    def _imported(self, said: str | None) -> None:
        if said:
            self._pasted = ""
            self._done(said)
        elif self._pasted:
            self.say("Nothing was imported. Press p to mend the pasted list.")
        else:
            self.say("Nothing was imported.")

    def _done(self, said: str) -> None:
        self._reload()
        self.say(said)

    def action_undo(self) -> None:
        self.write(partial(self.collections.undo, self.player), self._done)

    def action_redo(self) -> None:
        self.write(partial(self.collections.redo, self.player), self._done)

    def action_export(self) -> None:
        def write(path: Path) -> None:
            save_file(self, path, partial(write_csv, self.collections.of(self.player)))

        hint = "A CSV file, which can be imported again."
        self.ask(path_question("Export to", hint, write, "collection.csv"))

    # Whole collections.

    def _turn_to(self, player: str) -> None:
        self.wanted, self.loaded = "", self._read(player)

    def action_other_player(self) -> None:
        self.ask(whose_collection(self.collections, self._turn_to))

    def action_added_designs(self) -> None:
        self._turn_to(ADDED_DESIGNS)
        self.say("Any number of these may be fielded in Overrun, like the built-in designs.")

    def action_share(self) -> None:
        def use(owner: str) -> None:
            self.write(partial(self.collections.share, self.player, owner), self._reload)

        question = whose_collection(self.collections, use, "Use the collection of")
        hint = f"Another player's name, or {self.player} for their own again."
        self.ask(question._replace(hint=hint))

    def action_recover(self) -> None:
        self.write(partial(versions.recover, self.app.saves, COLLECTIONS), self._done)

    def action_show_versions(self) -> None:
        def brought_back(name: str | None) -> None:
            if name:
                self.collections.overwritten = None
                self._done("Brought back that version of the collections.")

        self.app.push_screen(VersionsScreen(COLLECTIONS), brought_back)

    def why_not(self, action: str) -> str | None:
        match action:
            case (
                "import_files"
                | "other_player"
                | "added_designs"
                | "share"
                | "export"
                | "show_versions"
                | "recover"
            ) if self.app.invited:
                return HOST_ONLY
            case "edit" | "one_more" | "one_fewer" | "remove_entry" if not self.found:
                return "No entry is selected."
            case "share" if self.player == ADDED_DESIGNS:
                return "Every player has the Standard Designs already."
            case "recover" if not self.loaded.trouble:
                return "The collections are not damaged."
        return None
