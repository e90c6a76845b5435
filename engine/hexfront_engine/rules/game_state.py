"""A setup and a position together, and the questions that they answer."""

from dataclasses import dataclass
from typing import NamedTuple

from hexfront_engine.errors import Refused
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.rules.fight_state import Battle, Fight, Offer, Side
from hexfront_engine.rules.orders import Order
from hexfront_engine.rules.orders.grammar import quoted
from hexfront_engine.rules.orders.parser import parse
from hexfront_engine.rules.overrun.tally import Overrun
from hexfront_engine.rules.position import Phase, Position, Stage, TurnKey
from hexfront_engine.rules.setup import Setup
from hexfront_engine.text import named, player_placeholder


class Standing(NamedTuple):
    seat: int
    has_capital: bool
    hexes: int
    income: int
    tokens: int
    out: bool
    resigned: bool
    dots: int = 0
    """The dots on the player's hexes, whether or not those pay an income."""

    @property
    def score(self) -> tuple[bool, bool, int, int]:
        """What ranks the players, the weightiest first."""
        return not self.out, self.has_capital, self.dots, self.tokens

    @property
    def fortune(self) -> str:
        """A word for the Capital column."""
        if self.out:
            return "resigned" if self.resigned else "out"
        return "held" if self.has_capital else "lost"


