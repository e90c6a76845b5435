"""Prints docs/keys.md from the screens' keymaps."""

from hexfront_tui.keymap import KEY_NAMES, stages_in_words
from hexfront_tui.screens.amend.screen import AmendScreen
from hexfront_tui.screens.collection.import_preview import ImportPreview
from hexfront_tui.screens.collection.screen import CollectionScreen
from hexfront_tui.screens.game.screen import GameScreen
from hexfront_tui.screens.history.screen import HistoryScreen
from hexfront_tui.screens.phones.screen import PhonesScreen
from hexfront_tui.screens.purchase.browse import BrowseScreen
from hexfront_tui.screens.purchase.fill import FillScreen
from hexfront_tui.screens.setup.board_editor import BoardEditorScreen
from hexfront_tui.screens.setup.screen import SetupScreen
from hexfront_tui.screens.start.screen import StartScreen
from hexfront_tui.screens.versions.screen import VersionsScreen

SCREENS = {
    "Start screen": StartScreen,
    "Setting up": SetupScreen,
    "Board editor": BoardEditorScreen,
    "Game": GameScreen,
    "Browsing a collection to buy": BrowseScreen,
    "Filling the budget": FillScreen,
    "Editing a collection": CollectionScreen,
    "Previewing an import": ImportPreview,
    "History": HistoryScreen,
    "Phones": PhonesScreen,
    "Amending a battle": AmendScreen,
    "Versions": VersionsScreen,
}


def key_reference():
    lines = [
        "# Keys",
        "",
        "`make docs` writes this page from each screen's `KEYMAP`.",
        "On any screen, `?` shows its keys, ctrl+p finds them by name, and `;` shows those that",
        "the footer has no room for.",
    ]
    for title, screen in SCREENS.items():
        lines += ["", f"## {title}", ""]
        if screen is GameScreen:
            lines += ["| Key | Does | When |", "|---|---|---|"]
            for action in sorted(screen.KEYMAP, key=lambda action: action.stages):
                lines.append(f"{_row(action)} {stages_in_words(action) or 'any time'} |")
        else:
            lines += ["| Key | Does |", "|---|---|", *map(_row, screen.KEYMAP)]
    return "\n".join(lines) + "\n"


def _row(action):
    keys = [action.shown_as] if action.shown_as else action.keys
    shown = " or ".join(f"`{KEY_NAMES.get(key, key)}`" for key in keys)
    return f"| {shown} | {action.help} |"


if __name__ == "__main__":
    print(key_reference(), end="")
