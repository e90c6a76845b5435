"""What the models share, and how a rule says what happened."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

Kind = Literal["turn", "move", "battle", "overrun", "correction", "note"]
Status = Literal["active", "destroyed", "neutered"]


class Record(BaseModel):
    """A model that is saved. Its validator is built on first use, which shortens start-up."""

    model_config = ConfigDict(defer_build=True, extra="forbid")


class Event(NamedTuple):
    """One sentence of the log, with players marked by `words.who`."""

    kind: Kind
    text: str


Events = Iterator[Event]
