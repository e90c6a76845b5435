"""What has been chosen so far for a new game."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from string import ascii_uppercase
from typing import Literal

from hexfront_engine import limits
from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.games import manage
from hexfront_engine.rules.board.dealing import blank
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.rules.house_rules import HouseRules
from hexfront_engine.rules.new_game import new_campaign, new_overrun
from hexfront_engine.rules.position import Level
from hexfront_engine.rules.setup import COLOURS, Setup

_RIVALS = ("Rook", "Vesper", "Quill", "Onyx", "Talon", "Wraith", "Umber", "Zephyr")
"""Names for computer players. Their initials differ, so one is always free."""
_DEALS = 20
"""Tries at another board. Five players have no other."""


@dataclass(frozen=True)
class Draft:
    kind: Literal["campaign", "overrun"]
    name: str
    seed: int = field(default_factory=manage.fresh_seed)
    players: Sequence[str] = ()
    colours: Sequence[str] = COLOURS
    first: int | None = None
    rules: HouseRules = field(default_factory=HouseRules)
    board: Board | None = None
    """One that was edited or loaded. Otherwise it is dealt."""
    catan: bool = False
    levels: Mapping[str, Level] = field(default_factory=dict)
    """By name, so that the computer keeps its players when the list is reordered."""

    @property
    def first_seat(self) -> int | None:
        """The player who was chosen may since have been taken off the list."""
        return self.first if self.first is not None and self.first < len(self.players) else None

    @cached_property
    def setup(self) -> Setup:
        """Refuses if no game can be made of this yet."""
        if self.kind == "overrun":
            return new_overrun(self.players, self.seed, first=self.first_seat, colours=self.colours)
        return new_campaign(
            self.players,
            self.seed,
            first=self.first_seat,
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
        """Until there are enough players, stand-ins take the seats."""
        stand_ins = replace(self, players=ascii_uppercase[: max(2, len(self.players))])
        for draft in (self, stand_ins):
            with suppress(HexfrontError):
                return draft.setup.board
        return self.board or blank(4)

    def dealt_again(self) -> "Draft":
        """Three players have only ten even boards, so a new seed may well deal the same one."""
        old = replace(self, board=None).pictured.rows
        for _ in range(_DEALS):
            seed = manage.fresh_seed()
            if replace(self, seed=seed, board=None).pictured.rows != old:
                break
        return replace(self, seed=seed)

    def with_rules(self, typed: Mapping[str, str]) -> "Draft":
        return replace(self, rules=self.rules.changed(typed))

    def with_level(self, player: str, level: Level | None) -> "Draft":
        levels = {name: each for name, each in self.levels.items() if name != player}
        if level:
            levels[player] = level
        return replace(self, levels=levels)

    def with_rival(self, level: Level = "easy") -> "Draft":
        """With one more player, whom the computer plays."""
        if len(self.players) == limits.MAX_PLAYERS:
            raise Refused(f"A game has at most {limits.MAX_PLAYERS} players.")
        initials = {name[0].upper() for name in self.players}
        name = next(rival for rival in _RIVALS if rival[0] not in initials)
        return replace(self, players=[*self.players, name]).with_level(name, level)

    def with_next_colour(self, seat: int) -> "Draft":
        """The player takes the next colour that nobody has or, if every one is taken, swaps."""
        at = COLOURS.index(self.colours[seat])
        others, taken = COLOURS[at + 1 :] + COLOURS[:at], self.colours[: len(self.players)]
        wanted = next((colour for colour in others if colour not in taken), others[0])
        colours = list(self.colours)
        colours[colours.index(wanted)] = self.colours[seat]
        colours[seat] = wanted
        return replace(self, colours=colours)
