"""What a battle's units and Overrun's 'Mechs share."""

from typing import Literal

from hexfront_engine.errors import Refused
from hexfront_engine.rules.saved_model import SavedModel
from hexfront_engine.text import player_placeholder

Status = Literal["active", "destroyed", "neutered"]


class TabletopUnit(SavedModel):
    """A miniature on the table: a battle's unit, or a 'Mech of Overrun."""

    name: str = ""
    status: Status = "active"

    @property
    def label(self) -> str:
        return self.name

    def mark(self, owner: int, status: Status) -> str:
        """Change its status, and say so."""
        if self.status == status:
            raise Refused(f"{player_placeholder(owner)}'s {self.label} is already {status}.")
        self.status = status
        return (
            f"{player_placeholder(owner)}'s {self.label} was "
            f"{'restored' if status == 'active' else status}."
        )
