"""?: the rule for this phase, and the keys."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from textual.content import Content

from hexfront_tui.formatting.styled_text import key_label, muted, section_heading
from hexfront_tui.formatting.text_layout import BLANK, beside, wrapped
from hexfront_tui.keymap import Action
from hexfront_tui.screens.reading import ReadingScreen
from hexfront_tui.screens.sizes import WIDE

Verdicts = Sequence[tuple[Action, str | None]]
"""Each action, with why it cannot be done now."""


class HelpScreen(ReadingScreen):
    KEYMAP = (*ReadingScreen.KEYMAP, Action("?", "", ReadingScreen.go_back, "Go back"))

    def __init__(self, rule: tuple[str, str] | None, verdicts: Verdicts) -> None:
        super().__init__("Help", partial(_lines, rule, verdicts))


def _lines(rule: tuple[str, str] | None, verdicts: Verdicts, width: int) -> list[Content]:
    lines = []
    if rule:
        lines += [
            section_heading(rule[0], width),
            *wrapped(Content(rule[1]), min(width, 100)),
            BLANK,
        ]
    usable = [action for action, why_not in verdicts if not why_not]
    others = [action for action, why_not in verdicts if why_not]
    for title, shown, style in (("Keys", usable, ""), ("Not just now", others, "$muted")):
        if shown:
            columns = 2 if width >= WIDE else 1
            each = (width + 3) // columns - 3
            keys = [_key(action, each, style) for action in shown]
            half = ceil(len(keys) / columns)
            halves = [
                [line for key in keys[at : at + half] for line in key]
                for at in range(0, len(keys), half)
            ]
            lines += [section_heading(title, width), *beside(halves, each), BLANK]
    return [
        *lines,
        Content.assemble(
            key_label("ctrl+p"), muted(" finds any of these by name. The mouse works too.")
        ),
    ]


def _key(action: Action, width: int, style: str) -> list[Content]:
    first, *others = wrapped(Content.styled(action.help, style), width - 13)
    return [
        Content.assemble(key_label(f"{action.shown:>11}"), "  ", first),
        *(line.pad_left(13) for line in others),
    ]
