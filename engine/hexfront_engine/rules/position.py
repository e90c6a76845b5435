"""Everything about a game that orders change. Players are seats, so that they can be renamed."""

from typing import Literal, NamedTuple, get_args

from pydantic import Field

from hexfront_engine.rules.fight_state import Battle, Offer, Outcome
from hexfront_engine.rules.house_rules import HouseRules
from hexfront_engine.rules.overrun.tally import Overrun, Step
from hexfront_engine.rules.piece import Status
from hexfront_engine.rules.saved_model import SavedModel

Phase = Literal[
    "move", "choose", "purchase", "battlefield", "deploy", "engage", "resolve", "overrun", "over"
]
BATTLE_PHASES: tuple[Phase, ...] = ("purchase", "battlefield", "deploy", "engage", "resolve")
Stage = Phase | Step
Level = Literal["guard", "easy", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
Ending = Literal["capital", "points", "resignation", "all out"]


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


class Turn(SavedModel):
    """What the active player has done so far."""

    gained: int = 0
    has_moved: bool = False
    battles_fought: int = 0
    moved: dict[str, int] = {}
    """The tokens in each hex that cannot move again."""


class TurnKey(NamedTuple):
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
    def turn_key(self) -> TurnKey:
        battle, overrun = self.battle, self.overrun
        return TurnKey(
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
