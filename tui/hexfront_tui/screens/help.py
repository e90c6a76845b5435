"""?: the rule for this phase, and the keys."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from hexfront_tui import actions
from hexfront_tui.actions import Action
from hexfront_tui.screens.reading import ReadingScreen
from hexfront_tui.widgets import ink

Verdicts = Sequence[tuple[Action, str | None]]
"""Each action, with why it cannot be done now."""


class HelpScreen(ReadingScreen):
    ACTIONS = (*actions.READING, actions.BACK._replace(keys=("?",), label=""))

    def __init__(self, rule: tuple[str, str] | None, verdicts: Verdicts) -> None:
        super().__init__("Help", partial(_lines, rule, verdicts))


def _lines(rule: tuple[str, str] | None, verdicts: Verdicts, width: int) -> list[Content]:
    lines = []
    if rule:
        lines += [
            ink.heading(rule[0], width),
            *ink.wrapped(Content(rule[1]), min(width, 100)),
            ink.BLANK,
        ]
    for title, usable in (("Keys", True), ("Not just now", False)):
        if shown := [action for action, why_not in verdicts if usable != bool(why_not)]:
            columns = 2 if width >= 110 else 1
            each = (width + 3) // columns - 3
            keys = [_key(action, each, "" if usable else "$muted") for action in shown]
            half = -(-len(keys) // columns)
            halves = [
                [line for key in keys[at : at + half] for line in key]
                for at in range(0, len(keys), half)
            ]
            lines += [ink.heading(title, width), *ink.beside(halves, each), ink.BLANK]
    return [
        *lines,
        Content.assemble(
            ink.key("ctrl+p"), ink.muted(" finds any of these by name. The mouse works too.")
        ),
    ]


def _key(action: Action, width: int, style: str) -> list[Content]:
    first, *others = ink.wrapped(Content.styled(action.help, style), width - 13)
    return [
        Content.assemble(ink.key(f"{action.shown:>11}"), "  ", first),
        *(line.pad_left(13) for line in others),
    ]
