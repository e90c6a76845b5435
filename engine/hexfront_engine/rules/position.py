"""Everything about a game that orders change. Players are seats, so that they can be renamed."""

from typing import Literal, NamedTuple, get_args

from pydantic import Field

from hexfront_engine.rules.house_rules import POINTS_PER_TOKEN, HouseRules
from hexfront_engine.rules.overrun.tally import Overrun, Step
from hexfront_engine.rules.piece import Piece, Status
from hexfront_engine.rules.saved_model import SavedModel

Phase = Literal[
    "move", "choose", "purchase", "battlefield", "deploy", "engage", "resolve", "overrun", "over"
]
BATTLE_PHASES: tuple[Phase, ...] = ("purchase", "battlefield", "deploy", "engage", "resolve")
Stage = Phase | Step
Level = Literal["guard", "easy", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
Settlement = Literal["fight", "walkover", "concession", "result", "roll", "overrun"]
Ending = Literal["capital", "points", "resignation", "all out"]


class Unit(Piece):
    """A copy of what was bought: changing a collection later cannot change a battle."""

    cost: int
    figure: str = ""
    id: str = ""
    """By which it is found in the box."""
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
    """In the hex, or fallen back. Tokens with nowhere to go are in neither number."""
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
    """Counted from 1 over the whole campaign."""
    hex: str
    attacker: Side
    defender: Side
    builder: int
    command_points: int
    token_points: int = POINTS_PER_TOKEN
    size: int | None = None
    """The battle size, if it cut the budgets."""
    winner: int | None = None
    settled_by: Settlement | None = None
    """None before resolve. Format 1 did not save it, and history works it out."""
    draw: Draw | None = None
    """None for a draw made by hand."""

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.attacker, self.defender

    @property
    def seats(self) -> tuple[int, int]:
        return self.attacker.seat, self.defender.seat

    @property
    def tokens(self) -> int:
        """Of both sides together."""
        return self.attacker.tokens + self.defender.tokens

    def winner_first(self, winner: int | None) -> tuple[Side, Side]:
        """The order in which a result gives the losses. With no winner, the attacker is first."""
        return (self.defender, self.attacker) if winner == self.defender.seat else self.sides

    def other(self, side: Side) -> Side:
        return self.defender if side.seat == self.attacker.seat else self.attacker


class Amendment(SavedModel):
    """What stands in place of one side's outcome in a battle that is on the map."""

    battle: int
    seat: int
    outcome: Outcome
    fates: list[Status] = []
    """Of its units, if the new loss was worked out from them."""


class Newcomer(SavedModel):
    name: str
    capital: str
    renames_before: int = 0
    """The setup's earlier renames were of others, whose joining was undone."""


class Offer(SavedModel):
    by: int
    order: str
    """As `orders.grammar.spell` writes it."""


class Turn(SavedModel):
    """What the active player has done so far."""

    gained: int = 0
    has_moved: bool = False
    battles_fought: int = 0
    moved: dict[str, int] = {}
    """The tokens in each hex that cannot move again."""


class Occasion(NamedTuple):
    """What "this turn", "this battle" and "my bid" refer to."""

    stage: Stage
    round: int
    active: int
    battle: tuple[int, str] | None
    """Its number and its hex."""
    overrun: tuple[int, int] | None
    """How many bids were made, and the turn."""


class Position(SavedModel):
    phase: Phase
    round: int = 1
    active: int = 0
    winner: int | None = None
    ending: Ending | None = None
    rules: HouseRules | None = None
    """Once they have been changed, these stand in place of the setup's."""
    newcomers: list[Newcomer] = []
    computers: dict[int, Level] = {}
    amendments: list[Amendment] = []
    owners: dict[str, int] = {}
    tokens: dict[str, int] = {}
    """The owner's tokens. A hex with none is left out."""
    attackers: dict[str, int] = {}
    """The active player's tokens in hexes where a battle is waiting or open."""
    resigned: list[int] = []
    turn: Turn = Field(default_factory=Turn)
    last_mover: int = 0
    last_moves: list[tuple[str, str, int]] = []
    """From, to and how many, in the latest turn that had a move."""
    intent: str = ""
    """What the computer was after, if those moves were its own."""
    gains: list[list[int]] = []
    """Each seat's last few gains, for the trend beside their income."""
    battles: int = 0
    battle: Battle | None = None
    overrun: Overrun | None = None
    ready: list[int] = []
    offer: Offer | None = None

    def draft(self) -> "Position":
        """A copy that can be changed. This is several times quicker than `copy.deepcopy`."""
        return Position.model_validate(self.model_dump())

    @property
    def battles_on_the_map(self) -> int:
        return self.battles - 1 if self.battle else self.battles

    @property
    def overrun_in_play(self) -> Overrun | None:
        """`overrun` also holds one that has just ended."""
        return self.overrun if self.phase == "overrun" else None

    @property
    def stage(self) -> Stage:
        """The phase or, while Overrun is played, its step."""
        return self.overrun_in_play.step if self.overrun_in_play else self.phase

    @property
    def occasion(self) -> Occasion:
        battle, overrun = self.battle, self.overrun
        return Occasion(
            self.stage,
            self.round,
            self.active,
            (battle.number, battle.hex) if battle else None,
            (len(overrun.bids), overrun.turn) if overrun else None,
        )

    @property
    def force_sizes(self) -> dict[int, int]:
        """By seat, for the forces that can be added to or dropped from."""
        if self.overrun:
            return {self.overrun.defenders: len(self.overrun.defending)}
        return {side.seat: len(side.units) for side in self.battle.sides} if self.battle else {}

    @property
    def sides(self) -> tuple[int, ...]:
        """The two players who are fighting, if any are."""
        fight = self.battle or self.overrun
        return fight.seats if fight else ()
