"""Asking whose collection is meant."""

from collections.abc import Callable

from hexfront_engine.errors import HexfrontError
from hexfront_engine.rules.setup import player_name
from hexfront_engine.storage.collections import Collections
from hexfront_tui.widgets.prompts import Question


def whose_collection(
    collections: Collections, then: Callable[[str], object], label: str = "Whose collection?"
) -> Question:
    try:
        known = collections.players()
    except HexfrontError:  # The collection screen says what is wrong.
        known = []

    def complete(start: str) -> str | None:
        for name in known:
            if start and name.lower().startswith(start.lower()):
                return start + name[len(start) :]
        return None

    hint = f"A player's name. These have one: {', '.join(known)}." if known else "A player's name."
    return Question(label, lambda typed: then(player_name(typed)), hint=hint, complete=complete)
