"""How much a seat may add to a save, so that no invited player can fill it or the disk.

The table has no such limit, and so can always move the game on.
"""

from typing import NamedTuple

from hexfront_engine import limits
from hexfront_engine.errors import Refused
from hexfront_engine.storage.meta import Meta
from hexfront_engine.storage.tinydb_file import Fields

_FILE_BYTES = 2_000
"""What a kept version counts for, beside its entries."""


class SeatQuota(NamedTuple):
    """The bytes that one seat has used. Undo gives none back."""

    round: int = 0
    """The latest round in which the seat wrote."""
    in_round: int = 0
    aside: int = 0

    @classmethod
    def of(cls, meta: Meta, seat: int) -> "SeatQuota":
        return cls(*meta.written.get(seat, ()))

    def as_meta(self, meta: Meta, seat: int) -> Fields:
        return {"written": meta.written | {seat: tuple(self)}}

    def after_order(self, round: int, size: int) -> "SeatQuota":
        used = size if round > self.round else self.in_round + size
        if used > limits.SEAT_ROUND_BYTES:
            raise Refused(
                "This seat has given more orders in this round than a save has room for. "
                "The table can go on for it."
            )
        return self._replace(round=max(round, self.round), in_round=used)

    def after_note(self, size: int) -> "SeatQuota":
        self.require_room("add a note", size)
        return self._replace(aside=self.aside + size)

    def after_playing_over(self, size: int) -> "SeatQuota":
        """Charge for play that was written over. This never refuses, but the next undo may."""
        return self._replace(aside=self.aside + size + _FILE_BYTES)

    def require_room(self, to: str, size: int = 0) -> None:
        if self.aside + size > limits.SEAT_ASIDE_BYTES:
            raise Refused(
                f"This seat has used its {limits.SEAT_ASIDE_BYTES:,} bytes for notes and undone "
                f"orders in this game, so it cannot {to}. The table still can."
            )
