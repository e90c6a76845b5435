"""The two ways of asking a player something: one key of several, or a line of text.

Both are asked in the status bar, so that the game stays in view.
"""

import os
import shlex
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from string import ascii_lowercase, digits
from typing import NamedTuple

from textual.content import Content
from textual.message import Message

from hexfront_engine.errors import Malformed
from hexfront_engine.rules.setup import Setup
from hexfront_engine.text import validate_text
from hexfront_tui.formatting.styled_text import name_of


class Choice(NamedTuple):
    key: str
    label: Content | str
    then: Callable[[], object]


class Menu(NamedTuple):
    """A question answered by one key. Escape cancels it. With one choice, so does any other key."""

    question: Content | str
    choices: Sequence[Choice]


def yes_or_no(question: Content | str, label: str, then: Callable[[], object]) -> Menu:
    return Menu(question, [Choice("y", label, then)])


def leave_all_the_same(warning: str, leave: Callable[[], object]) -> Menu:
    return yes_or_no(f"{warning} Leave all the same?", "Leave", leave)


def player_choices(
    setup: Setup, seats: Iterable[int], then: Callable[[int], object]
) -> list[Choice]:
    """Make a choice for each player, keyed by a letter of their name or else by their place."""
    keys = {seat: setup.letters[seat].lower() for seat in seats}
    if any(len(key) > 1 for key in keys.values()):
        keys = dict(zip(keys, digits[1:] + ascii_lowercase, strict=False))
    return [Choice(key, name_of(setup, seat), partial(then, seat)) for seat, key in keys.items()]


class Question(NamedTuple):
    """A question answered by a line of text.

    If `answer` raises a `HexfrontError`, that is shown and the text stays to be mended.
    """

    label: Content | str
    answer: Callable[[str], object]
    text: str = ""
    hint: Content | str = ""
    preview: Callable[[str], Content | None] | None = None
    """Called as the text changes. What it returns takes the place of the hint."""
    complete: Callable[[str], str | None] | None = None
    history: Sequence[str] = ()
    """Earlier answers for ↑ to recall, latest first."""
    cancel: Callable[[], object] | None = None
    replace: bool = False
    """The text is a suggestion, which typing replaces."""
    between_lines: str | None = None
    """What joins the lines of a paste, where several make sense."""


@dataclass
class Choose(Message):
    """A widget asks its screen to show a menu."""

    menu: Menu


@dataclass
class Ask(Message):
    """A widget asks its screen to open a prompt."""

    question: Question


class AnswerChanged(Message):
    pass


@dataclass
class Answered(Message):
    text: str


class AnswerCancelled(Message):
    pass


def path_question(
    label: str, hint: str, then: Callable[[Path], object], text: str = ""
) -> Question:
    """Ask for a path, which Tab completes."""

    def answer(typed: str) -> None:
        if not (typed := validate_text(typed, "A path", 1000)):
            raise Malformed("Type a file's name, or press Escape.")
        then(_as_path(typed))

    return Question(label, answer, text, hint, complete=_complete_path)


def _as_path(typed: str) -> Path:
    """Read a typed path. A file dragged onto a terminal arrives quoted or escaped for a shell."""
    as_typed = os.path.expanduser(typed)
    if os.path.lexists(as_typed):
        return Path(as_typed)
    with suppress(ValueError):
        if os.sep == "/" and (typed[0] in "'\"" or "\\" in typed):
            (unescaped,) = shlex.split(typed)
            return Path(os.path.expanduser(unescaped))
    return Path(os.path.expanduser(typed.strip("'\"")))


def _complete_path(typed: str) -> str | None:
    folder, start = os.path.split(os.path.expanduser(typed))
    with suppress(OSError, ValueError):
        for name in sorted(os.listdir(folder or ".")):
            if start and name.startswith(start) and name.isprintable():
                whole = typed + name[len(start) :]
                return f"{whole}/" if os.path.isdir(os.path.join(folder, name)) else whole
    return None


def completed(names: Iterable[str], start: str) -> str | None:
    for name in names:
        if start and name.lower().startswith(start.lower()):
            return start + name[len(start) :]
    return None
