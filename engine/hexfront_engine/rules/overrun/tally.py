"""Where a game of Overrun stands."""

from typing import Literal, NamedTuple

from hexfront_engine import limits
from hexfront_engine.rules.saved_model import SavedModel
from hexfront_engine.rules.tabletop_unit import TabletopUnit

Step = Literal["bid", "defenders", "watchers", "play", "over"]

SHRINES = ("1113", "1206", "1517")
WATCHER_NAMES = ("Chazaqiel", "Ramiel", "Armaros")
POINTS_TO_WIN = 14
UNDERBID = 5
LIGHTEST_DESIGN = 20


class Role(NamedTuple):
    name: str
    piloting: int
    gunnery: int
    deployment: str

    @property
    def skills(self) -> str:
        return f"Piloting {self.piloting} Gunnery {self.gunnery}"


DEFENDERS = Role("Defenders", 5, 3, "Deploy first, anywhere, with any facing")
WATCHERS = Role("Watchers", 5, 4, "Deploy second, on the north or west edge, with any facing")


class Mech(TabletopUnit):
    tons: int | None = None
    """The scenario gives the Watchers no weight."""

    @property
    def label(self) -> str:
        return self.name or f"{self.tons}-ton 'Mech"


class Overrun(SavedModel):
    seats: tuple[int, int]
    """Who opens the bidding, and the other player."""
    coin: bool = False
    """Whether a coin flip picked the opener."""
    step: Step = "bid"
    bids: list[int] = []
    defending: list[Mech] = []
    watching: list[Mech] = []
    turn: int = 0
    points: int = 0
    removed: dict[str, int] = {}
    """The turn on which each shrine went."""
    winner: int | None = None

    @property
    def bid(self) -> int | None:
        return self.bids[-1] if self.bids else None

    @property
    def bidder(self) -> int:
        return self.seats[len(self.bids) % 2]

    @property
    def watchers(self) -> int:
        """The seat that dropped out of the bidding, and so plays the Watchers."""
        return self.bidder

    @property
    def defenders(self) -> int:
        return self.other(self.watchers)

    @property
    def highest_bid(self) -> int:
        """The most that can be bid now. Below 1, the bidder can only drop out."""
        return self.bids[-1] - UNDERBID if self.bids else limits.TONS

    @property
    def tons(self) -> int:
        return sum(mech.tons or 0 for mech in self.defending)

    @property
    def tons_left(self) -> int:
        return (self.bid or 0) - self.tons

    @property
    def standing(self) -> list[str]:
        return [hex for hex in SHRINES if hex not in self.removed]

    @property
    def forces_in_hand(self) -> list[int]:
        """Whose 'Mechs an order can name. Before play, the Watchers' are fixed."""
        return [self.defenders, self.watchers] if self.step == "play" else [self.defenders]

    @property
    def watchers_destroyed(self) -> bool:
        return all(mech.status == "destroyed" for mech in self.watching)

    def other(self, seat: int) -> int:
        return self.seats[1 - self.seats.index(seat)]

    def role(self, seat: int) -> Role:
        return DEFENDERS if seat == self.defenders else WATCHERS

    def mechs(self, seat: int) -> list[Mech]:
        return self.defending if seat == self.defenders else self.watching

    def scores(self) -> list[int]:
        """What each finished turn scored: one for each shrine that stood at its end."""
        return [
            sum(self.removed.get(hex, self.turn) > turn for hex in SHRINES)
            for turn in range(1, self.turn)
        ]
