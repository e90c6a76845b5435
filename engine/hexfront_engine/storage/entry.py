"""One order in a save, with what it did."""

import zlib
from dataclasses import replace
from datetime import datetime
from typing import Any

from hexfront_engine.rules.fight_state import Battle, Fight
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine
from hexfront_engine.rules.orders.grammar import spell
from hexfront_engine.rules.position import Position
from hexfront_engine.rules.saved_model import SavedModel
from hexfront_engine.seats.consent import Applied
from hexfront_engine.text import marked_seats, player_placeholder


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
    says: list[LogLine]
    changes: dict[str, Any] = {}
    round: int
    fight: int | None = None
    """The id of the fight that it belongs to."""
    battle: int | None = None
    hex: str | None = None
    """The hex of its battle."""
    touches: list[int] = []
    """Where several fights can be open, those that an order of the whole game changed."""
    undoes: bool = False
    """It takes back the latest order of its fight, and leaves the other tables alone."""
    readiness: bool = False
    """It only says that a seat is ready."""
    fought: list[Fight] = []
    """The battles that it opened, rolled and put on the map, each as it stood in resolve."""
    draft: int = 0
    """Which of its player's plans or purchases for one occasion this is a secret of."""
    secret: int | None = None
    """The player whose force or plan this tells of, which is hidden until it is revealed."""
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
        fight = None if applied.fought else before.open_fight or after.open_fight
        battle = fight.battle if fight else None
        new_turn = after.phase in ("move", "pairing") and before.turn_key != after.turn_key
        tallied = before.overrun and after.overrun and before.overrun.turn < after.overrun.turn
        return cls(
            at=at,
            by=by,
            orders=[spell(order) for order in applied.replay],
            says=applied.events,
            round=after.position.round,
            fight=fight.id if fight else None,
            battle=battle.number or None if battle else None,
            hex=battle.hex or None if battle else None,
            touches=[] if fight else _changed_fights(before.position, after.position),
            readiness=applied.readiness,
            fought=applied.fought,
            secret=applied.secret,
            draft=0 if applied.secret is None else before.position.draft_of(applied.secret, fight),
            reveals=before.phase == "purchase" and after.phase != "purchase",
            drawn=applied.drawn,
            news=applied.news,
            resolves=before.phase == "resolve" and not after.position.fight(before.fight.id),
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
        """Whether it is a move or a fight, and not a note, a correction or a change of setup."""
        return self.says[0].kind in ("move", "battle", "overrun")

    def unnamed_giver(self, event: LogLine) -> int | None:
        """Return the seat that gave the order, for a first sentence that does not name it."""
        if self.by is None or event is not self.says[0]:
            return None
        return None if event.text[0] == player_placeholder(self.by) else self.by

    def concerns(self, fight: int | None) -> bool:
        """Whether it bears on one of several tables or, with None, on the game around them."""
        return self.fight == fight or fight in self.touches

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
        """A number that identifies the entry, and reveals nothing of hidden changes."""
        return zlib.crc32(repr((self.id, self.at, self.by, self.round, self.orders)).encode())


def _changed_fights(before: Position, after: Position) -> list[int]:
    ids = {fight.id for fight in (*before.fights, *after.fights)}
    return sorted(id for id in ids if before.fight(id) != after.fight(id))
