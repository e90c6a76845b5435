"""What a player can tell the game. Keys, clicks and typed text all become one of these.

Players are seats, counted from 0. Units are places in a force, counted from 1.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from hexfront_engine.rules.position import Level, Position
from hexfront_engine.rules.tabletop_unit import Status


@dataclass
class Order:
    verb: ClassVar[str]


@dataclass
class Move(Order):
    verb = "move"
    start: str
    end: str
    tokens: int | None = None


class Next(Order):
    verb = "next"


@dataclass
class OpenBattle(Order):
    verb = "battle"
    hex: str


@dataclass
class Buy(Order):
    """With no cost, the name is looked up in the player's collection."""

    verb = "buy"
    seat: int
    cost: int | None = None
    name: str = ""
    figure: str = ""
    """Which entry of the collection this is, so that its copies can be counted."""
    infiltrate: bool = False
    """If set, an `infiltrate` order is given and saved after this one."""
    id: str = ""
    faction: str = ""


@dataclass
class Cover(Order):
    """Hides from the table a force that the table bought, so that the laptop can be passed."""

    verb = "cover"
    seat: int


@dataclass
class UnitOrder(Order):
    seat: int
    place: int


class Drop(UnitOrder):
    verb = "drop"


class Infiltrate(UnitOrder):
    verb = "infiltrate"


class Destroy(UnitOrder):
    verb = "destroy"


class Neuter(UnitOrder):
    verb = "neuter"


class Restore(UnitOrder):
    verb = "restore"


@dataclass
class Concede(Order):
    verb = "concede"
    seat: int


@dataclass
class Result(Order):
    """The losses are the winner's, then the beaten side's. With no winner, the attacker's first."""

    verb = "result"
    winner: int | None
    first_loss: int | None = None
    second_loss: int | None = None


@dataclass
class Roll(Order):
    """With a winner and the tokens that they have left, it enters a draw made by hand."""

    verb = "roll"
    winner: int | None = None
    tokens: int | None = None


class RollAll(Order):
    verb = "roll all"


class RollRest(Order):
    verb = "roll rest"


@dataclass
class Stay(Order):
    verb = "stay"
    hex: str


class March(Order):
    verb = "march"


class MarchPlanned(Order):
    """Marches without planning for the computer, so that a replay can supply its moves."""

    verb = "march planned"


@dataclass
class Raid(Order):
    verb = "raid"
    attacker: int
    defender: int


class Close(Order):
    verb = "close"


class Tables(Order):
    verb = "tables"


class PairAll(Order):
    verb = "pair"


@dataclass
class Pair(Order):
    """With no opponent, it is a bye."""

    verb = "pair"
    seat: int
    opponent: int | None


class Unpair(Order):
    verb = "unpair"


@dataclass
class AmendMatch(Order):
    verb = "amend"
    match: int
    winner: int | None


@dataclass
class Enter(Order):
    """Joins an event, which has no board."""

    verb = "join"
    name: str


@dataclass
class Retreat(Order):
    verb = "retreat"
    seat: int
    hex: str


@dataclass
class Resign(Order):
    verb = "resign"
    seat: int


@dataclass
class StartOverrun(Order):
    """With no opener, a coin is flipped."""

    verb = "overrun"
    opener: int | None = None


@dataclass
class Bid(Order):
    verb = "bid"
    tons: int


class Pass(Order):
    verb = "pass"


@dataclass
class Field(Order):
    """With no tons, the name is looked up in the Standard Designs and the Reserves."""

    verb = "field"
    tons: int | None = None
    name: str = ""
    from_list: bool = False
    """It was picked from a list: the tons only tell namesakes apart, and Reserves still count."""


@dataclass
class Shrine(Order):
    verb = "shrine"
    hex: str
    turn: int | None = None


@dataclass
class SetHex(Order):
    verb = "set"
    hex: str
    seat: int | None
    tokens: int | None = None


@dataclass
class SetTurn(Order):
    verb = "turn"
    seat: int
    round: int | None = None


@dataclass
class Amend(Order):
    verb = "amend"
    battle: int
    seat: int
    points: int
    hex: str | None = None
    fates: tuple[Status, ...] = ()
    """The fate of each of that side's units, if the points were worked out from those."""
    fought: Position | None = None
    """The position just before that battle was put on the map. The order processor looks it up."""


@dataclass
class SetRule(Order):
    verb = "rule"
    key: str
    value: str


class Finish(Order):
    verb = "finish"


@dataclass
class Join(Order):
    verb = "join"
    name: str
    hex: str
    tokens: int | None = None


@dataclass
class Computer(Order):
    """With no level, the player takes over again."""

    verb = "computer"
    seat: int
    level: Level | None


class PlannedTurn(NamedTuple):
    made_for: Position
    moves: list[Move]
    intent: str


@dataclass
class Auto(Order):
    verb = "auto"
    plan: PlannedTurn | None = None
    """A client may work it out beforehand, in a thread. Otherwise the order processor does."""


@dataclass
class Note(Order):
    verb = "note"
    text: str


class Undo(Order):
    verb = "undo"


class Redo(Order):
    verb = "redo"


class Accept(Order):
    verb = "accept"


class Decline(Order):
    verb = "decline"


@dataclass
class As(Order):
    """An order that the table gives as a seat would, so that readiness and offers replay."""

    verb = "as"
    seat: int
    order: Order


@dataclass
class At(Order):
    """An order for the fight that a player is in."""

    verb = "at"
    seat: int
    order: Order
