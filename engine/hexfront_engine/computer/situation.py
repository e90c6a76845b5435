"""What the computer reads from a position before it searches. None of it changes as it does."""

from dataclasses import dataclass

from hexfront_engine.computer.terrain import Picker, picker, terrain_of
from hexfront_engine.computer.weights import Weights
from hexfront_engine.rules.campaign import ending, turns
from hexfront_engine.rules.game_state import GameState

TURNS_AHEAD = 4
"""How far off an army can be and still count for or against a capital."""
TURNS_OF_INCOME = 3
"""A player's strength is their tokens, and this many turns of their income."""
WEARY = range(12, 22)
"""Over these rounds, it stops minding who else profits from a fight."""
RESTLESS = range(17, 33)
"""Over these rounds, it comes to seek a decision, even by a fight on level terms."""
RESTLESS_CONCERN = 0.8
"""How much more a rival's losses count by then."""
NEAR_LIMIT = 10
MOST_CONCERN = 1.5
MOST_TURNS_STANDING = 20
LAST_ROUND_URGENCY = 10


@dataclass
class Player:
    seat: int
    capital: int
    has_capital: bool
    income: int
    dots: int
    strength: int
    tokens: list[float]
    """The player's tokens, by hex."""
    approaches: list[Picker]
    """The hexes that are 0, 1, 2 … steps from the capital."""
    moves_again: bool
    """False in the last round for those who have had their turn."""
    concern: float = 0
    """What a loss of theirs is worth to the computer, beside the same loss of its own."""


class Situation:
    def __init__(
        self, state: GameState, seat: int, weights: Weights, stacks: dict[int, int] | None = None
    ) -> None:
        """`stacks` is for a guess, in which rivals may stand where its own tokens are."""
        position = state.position
        self.state, self.weights = state, weights
        self.terrain = terrain = terrain_of(state.board.rows)
        self.owners = [position.owners.get(name) for name in terrain.names]
        self.tokens = [position.tokens.get(name, 0) for name in terrain.names]
        limit = state.setup.rules.rounds
        self.rounds_left = None if limit is None else max(0, limit - position.round)

        self.me = self._player(seat)
        self.players = {seat: self._player(seat) for seat in state.seats_after(self.me.seat)[:-1]}
        """Everyone else by seat, since those who are out still own land."""
        self.rivals = [other for other in self.players.values() if not state.is_out(other.seat)]
        self.holders = [rival for rival in self.rivals if rival.has_capital]
        self._weigh_rivals()

        self.stacks = stacks or {
            terrain.numbers[name]: state.movable(name)
            for name in state.stacks_to_move()
            if position.owners[name] == seat
        }
        """The tokens that can still move, by hex."""
        self.placed = [
            int(self.stacks.get(hex, 0) if stacks else n) for hex, n in enumerate(self.me.tokens)
        ]
        """The computer's tokens by hex, with those that are already attacking."""
        for name, tokens in position.attackers.items():
            self.placed[terrain.numbers[name]] = tokens

        self.steps_home = terrain.steps_from([self.me.capital])
        self.target = self._target()
        self.steps_to_target = terrain.steps_from([self.target.capital])
        self.steps_to_border = terrain.steps_from(
            hex for hex in terrain.hexes if self.owners[hex] != self.me.seat
        )

    def is_defended(self, hex: int) -> bool:
        """Whether entering this hex is an attack."""
        return self.tokens[hex] > 0 and self.owners[hex] != self.me.seat

    def progress(self, rounds: range) -> float:
        """From 0 before these rounds to 1 after them. A round limit that is near needs no help."""
        if self.rounds_left is not None and self.rounds_left <= NEAR_LIMIT:
            return 0
        return min(1, max(0, self.state.position.round - rounds.start) / len(rounds))

    @property
    def land_worth(self) -> float:
        """A factor of 1 or more on land. Large armies make a long war, so income pays longer."""
        everyone = [self.me, *self.rivals]
        turns_standing = sum(self.tokens) / max(1, sum(player.income for player in everyone))
        return 1 + self.weights.patience * min(turns_standing, MOST_TURNS_STANDING)

    @property
    def urgency(self) -> float:
        """A factor on land and capitals, which rises from 1 as a finish on points draws near."""
        if self.rounds_left is None:
            return 1
        return 1 + LAST_ROUND_URGENCY / 5.0 ** min(self.rounds_left, 9)

    def _player(self, seat: int) -> Player:
        state, terrain = self.state, self.terrain
        capital = terrain.numbers[state.board.capitals[seat]]
        tokens = [0.0] * len(terrain.hexes)
        land = [hex for hex in terrain.hexes if self.owners[hex] == seat]
        for hex in land:
            tokens[hex] = self.tokens[hex]
        income = state.income(seat)
        return Player(
            seat,
            capital,
            state.has_capital(seat),
            income,
            dots=state.dots_of(seat),
            strength=1 + state.tokens_of(seat) + TURNS_OF_INCOME * income,
            tokens=tokens,
            approaches=[picker(ring) for ring in terrain.rings([capital], TURNS_AHEAD)],
            moves_again=not ending.is_last_round(state)
            or state.setup.together
            or seat in turns.still_to_play(state),
        )

    def _weigh_rivals(self) -> None:
        """An even trade is fair against one equal rival, but against two, the third profits.

        So concern is shared among rivals, mostly to the strongest, and grows with a lead.
        If all held back for ever, the war would never end: in time, it treats each as the only one.
        """
        weariness = self.progress(WEARY)
        total = sum(rival.strength**2 for rival in self.rivals)
        for rival in self.rivals:
            in_a_duel = self.me.strength / rival.strength
            share = min(1, self.weights.spite * rival.strength**2 / total)
            if len(self.rivals) == 1:
                share = 1
            rival.concern = min(MOST_CONCERN, in_a_duel * (share + (1 - share) * weariness))
            rival.concern *= 1 + RESTLESS_CONCERN * self.progress(RESTLESS)

    def _target(self) -> Player:
        """Whose capital to march on: its own if that is lost, or else a near and weak rival's."""
        if not self.me.has_capital or not self.holders:
            return self.me

        def difficulty(rival: Player) -> float:
            steps = self.terrain.steps_from([rival.capital])
            march = sum(tokens * steps[hex] for hex, tokens in enumerate(self.placed))
            return rival.strength * (1 + march / max(1, sum(self.placed)))

        return min(self.holders, key=difficulty)
