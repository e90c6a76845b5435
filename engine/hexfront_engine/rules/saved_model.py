"""What the models share, and how a rule says what happened."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from hexfront_engine.errors import Refused
from hexfront_engine.text import who

Kind = Literal["turn", "move", "battle", "overrun", "correction", "note"]
Status = Literal["active", "destroyed", "neutered"]


class SavedModel(BaseModel):
    """A model that is saved. Its validator is built on first use, which shortens start-up."""

    model_config = ConfigDict(defer_build=True, extra="forbid")


class Piece(SavedModel):
    """A miniature on the table: a battle's unit, or a 'Mech of Overrun."""

    name: str = ""
    status: Status = "active"

    @property
    def label(self) -> str:
        return self.name

    def mark(self, owner: int, status: Status) -> str:
        """Change its status, and say so."""
        if self.status == status:
            raise Refused(f"{who(owner)}'s {self.label} is already {status}.")
        self.status = status
        return f"{who(owner)}'s {self.label} was {'restored' if status == 'active' else status}."


class Event(NamedTuple):
    """One sentence of the log, with players marked by `text.who`."""

    kind: Kind
    text: str


Events = Iterator[Event]
