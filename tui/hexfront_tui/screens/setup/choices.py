"""What has been chosen so far for a new game."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from string import ascii_uppercase

from hexfront_engine import limits
from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.games import manage
from hexfront_engine.rules import lengths
from hexfront_engine.rules.board.dealing import blank
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.rules.event.pairing import proposed_rounds
from hexfront_engine.rules.house_rules import HouseRules
from hexfront_engine.rules.lengths import Length
from hexfront_engine.rules.new_game import new_campaign, new_event, new_overrun, starting_rules
from hexfront_engine.rules.position import Level
from hexfront_engine.rules.setup import COLOURS, GameKind, Setup

_RIVALS = ("Rook", "Vesper", "Quill", "Onyx", "Talon", "Wraith", "Umber", "Zephyr")
"""Names for computer players. Their initials differ, so one is always free."""
_DEALS = 20
"""How often to deal in search of a different board. Five players have only one."""


@dataclass(frozen=True)
class GameChoices:
    kind: GameKind
    name: str
    seed: int = field(default_factory=manage.fresh_seed)
    players: Sequence[str] = ()
    colours: Sequence[str] = COLOURS
    first: int | None = None
    rules: HouseRules = field(default_factory=HouseRules)
    board: Board | None = None
    """A board that was edited or loaded. If it is None, one is dealt."""
    catan: bool = False
    together: bool = False
    tokens: int = 0
    rounds_chosen: bool = False
    """Whether the rounds were set. If not, an event has the number proposed for its players."""
    levels: Mapping[str, Level] = field(default_factory=dict)
    """The computer's level for each player it plays, by name so that reordering keeps them."""

    @property
    def most_players(self) -> int:
        return {"overrun": 2, "event": limits.MAX_ENTRANTS}.get(self.kind, limits.MAX_PLAYERS)

    @property
    def rounds(self) -> str:
        if self.kind == "event" and not self.rounds_chosen:
            return str(proposed_rounds(len(self.players)))
        return self.rules.spelled()["rounds"]

    @property
    def length(self) -> Length | None:
        offered = lengths.offered(self.together)
        return next((each for each in offered if each.is_set_in(self.rules, self.tokens)), None)

    def with_length(self, length: Length) -> "GameChoices":
        beaten = {"beaten": starting_rules(self.together).beaten}
        return replace(self.with_rules(beaten | dict(length.rules)), tokens=length.tokens)

    def played_otherwise(self) -> "GameChoices":
        """Switch between turns and playing together. A length that was chosen follows."""
        switched = replace(self, together=not self.together)
        if self.length and self.rules.beaten != "lost":
            at = lengths.offered(self.together).index(self.length)
            return switched.with_length(lengths.offered(switched.together)[at])
        if self.rules.beaten == starting_rules(self.together).beaten:
            return switched.with_rules({"beaten": starting_rules(switched.together).beaten})
        return switched

    @property
    def first_seat(self) -> int | None:
        """The seat chosen to go first, or None if none was or that seat is no longer filled."""
        return self.first if self.first is not None and self.first < len(self.players) else None

    @cached_property
    def setup(self) -> Setup:
        """The setup that these choices make. Raises a `HexfrontError` if they make none yet."""
        if self.kind == "overrun":
            return new_overrun(self.players, self.seed, first=self.first_seat, colours=self.colours)
        if self.kind == "event":
            return new_event(self.players, self.seed, {"rounds": self.rounds})
        return new_campaign(
            self.players,
            self.seed,
            first=None if self.together else self.first_seat,
            together=self.together,
            tokens=self.tokens,
            board=self.board,
            catan=self.catan,
            rules=self.rules.spelled(),
            computers={
                seat: self.levels[name]
                for seat, name in enumerate(self.players)
                if name in self.levels
            },
            colours=self.colours,
        )

    @cached_property
    def pictured(self) -> Board:
        """The board to show. Until there are enough players, stand-ins take the seats."""
        stand_ins = replace(self, players=ascii_uppercase[: max(2, len(self.players))])
        for draft in (self, stand_ins):
            with suppress(HexfrontError):
                return draft.setup.board
        return self.board or blank(4)

    def dealt_again(self) -> "GameChoices":
        """Pick a seed that deals a different board. Three players have only ten even ones."""
        old = replace(self, board=None).pictured.rows
        for _ in range(_DEALS):
            seed = manage.fresh_seed()
            if replace(self, seed=seed, board=None).pictured.rows != old:
                break
        return replace(self, seed=seed)

    def with_rules(self, typed: Mapping[str, str]) -> "GameChoices":
        rounds_chosen = self.rounds_chosen or "rounds" in typed
        return replace(self, rules=self.rules.changed(typed), rounds_chosen=rounds_chosen)

    def with_level(self, player: str, level: Level | None) -> "GameChoices":
        levels = {name: each for name, each in self.levels.items() if name != player}
        if level:
            levels[player] = level
        return replace(self, levels=levels)

    def with_rival(self, level: Level = "easy") -> "GameChoices":
        """Add a player whom the computer plays."""
        if len(self.players) == limits.MAX_PLAYERS:
            raise Refused(f"A game has at most {limits.MAX_PLAYERS} players.")
        initials = {name[0].upper() for name in self.players}
        name = next(rival for rival in _RIVALS if rival[0] not in initials)
        return replace(self, players=[*self.players, name]).with_level(name, level)

    def with_next_colour(self, seat: int) -> "GameChoices":
        """Give a player the next colour that nobody has or, if every one is taken, swap two."""
        at = COLOURS.index(self.colours[seat])
        others, taken = COLOURS[at + 1 :] + COLOURS[:at], self.colours[: len(self.players)]
        wanted = next((colour for colour in others if colour not in taken), others[0])
        colours = list(self.colours)
        colours[colours.index(wanted)] = self.colours[seat]
        colours[seat] = wanted
        return replace(self, colours=colours)
