"""What is settled when a game is made: players, board, first player and house rules."""

from collections.abc import Sequence
from functools import cached_property
from string import ascii_uppercase
from typing import Literal

from pydantic import Field

from hexfront_engine import limits
from hexfront_engine.rules.board.geometry import Board, cell
from hexfront_engine.rules.house_rules import HouseRules
from hexfront_engine.rules.player_names import player_names
from hexfront_engine.rules.position import Level, Newcomer, Position
from hexfront_engine.rules.saved_model import SavedModel
from hexfront_engine.text import unaccented

COLOURS = ("red", "blue", "green", "yellow", "purple", "cyan", "orange", "pink")


GameKind = Literal["campaign", "overrun", "event"]


class Setup(SavedModel):
    kind: GameKind
    together: bool = False
    """Everyone in the campaign moves at once, and fights at once."""
    tokens: int = 0
    """What each player starts with, on their capital."""
    names: list[str]
    colours: list[str]
    first: int
    first_drawn: bool = False
    rows: list[str] = []
    seed: int | None = None
    """What a dealt board, or an event's pairings, are drawn from."""
    catan: bool = False
    """The board was dealt from one Catan box."""
    rules: HouseRules = Field(default_factory=HouseRules)
    computers: dict[int, Level] = {}
    """The seats that the computer plays at the start."""
    renames: list[tuple[int, str]] = []
    """Seats and new names, oldest first, of players who joined late."""
    example: bool = False
    """The screen explains each phase of an example."""

    @cached_property
    def board(self) -> Board:
        return Board(self.rows)

    @property
    def seats(self) -> range:
        return range(len(self.names))

    @property
    def has_tables(self) -> bool:
        """Whether several fights can be open at once."""
        return self.together or self.kind == "event"

    @property
    def in_turns(self) -> bool:
        return self.kind == "campaign" and not self.together

    @cached_property
    def letters(self) -> list[str]:
        """The key that picks each player in a menu.

        That is their initial if it is free, else a later letter of their name, else their number.
        """
        spellings = [
            [letter for letter in unaccented(name).upper() if letter in ascii_uppercase]
            for name in self.names
        ]
        keys: dict[int, str] = {}
        for length in (1, limits.PLAYER_NAME):  # Everyone's initial comes first.
            for seat, spelling in enumerate(spellings):
                if free := [letter for letter in spelling[:length] if letter not in keys.values()]:
                    keys.setdefault(seat, free[0])
        return [keys.get(seat, str(seat + 1)) for seat in self.seats]

    @property
    def as_made(self) -> "Setup":
        """The setup before anyone joined, and before any house rule was changed."""
        return self

    def in_force(self, position: Position) -> "Setup":
        """Return the setup with a position's players and house rules. The result is cached."""
        made = self.as_made
        if not position.newcomers and position.rules is None:
            return made
        seated = tuple(
            (made._name_of(newcomer, seat), newcomer.capital)
            for seat, newcomer in enumerate(position.newcomers, len(made.names))
        )
        key = seated, position.rules or made.rules
        if key not in made._changed:
            made._changed[key] = made._with(*key)
        return made._changed[key]

    def renamed(self, seat: int, name: str) -> "Setup":
        """Return the setup to save. Call this on the setup in force, which has the newcomers."""
        names = player_names(
            [*self.names[:seat], name, *self.names[seat + 1 :]], most=len(self.names)
        )
        made = self.as_made
        change: dict[str, object] = {"names": names[: len(made.names)]}
        if seat not in made.seats:
            change["renames"] = [*made.renames, (seat, names[seat])]
        return Setup.model_validate(made.model_dump() | change)

    @cached_property
    def _changed(self) -> dict[object, "Setup"]:
        return {}

    def _name_of(self, newcomer: Newcomer, seat: int) -> str:
        return dict(self.renames[newcomer.renames_before :]).get(seat, newcomer.name)

    def _with(self, seated: Sequence[tuple[str, str]], rules: HouseRules) -> "Setup":
        board = self.board
        for seat, (_, capital) in enumerate(seated, len(self.names)):
            if capital:
                board = board.with_cell(capital, cell(board.hexes[capital].dots, seat))
        colours = list(self.colours)
        for _ in seated:
            colours.append(min(COLOURS, key=colours.count))
        fields = self.model_dump() | {
            "names": [*self.names, *(name for name, _ in seated)],
            "colours": colours,
            "rows": list(board.rows),
            "rules": rules,
            "made": self,
        }
        changed = _ChangedSetup.model_validate(fields)
        # Drawings of a board are cached by its identity, so equal boards share one object.
        boards = (setup.board for setup in self._changed.values() if setup.rows == changed.rows)
        changed.board = next(boards, board)
        return changed


class _ChangedSetup(Setup):
    """A setup with its newcomers seated and its house rules changed. It is never saved."""

    made: Setup

    @property
    def as_made(self) -> Setup:
        return self.made
