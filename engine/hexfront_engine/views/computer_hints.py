"""What the computer has just done, for whoever moves the chips to match."""

from hexfront_engine.views import hints
from hexfront_engine.views.history import History


def has_just_moved(history: History) -> bool:
    position = history.now.position
    if not position.intent or position.phase not in ("move", "choose", "purchase", "over"):
        return False
    return next(entry for _, entry in history.backwards() if not entry.is_note).drawn


def latest_move(history: History) -> str | None:
    """What it is after and what it moved, until the next order."""
    if not has_just_moved(history):
        return None
    return f"{history.now.position.intent} {hints.last_moves(history.now)}"
