"""Asking whose collection is meant, and how a file is to be read."""

from collections.abc import Callable, Sequence
from functools import partial

from hexfront_engine.collection.importers import headings
from hexfront_engine.collection.importers.listing import SourceTable
from hexfront_engine.errors import HexfrontError, Malformed
from hexfront_engine.rules.player_names import player_name
from hexfront_engine.storage.collections import Collections
from hexfront_engine.text import sanitize
from hexfront_engine.text_files import ENCODINGS, named_encoding
from hexfront_tui.widgets.prompts import Choice, Menu, Question, completed

_FIELD_KEYS = dict(zip("nmvptcifyrux", headings.FIELDS, strict=True))


def whose_collection(
    collections: Collections, then: Callable[[str], object], label: str = "Whose collection?"
) -> Question:
    try:
        known = collections.players()
    except HexfrontError:  # The collection screen says what is wrong.
        known = []

    hint = f"A player's name. These have one: {', '.join(known)}." if known else "A player's name."
    complete = partial(completed, known)
    return Question(label, lambda typed: then(player_name(typed)), hint=hint, complete=complete)


def which_field(then: Callable[[str], object]) -> Menu:
    choices = [Choice(key, field, partial(then, field)) for key, field in _FIELD_KEYS.items()]
    return Menu("A column for", choices)


def which_column(
    field: str, tables: Sequence[SourceTable], then: Callable[[str], object]
) -> Question:
    """Ask for a field's column, by its heading or number. A blank answer means no column."""
    headers = list(dict.fromkeys(table.headings for table in tables))
    known = [sanitize(heading) for header in headers for heading in header if heading]

    def answer(typed: str) -> None:
        typed = typed.strip()
        if typed and all(headings.find(typed, header) is None for header in headers):
            raise Malformed(f"No column is called '{typed[:40]}'.")
        then(typed)

    numbered = [f"{at} {heading[:20]}" for at, heading in enumerate(headers[0], 1) if heading]
    hint = sanitize(f"A heading or its number, or nothing for none: {', '.join(numbered[:20])}")
    label = f"{field.title()} from column"
    return Question(label, answer, hint=hint, complete=partial(completed, known))


def which_encoding(then: Callable[[str | None], object]) -> Question:
    def answer(typed: str) -> None:
        then(named_encoding(typed.strip()) if typed.strip() else None)

    usual = ", ".join(f"{name} {use}".strip() for name, use in ENCODINGS.items())
    hint = f"Such as {usual}. Leave it blank to have it detected."
    return Question("Encoding", answer, hint=hint, complete=partial(completed, ENCODINGS))
