"""Everything about a game that orders change. Players are seats, so that they can be renamed."""

from typing import Literal, NamedTuple, get_args

from pydantic import Field

from hexfront_engine.rules.fight_state import Fight, FightPhase, Outcome
from hexfront_engine.rules.house_rules import HouseRules
from hexfront_engine.rules.overrun.tally import Step
from hexfront_engine.rules.saved_model import SavedModel
from hexfront_engine.rules.tabletop_unit import Status

GamePhase = Literal["move", "choose", "fight", "pairing", "over"]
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
    """The fate of each of the side's units, if the new loss was worked out from those."""


class Newcomer(SavedModel):
    name: str
    capital: str = ""
    renames_before: int = 0
    """How many of the setup's renames predate this join, and so apply to other players."""


class Plan(SavedModel):
    """One player's moves for the next march."""

    moves: list[tuple[str, str, int]] = []
    """From, to and how many, in reading order."""
    sealed: bool = False
    """A seat worked on it, or it was covered, so the table cannot see it."""
    draft: int = 0
    """How many sealed plans were cancelled before it in this round. Those stay hidden."""
    hidden: bool = False
    """It was left out of this copy of the position. Never true in a save."""


class MarchMove(SavedModel):
    seat: int
    start: str
    end: str
    tokens: int
    turned_back: Literal["crossing", "crowding"] | None = None


class Match(SavedModel):
    """A match of an event that is done."""

    number: int
    round: int
    players: tuple[int, int]
    winner: int | None = None
    amended: bool = False


class Turn(SavedModel):
    """What has been done so far in this turn or, played together, in this round."""

    gained: int = 0
    has_moved: bool = False
    battles_fought: int = 0
    moved: dict[str, int] = {}
    """The tokens in each hex that cannot move again."""
    battle_hexes: list[str] = []
    """Where the march made battles."""
    raiders: list[int] = []
    """Who has finished a raid."""
    raid_winners: list[int] = []
    closed: list[int] = []
    """The id of a fight, for each time that it was put back to wait or called off."""


class TurnKey(NamedTuple):
    """What "this turn", "this battle" and "my bid" refer to."""

    stage: Stage
    round: int
    active: int
    fight: tuple[int, str] | None
    """The fight's id and its hex."""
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
    """How many battles have been given a number."""
    fights: list[Fight] = []
    """A campaign in turns has at most one."""

    # A campaign played together. The tokens of a battle are in its fight, and not in `tokens`.
    plans: dict[int, Plan] = {}
    ready: list[int] = []
    """Who is ready for the march, or done with the round."""
    march: list[MarchMove] = []
    """The moves of the latest march."""
    raids: int = 0
    """How many raids have been opened."""
    games: dict[str, int] = {}
    """By `meeting`, how many games two players have had at a table."""
    sole_holder: int | None = None
    """Who alone held their own capital when the last round ended."""

    # An event. Those who have left it are in `resigned`.
    pairs: list[tuple[int, int]] = []
    sitting_out: list[int] = []
    """The pairs and the byes of a round that has not started."""
    matches: list[Match] = []
    """The matches of the rounds that have ended."""
    byes: list[tuple[int, int]] = []
    """The round and the player of each bye."""
    field_changed: bool = False
    """Someone has joined or left, which ends a league's schedule."""

    def draft(self) -> "Position":
        """A deep copy for rules to change. This is quicker than `copy.deepcopy`."""
        return Position.model_validate(self.model_dump())

    def fight(self, id: int | None) -> Fight | None:
        return next((fight for fight in self.fights if fight.id == id), None)

    def fight_of(self, seat: int) -> Fight | None:
        """Return a player's open fight, or their match of this round in whatever state."""
        return next((f for f in self.fights if seat in f.seats and (f.is_open or f.players)), None)

    def fight_at(self, hex: str) -> Fight | None:
        return next((f for f in self.fights if f.battle and f.battle.hex == hex), None)

    def plan_of(self, seat: int) -> Plan:
        return self.plans.get(seat) or Plan()

    def draft_of(self, seat: int, fight: Fight | None) -> int:
        """Count a player's earlier purchases for a fight or, with none, their earlier plans."""
        return self.turn.closed.count(fight.id) if fight else self.plan_of(seat).draft

    @property
    def open_battles(self) -> list[int]:
        """The numbers of the battles that are not on the map yet."""
        return [
            fight.battle.number for fight in self.fights if fight.battle and fight.battle.number
        ]

    @property
    def battles_on_the_map(self) -> int:
        return self.battles - len(self.open_battles)


def meeting(one: int, other: int) -> str:
    return f"{min(one, other)} {max(one, other)}"
