"""Everything about a game that orders change. Players are seats, so that they can be renamed."""

from typing import Literal, NamedTuple, get_args

from pydantic import Field

from hexfront_engine.rules.fight_state import Fight, FightPhase, Outcome
from hexfront_engine.rules.house_rules import HouseRules
from hexfront_engine.rules.overrun.tally import Step
from hexfront_engine.rules.piece import Status
from hexfront_engine.rules.saved_model import SavedModel

GamePhase = Literal["move", "choose", "fight", "over"]
Phase = GamePhase | FightPhase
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
    fight: tuple[int, str] | None
    """Its id and its hex."""
    overrun: tuple[int, int] | None
    """How many bids were made, and the turn."""


class Position(SavedModel):
    phase: GamePhase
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
    """How many have been given a number."""
    fights: list[Fight] = []
    """A campaign in turns has at most one."""

    def draft(self) -> "Position":
        """A copy that can be changed. This is several times quicker than `copy.deepcopy`."""
        return Position.model_validate(self.model_dump())

    def fight(self, id: int | None) -> Fight | None:
        return next((fight for fight in self.fights if fight.id == id), None)

    @property
    def open_battles(self) -> list[int]:
        """The numbers of the battles that are not on the map yet."""
        return [
            fight.battle.number for fight in self.fights if fight.battle and fight.battle.number
        ]

    @property
    def battles_on_the_map(self) -> int:
        return self.battles - len(self.open_battles)
