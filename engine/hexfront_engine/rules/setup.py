"""What is settled when a game is made: players, board, first player and house rules."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from pydantic import Field

from hexfront_engine import limits
from hexfront_engine.errors import Malformed
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.rules.house_rules import HouseRules
from hexfront_engine.rules.saved_model import SavedModel
from hexfront_engine.text import checked, folded

COLOURS = ("red", "blue", "green", "yellow", "purple", "cyan", "orange", "pink")


class Setup(SavedModel):
    kind: Literal["campaign", "overrun"]
    names: list[str]
    colours: list[str]
    first: int
    first_drawn: bool = False
    rows: list[str] = []
    seed: int | None = None
    """What the board was dealt from, if it was dealt."""
    rules: HouseRules = Field(default_factory=HouseRules)
    example: bool = False
    """The screen explains each phase of an example."""

    @cached_property
    def board(self) -> Board:
        return Board(self.rows)

    @property
    def seats(self) -> range:
        return range(len(self.names))

    @cached_property
    def letters(self) -> list[str]:
        """One for each player, to mark their hexes: initials if they differ, or else A, B, C."""
        initials = [name[0].upper() for name in self.names]
        usable = len(set(initials)) == len(initials) and all(
            initial.isascii() and initial.isalpha() and len(initial) == 1 for initial in initials
        )
        return initials if usable else list("ABCDEFGH"[: len(initials)])

    def renamed(self, seat: int, name: str) -> "Setup":
        names = [*self.names[:seat], name, *self.names[seat + 1 :]]
        return Setup.model_validate(self.model_dump() | {"names": player_names(names)})


def player_name(typed: str) -> str:
    name = checked(typed, "A player's name", limits.ORDER_LINE)
    name = checked(" ".join(name.split()), "A player's name", limits.PLAYER_NAME)
    if not name.strip("\u200c\u200d"):
        raise Malformed("A player's name cannot be empty.")
    if "," in name or '"' in name:
        raise Malformed(f"A player's name cannot hold a comma or a double quote, as {name} does.")
    if folded(name) == "none":
        raise Malformed("A player cannot be called 'none': in orders, that means nobody.")
    return name


def player_names(typed: Sequence[str]) -> list[str]:
    if not limits.MIN_PLAYERS <= len(typed) <= limits.MAX_PLAYERS:
        raise Malformed(
            f"A game has {limits.MIN_PLAYERS} to {limits.MAX_PLAYERS} players, not {len(typed)}. "
            "Put commas between the names."
        )
    names = [player_name(name) for name in typed]
    for seat, name in enumerate(names):
        if folded(name) in map(folded, names[:seat]):
            raise Malformed(f"Two players are called {name}. Names must differ by more than case.")
    return names
