"""One order in a save, with what it did."""

import zlib
from dataclasses import replace
from datetime import datetime
from typing import Any

from hexfront_engine.rules.events import Event
from hexfront_engine.rules.fight_state import Battle
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders import As, Next
from hexfront_engine.rules.orders.grammar import spell
from hexfront_engine.rules.saved_model import SavedModel
from hexfront_engine.seats.consent import Applied
from hexfront_engine.text import marked_seats


def roll_key(round: int, battle: Battle) -> str:
    """Name a battle in a way that survives undoing it and opening it under another number."""
    return f"{round} {battle.hex} {battle.attacker.seat}"


class Entry(SavedModel):
    """One order as it was carried out. The first entry is the start of the game."""

    id: str = ""
    """The name by which kept versions know it, if that is not the digest of its text."""
    at: int
    """Milliseconds since 1970."""
    by: int | None = None
    """The seat that gave it, or None for the table."""
    orders: list[str] = []
    says: list[Event]
    changes: dict[str, Any] = {}
    round: int
    fight: int | None = None
    """The id of the fight that it belongs to."""
    battle: int | None = None
    hex: str | None = None
    """Of the battle."""
    secret: int | None = None
    """The side whose force this tells of, which matters while that battle's purchase lasts."""
    reveals: bool = False
    drawn: bool = False
    """It made a draw or moved for the computer, so a seat cannot undo it and try again."""
    news: str = ""
    """What both sides must be told, even if the rest is hidden. It is among `says` too."""
    resolves: bool = False
    starts_turn: bool = False
    rolls: list[str] = []
    """A `roll_key` for each battle that it rolled."""

    @classmethod
    def of(cls, applied: Applied, before: GameState, by: int | None, at: int = 0) -> "Entry":
        """Note what history and the seats need to know, so that they need not replay it."""
        after = replace(before, position=applied.position)
        fight = before.open_fight or after.open_fight
        battle = fight.battle if fight else None
        new_turn = after.phase == "move" and before.turn_key != after.turn_key
        tallied = before.overrun and after.overrun and before.overrun.turn != after.overrun.turn
        return cls(
            at=at,
            by=by,
            orders=[spell(order) for order in applied.replay],
            says=applied.events,
            round=after.position.round,
            fight=fight.id if fight else None,
            battle=battle.number if battle else None,
            hex=battle.hex if battle else None,
            secret=applied.secret,
            reveals=before.phase == "purchase" and after.phase != "purchase",
            drawn=applied.drawn,
            news=applied.news,
            resolves=before.phase == "resolve" and after.phase != "resolve",
            starts_turn=new_turn or bool(tallied),
            rolls=[roll_key(before.position.round, rolled) for rolled in applied.rolled],
        )

    @property
    def ends_turn(self) -> bool:
        return self.starts_turn or self.changes.get("phase") == "over"

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.at / 1000)

    @property
    def is_note(self) -> bool:
        return self.says[0].kind == "note"

    @property
    def is_play(self) -> bool:
        """Unlike a note, a correction, or a change of players or rules."""
        return self.says[0].kind in ("move", "battle", "overrun")

    @property
    def is_readiness(self) -> bool:
        return self.by is not None and self.orders == [spell(As(self.by, Next()))]

    @property
    def players(self) -> set[int]:
        """Who gave it, and whom it tells of."""
        told_of = {seat for event in self.says for seat in marked_seats(event.text)}
        return told_of if self.by is None else told_of | {self.by}

    @property
    def changed_hexes(self) -> set[str]:
        hexes = set[str]()
        for path, value in self.changes.items():
            field, _, hex = path.partition(".")
            if field in ("owners", "tokens", "attackers"):
                hexes.update([hex] if hex else value or ())
        return hexes

    @property
    def new_owners(self) -> dict[str, int | None]:
        """The hexes that changed hands, with None for one that went neutral."""
        return {
            path.removeprefix("owners."): owner
            for path, owner in self.changes.items()
            if path.startswith("owners.")
        }

    @property
    def digest(self) -> int:
        """Tells it from any other entry, and says nothing of what it changed or came after."""
        return zlib.crc32(repr((self.id, self.at, self.by, self.round, self.orders)).encode())
