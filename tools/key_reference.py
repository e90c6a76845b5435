"""Prints docs/keys.md from the action table."""

from hexfront_tui import keymap


def key_reference():
    lines = [
        "# Keys",
        "",
        "`make docs` writes this page from the table in `tui/hexfront_tui/keymap.py`.",
        "On any screen, `?` shows its keys and ctrl+p finds them by name.",
    ]
    for title, table in keymap.TABLES.items():
        staged = table is keymap.GAME
        lines += ["", f"## {title}", "", "| Key | Does |" + " When |" * staged]
        lines.append("|---|---|" + "---|" * staged)
        for action in sorted(table, key=lambda action: action.stages) if staged else table:
            keys = [action.shown_as] if action.shown_as else action.keys
            shown = " or ".join(f"`{keymap.KEY_NAMES.get(key, key)}`" for key in keys)
            when = f" {keymap.stages_in_words(action) or 'any time'} |" * staged
            lines.append(f"| {shown} | {action.help} |{when}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(key_reference(), end="")
