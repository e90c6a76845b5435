"""The one document of a file's `meta` table."""

from typing import Any, Literal, NamedTuple

from hexfront_engine.rules.saved_model import SavedModel

FORMAT = 3
Holds = Literal["game", "collections", "undone play"]


class Kept(NamedTuple):
    """How play was last displaced, for other terminals to tell of."""

    why: Literal["undone", "replaced", "recovered"]
    number: int
    """The version that holds it."""
    revision: int


class Meta(SavedModel):
    format: int = FORMAT
    holds: Holds
    checksum: int = 0
    revision: int = 0
    """How many writes led here."""
    trail: str = ""
    """The checksums of the latest writes that led here."""

    # Only a game has the rest.
    id: str = ""
    """Identifies the game. A branch gets an id of its own."""
    id_seed: str = ""
    """In a save that has no id yet, the text from which all its copies derive the same one."""
    done: int = 0
    """How many entries are in force. The rest can be redone."""
    seats: dict[str, str] = {}
    """For each player, a token that changes when the seat changes hands."""
    kept: Kept | None = None
    receipts: dict[str, list[str]] = {}
    """For each giver, the digests of its latest order ids."""
    written: dict[int, tuple[int, int, int]] = {}
    """Each seat's `SeatQuota`."""
    rolls: list[str] = []
    """The key of every roll that was ever made. Undo takes none away."""

    def as_document(self) -> dict[str, Any]:
        return {"format": self.format} | self.model_dump(mode="json", exclude_defaults=True)