@dataclass(slots=True)
class GameState:
    setup: Setup
    """Always the setup in force in this position, with its newcomers and changed house rules."""
    position: Position
    focus: int | None = None
    """Where several fights can be open, the id of the one "in hand", which orders refer to."""

    def __post_init__(self) -> None:
        self.update_setup()

    def update_setup(self) -> None:
        """Refresh `setup` after a draft's players or house rules have changed."""
        self.setup = self.setup.in_force(self.position)

    @property
    def board(self) -> Board:
        return self.setup.board

    def say(self, text: str) -> str:
        return named(text, self.setup.names)

    def as_typed(self, spelled: str) -> str:
        """An order from `spell`, with the names put in as the parser reads them."""
        return named(spelled, [quoted(name) for name in self.setup.names])

    def order_from(self, spelled: str) -> Order:
        return parse(self.as_typed(spelled), self.setup.names)

    def draft(self) -> "GameState":
        """A copy that rules may change."""
        return GameState(self.setup, self.position.draft(), self.focus)

    def at(self, fight: Fight | None) -> "GameState":
        """The same position with another fight in hand, or with none."""
        return GameState(self.setup, self.position, fight.id if fight else None)

    def hex(self, name: str) -> str:
        """Return the name if it is a hex of this board, and refuse otherwise."""
        if name not in self.board.hexes:
            gap = ": it is a gap" if name in self.board.gaps else ""
            raise Refused(f"There is no hex {name} on this board{gap}.")
        return name

    def has_capital(self, seat: int) -> bool:
        return self.position.owners.get(self.board.capitals[seat]) == seat

    def hexes_of(self, seat: int) -> list[str]:
        return [hex for hex, owner in self.position.owners.items() if owner == seat]

    def income(self, seat: int) -> int:
        return self.dots_of(seat) if self.has_capital(seat) else 0

    def dots_of(self, seat: int) -> int:
        return sum(self.board.hexes[hex].dots for hex in self.hexes_of(seat))

    def tokens_of(self, seat: int) -> int:
        position = self.position
        held = sum(n for hex, n in position.tokens.items() if position.owners[hex] == seat)
        if self.setup.together:
            battles = (fight.battle for fight in position.fights if fight.battle)
            return held + sum(
                s.tokens for battle in battles for s in battle.sides if s.seat == seat
            )
        return held + (sum(position.attackers.values()) if seat == position.active else 0)

    def stacks(self, hex: str) -> dict[int, int]:
        """Return the tokens in a hex by seat, with any attacker's first."""
        position = self.position
        if self.setup.together and (fight := position.fight_at(hex)) and fight.battle:
            return {side.seat: side.tokens for side in fight.battle.sides}
        stacks = {position.active: position.attackers[hex]} if hex in position.attackers else {}
        return stacks | (
            {position.owners[hex]: position.tokens[hex]} if hex in position.tokens else {}
        )

    def owners_tokens(self, hex: str) -> int:
        owner = self.position.owners.get(hex)
        return 0 if owner is None else self.stacks(hex).get(owner, 0)

    def gained(self, seat: int) -> int:
        """Return what a player gained as this turn or, played together, this round began."""
        position = self.position
        if self.setup.together:
            return position.gains[seat][-1] if position.gains[seat] else 0
        return position.turn.gained if seat == position.active else 0

    def mover_in(self, hex: str) -> int | None:
        """Return whose tokens a move from this hex would be."""
        return self.position.owners.get(hex) if self.setup.together else self.position.active

    def moves_of(self, seat: int) -> list[tuple[str, str, int]]:
        """Return what a player moved in the latest turn or march."""
        position = self.position
        made = (move for move in position.march if move.seat == seat and not move.turned_back)
        in_turn = position.last_moves if position.last_mover == seat else []
        return in_turn + [(move.start, move.end, move.tokens) for move in made]

    def is_out(self, seat: int) -> bool:
        return not self.has_capital(seat) and not self.tokens_of(seat)

    def is_held_by_enemy(self, hex: str, of: int | None = None) -> bool:
        """Whether a hex has tokens of anyone but `of`, who is the active player by default."""
        position = self.position
        return hex in position.tokens and position.owners[hex] != (
            position.active if of is None else of
        )

    def movable(self, hex: str) -> int:
        position, owner = self.position, self.position.owners.get(hex)
        if position.phase != "move" or owner is None or owner != self.mover_in(hex):
            return 0
        planned = sum(tokens for start, _, tokens in position.plan_of(owner).moves if start == hex)
        return position.tokens.get(hex, 0) - position.turn.moved.get(hex, 0) - planned

    def stacks_to_move(self) -> list[str]:
        return sorted(filter(self.movable, self.position.tokens), key=self.board.reading_order)

    def waiting_battles(self) -> list[str]:
        """The hexes under attack, the open battle's included."""
        hexes = {fight.battle.hex for fight in self.position.fights if fight.battle} - {""}
        return sorted(hexes.union(self.position.attackers), key=self.board.reading_order)

    def seats_after(self, seat: int) -> list[int]:
        """Everyone in turn order, ending with this seat."""
        players = len(self.setup.names)
        return [(seat + step) % players for step in range(1, players + 1)]

    def unresigned_seats(self) -> list[int]:
        return [seat for seat in self.setup.seats if seat not in self.position.resigned]

    def awaited(self) -> list[int]:
        """Return those for whom a round played together waits: people who have tokens."""
        computers = self.position.computers
        return [seat for seat in self.setup.seats if seat not in computers and self.tokens_of(seat)]

    def standing(self, seat: int) -> Standing:
        return Standing(
            seat,
            self.has_capital(seat),
            len(self.hexes_of(seat)),
            self.income(seat),
            self.tokens_of(seat),
            self.is_out(seat),
            seat in self.position.resigned,
            self.dots_of(seat),
        )

    def ranking(self) -> list[Standing]:
        """Rank the players by their own capital, then dots, then tokens. Those out come last."""
        standings = map(self.standing, self.setup.seats)
        return sorted(standings, key=lambda standing: standing.score, reverse=True)

    # The fight in hand.

    @property
    def open_fight(self) -> Fight | None:
        if self.setup.has_tables:
            return self.position.fight(self.focus)
        return next(iter(self.position.fights), None)

    @property
    def fight(self) -> Fight:
        if not (fight := self.open_fight):
            raise Refused("No battle is open.")
        return fight

    @property
    def phase(self) -> Phase:
        """The fight's phase if one is in hand, and otherwise the game's."""
        fight = self.open_fight
        return fight.phase if fight and self.position.phase == "fight" else self.position.phase

    @property
    def stage(self) -> Stage:
        """The phase or, while Overrun is played, its step."""
        return game.step if (game := self.overrun_in_play) else self.phase

    @property
    def turn_key(self) -> TurnKey:
        fight, battle, overrun = self.open_fight, self.open_battle, self.overrun
        return TurnKey(
            self.stage,
            self.position.round,
            self.position.active,
            (fight.id, battle.hex if battle else "") if fight else None,
            (len(overrun.bids), overrun.turn) if overrun else None,
        )

    @property
    def sides(self) -> tuple[int, ...]:
        """The two players who are fighting, if any are."""
        return fight.seats if (fight := self.open_fight) else ()

    @property
    def ready(self) -> list[int]:
        return fight.ready if (fight := self.open_fight) else []

    @property
    def offer(self) -> Offer | None:
        return fight.offer if (fight := self.open_fight) else None

    @property
    def overrun(self) -> Overrun | None:
        """The fight's Overrun, also when it has just ended."""
        return fight.overrun if (fight := self.open_fight) else None

    @property
    def overrun_in_play(self) -> Overrun | None:
        return fight.overrun_in_play if (fight := self.open_fight) else None

    @property
    def open_battle(self) -> Battle | None:
        return fight.battle if (fight := self.open_fight) else None

    @property
    def battle(self) -> Battle:
        if not (battle := self.open_battle):
            raise Refused("No battle is open.")
        return battle

    @property
    def force_sizes(self) -> dict[int, int]:
        """The size, by seat, of each force that can be added to or dropped from."""
        if game := self.overrun:
            return {game.defenders: len(game.defending)}
        return (
            {side.seat: len(side.units) for side in self.battle.sides} if self.open_battle else {}
        )

    def require_side(self, seat: int) -> int:
        if seat not in self.fight.seats:
            one, other = map(player_placeholder, self.fight.seats)
            raise Refused(
                f"{player_placeholder(seat)} is not in this battle, which is {one} against {other}."
            )
        return seat

    def side(self, seat: int) -> Side:
        return self.battle.sides[self.battle.seats.index(self.require_side(seat))]

    def put(self, hex: str, owner: int | None, tokens: int = 0) -> None:
        """Change a hex of a draft. The tokens put there are free to move."""
        position = self.position
        for ledger in (position.owners, position.tokens, position.turn.moved):
            ledger.pop(hex, None)
        if owner is not None:
            position.owners[hex] = owner
            self.add(hex, tokens)

    def add(self, hex: str, tokens: int) -> None:
        """Add tokens to a hex of a draft, or take some away."""
        if total := self.position.tokens.pop(hex, 0) + tokens:
            self.position.tokens[hex] = total
