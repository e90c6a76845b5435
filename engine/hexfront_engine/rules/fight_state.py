"""Where one fight stands: its sides, their forces and its outcome."""

from typing import Literal

from pydantic import Field

from hexfront_engine.rules.house_rules import POINTS_PER_TOKEN
from hexfront_engine.rules.overrun.tally import Overrun
from hexfront_engine.rules.saved_model import SavedModel
from hexfront_engine.rules.tabletop_unit import TabletopUnit

Settlement = Literal["fight", "walkover", "concession", "result", "roll", "overrun"]
FightPhase = Literal[
    "waiting", "purchase", "battlefield", "deploy", "engage", "resolve", "overrun", "done"
]
BATTLE_PHASES: tuple[FightPhase, ...] = ("purchase", "battlefield", "deploy", "engage", "resolve")


class Unit(TabletopUnit):
    """A copy of what was bought: changing a collection later cannot change a battle."""

    cost: int
    figure: str = ""
    id: str = ""
    """The collection entry's id, which helps to find the miniature in the box."""
    faction: str = ""
    infiltrate: bool = False

    @property
    def label(self) -> str:
        return self.name or f"{self.cost}-point unit"


class Outcome(SavedModel):
    """What a battle did to one side."""

    lost_points: int
    given_up: int
    """The tokens that the loss cost."""
    tokens_left: int
    """The tokens that hold the hex or fall back. Those with nowhere to go are in neither count."""
    retreat: str | None = None
    amended_from: int | None = None
    """The loss that was first recorded, if it has been amended since."""


class Side(SavedModel):
    seat: int
    tokens: int
    budget: int
    units: list[Unit] = []
    outcome: Outcome | None = None
    sealed: bool = False
    """A seat worked on this force, or it was covered, so in purchase the table cannot see it."""
    hidden: bool = False
    """The units were left out of this copy of the position. Never true in a save."""
    first_retreat: str | None = Field(default=None, exclude=True)
    """In the record of an amended battle, where it fell back to at the time. Never saved."""

    @property
    def spent(self) -> int:
        return sum(unit.cost for unit in self.units)

    @property
    def points_left(self) -> int:
        return self.budget - self.spent

    @property
    def loss(self) -> int:
        return sum(unit.cost for unit in self.units if unit.status != "active")

    @property
    def tokens_lost(self) -> int:
        """The tokens lost, including any that had nowhere to fall back to."""
        return self.tokens - self.outcome.tokens_left if self.outcome else 0

    @property
    def stands(self) -> bool:
        return any(unit.status == "active" for unit in self.units)


class Draw(SavedModel):
    """How a roll went, for its story."""

    lowest: tuple[int, int]
    """The winner's tokens and the other side's, when the winner was furthest behind."""
    longest_run: int
    """The most draws that the winner took in a row."""


class Battle(SavedModel):
    number: int
    """Counted from 1 over the whole campaign. A raid has 0."""
    hex: str
    """Empty for a raid."""
    attacker: Side
    defender: Side
    builder: int
    command_points: int
    token_points: int = POINTS_PER_TOKEN
    size: int | None = None
    """The battle size, if it cut the budgets."""
    winner: int | None = None
    settled_by: Settlement | None = None
    """None before resolve."""
    draw: Draw | None = None
    """None for a draw made by hand."""
    undone_rolls: int = 0
    """How many earlier rolls for this battle were undone."""

    @property
    def is_raid(self) -> bool:
        return not self.hex

    @property
    def title(self) -> str:
        return "Raid" if self.is_raid else f"Battle {self.number} at {self.hex}"

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.attacker, self.defender

    @property
    def seats(self) -> tuple[int, int]:
        return self.attacker.seat, self.defender.seat

    @property
    def tokens(self) -> int:
        """The tokens of both sides together."""
        return self.attacker.tokens + self.defender.tokens

    def winner_first(self, winner: int | None) -> tuple[Side, Side]:
        """The order in which a result gives the losses. With no winner, the attacker is first."""
        return (self.defender, self.attacker) if winner == self.defender.seat else self.sides

    def other(self, side: Side) -> Side:
        return self.defender if side.seat == self.attacker.seat else self.attacker


class Offer(SavedModel):
    by: int
    order: str
    """As `orders.grammar.spell` writes it."""


class Fight(SavedModel):
    """One table's game: a battle, a game of Overrun, or a battle that Overrun settles."""

    id: int
    """Counted from 1 over the whole game."""
    phase: FightPhase
    battle: Battle | None = None
    overrun: Overrun | None = None
    """An Overrun that has ended stays here, unless a result replaces it."""
    ready: list[int] = []
    offer: Offer | None = None

    # Only a match of an event has the rest.
    players: tuple[int, int] | None = None
    winner: int | None = None
    forfeited: bool = False

    @property
    def seats(self) -> tuple[int, int]:
        played = self.battle or self.overrun
        seats = self.players or (played.seats if played else None)
        assert seats
        return seats

    @property
    def is_open(self) -> bool:
        return self.phase not in ("waiting", "done")

    @property
    def overrun_in_play(self) -> Overrun | None:
        return self.overrun if self.phase == "overrun" else None

    def other(self, seat: int) -> int:
        return self.seats[1 - self.seats.index(seat)]
