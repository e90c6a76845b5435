"""Prints docs/keys.md from the screens' and widgets' `BINDINGS`."""

from hexfront_tui.bindings import declared_bindings, key_name
from hexfront_tui.screens.amend.screen import AmendScreen
from hexfront_tui.screens.collection.import_preview import ImportPreview
from hexfront_tui.screens.collection.screen import CollectionScreen
from hexfront_tui.screens.game.battle_pane import BattlePane
from hexfront_tui.screens.game.matches_pane import MatchesPane
from hexfront_tui.screens.game.minimap import Minimap
from hexfront_tui.screens.game.overrun_pane import OverrunPane
from hexfront_tui.screens.game.pane_area import PaneArea
from hexfront_tui.screens.game.screen import GameScreen
from hexfront_tui.screens.game.tables_pane import FightsPane
from hexfront_tui.screens.history.screen import HistoryScreen
from hexfront_tui.screens.phones.screen import PhonesScreen
from hexfront_tui.screens.purchase.browse import BrowseScreen
from hexfront_tui.screens.purchase.fill import FillScreen
from hexfront_tui.screens.setup.board_editor import BoardEditorScreen
from hexfront_tui.screens.setup.screen import SetupScreen
from hexfront_tui.screens.start.screen import StartScreen
from hexfront_tui.screens.versions.screen import VersionsScreen

# Each section, with its screen and then any widgets of its own that have bindings.
SECTIONS = {
    "Start screen": [StartScreen],
    "Setting up": [SetupScreen],
    "Board editor": [BoardEditorScreen],
    "Game": [GameScreen, PaneArea],
    "Minimap": [Minimap],
    "Battle": [BattlePane],
    "Overrun": [OverrunPane],
    "Tables, played together": [FightsPane],
    "Tables, in an event": [MatchesPane],
    "Browsing a collection to buy": [BrowseScreen],
    "Filling the budget": [FillScreen],
    "Editing a collection": [CollectionScreen],
    "Previewing an import": [ImportPreview],
    "History": [HistoryScreen],
    "Phones": [PhonesScreen],
    "Amending a battle": [AmendScreen],
    "Versions": [VersionsScreen],
}

INTRODUCTION = """\
# Keys

`make docs` writes this page from each screen's `BINDINGS`.
On any screen, `?` shows its keys, ctrl+p finds them by name, and `;` shows those that
the footer has no room for. ↑, ↓, Page Up, Page Down, Home and End move through a list or a page.
In a game, a pane's keys work from any other pane, and bring it forward."""


def key_reference():
    lines = [INTRODUCTION]
    for title, classes in SECTIONS.items():
        lines += ["", f"## {title}", "", "| Key | Does |", "|---|---|"]
        lines += [f"| {' or '.join(keys)} | {does} |" for does, keys in _keys(classes).items()]
    return "\n".join(lines) + "\n"


def _keys(classes):
    """The keys of each tooltip, inherited ones too."""
    keys = {}
    for binding in (binding for cls in classes for binding in declared_bindings(cls)):
        name = binding.key_display or key_name(binding.key)
        keys.setdefault(binding.tooltip, {})[f"`{name}`"] = None
    return keys


if __name__ == "__main__":
    print(key_reference(), end="")
