"""Telling a viewer that play was displaced, and how to get it back."""

from typing import Literal, NamedTuple

from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.recover_command import recover_command


class Notice(NamedTuple):
    name: str
    why: Literal["overwritten", "undone", "replaced", "recovered"]
    number: int
    """The version that holds what was displaced."""
    has_secrets: bool = False

    def told_to(self, viewer: Viewer, way_back: str = "") -> str | None:
        """Word the notice for a viewer. A screen's `way_back` replaces the recover command."""
        if self.why == "recovered":
            return "The save was damaged or lost, and has been recovered."
        # The order that played over it may be a hidden one, which must leave no sign.
        if self.why == "undone" and self.has_secrets and not viewer.is_table:
            return None
        what = {
            "overwritten": f"{self.name}.json was overwritten by another copy. What it held",
            "undone": "What was undone",
            "replaced": "Another version was brought back. The game as it stood",
        }[self.why]
        if not viewer.is_table:
            return f"{what} is kept, and the table can bring it back."
        way_back = way_back or f"To bring it back: {recover_command(self.name, self.number)}"
        return f"{what} is kept as version {self.number}. {way_back}"
