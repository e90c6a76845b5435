"""One order in a save, with what it did."""

from datetime import datetime
from typing import Any

from hexfront_engine.rules.events import Event
from hexfront_engine.rules.position import Position
from hexfront_engine.rules.saved_model import SavedModel


class Entry(SavedModel):
    """One order as it was carried out. The first entry is the start of the game."""

    at: int
    """Milliseconds since 1970."""
    by: int | None = None
    """The seat that gave it, or None for the table."""
    orders: list[str] = []
    says: list[Event]
    changes: dict[str, Any] = {}
    round: int
    battle: int | None = None
    hex: str | None = None
    """Of the battle."""
    secret: int | None = None
    """The side whose force this tells of, which matters while that battle's purchase lasts."""
    reveals: bool = False
    resolves: bool = False
    starts_turn: bool = False

    def index(self, before: Position, after: Position) -> None:
        """Note what history and the seats need to know of this entry without replaying it."""
        if battle := before.battle or after.battle:
            self.battle, self.hex = battle.number, battle.hex
        self.reveals = before.phase == "purchase" != after.phase
        self.resolves = before.phase == "resolve" != after.phase
        new_turn = after.phase == "move" and (
            before.phase != "move" or (before.round, before.active) != (after.round, after.active)
        )
        tallied = before.overrun and after.overrun and before.overrun.turn != after.overrun.turn
        self.starts_turn = new_turn or bool(tallied)

    @property
    def ends_turn(self) -> bool:
        return self.starts_turn or self.changes.get("phase") == "over"

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.at / 1000)

    @property
    def is_readiness(self) -> bool:
        return (
            bool(self.orders)
            and self.orders[0].startswith("as ")
            and self.orders[0].endswith(" next")
        )
