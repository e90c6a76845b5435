"""How the board should look once a set of moves is made and its battles are rolled."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil, hypot
from typing import NamedTuple

from hexfront_engine.computer.forecast import Forecast, forecast
from hexfront_engine.computer.situation import TURNS_AHEAD, Player, Situation
from hexfront_engine.computer.terrain import Picker

Survivors = tuple[tuple[int, int], ...]
"""Each hex that is attacked, with the defenders that are left in it after the roll."""


class Opposition(NamedTuple):
    """What the rivals can do next."""

    threat: dict[int, int]
    """The tokens that could enter each hex before the computer moves again."""
    raiders: dict[int, int]
    """The part of the threat that would be spared for that hex alone."""
    pressure: dict[int, float]
    """The threat, with a share of those that are a step farther off."""
    invaders: list[float]
    """The tokens that could enter the computer's capital in 1, 2, 3 … turns."""
    defenders: dict[int, list[float]]
    """By seat, the tokens that could be on that rival's capital in 1, 2, 3 … turns."""


class Outlook(NamedTuple):
    tokens: list[float]
    """The computer's tokens, by hex."""
    stacks: list[int]
    """The hexes where the computer has tokens."""
    battles: dict[int, Forecast]
    taken: dict[int, float]
    """The chance of owning each hex that it enters and does not own yet."""
    opposition: Opposition


def muster(tokens: Sequence[float], approaches: list[Picker]) -> list[float]:
    """The tokens that are within 0, 1, 2 … steps of a capital."""
    return list(accumulate([sum(ring(tokens)) for ring in approaches]))


class Front:
    """The part of the board that some stacks can affect. On a small board, that is all of it."""

    def __init__(self, situation: Situation, stacks: list[int]) -> None:
        self.situation, self.stacks = situation, stacks
        rings = situation.terrain.rings(stacks, TURNS_AHEAD + 1)
        self.reachable = rings[0] + rings[1]
        self.hexes = self.reachable + rings[2] + rings[3]
        in_sight = {hex for ring in rings for hex in ring}
        self.holders = [rival for rival in situation.holders if rival.capital in in_sight]
        self._abroad = [
            (hex, situation.tokens[hex])
            for hex in self.reachable
            if situation.owners[hex] != situation.me.seat
        ]
        self._oppositions: dict[Survivors, Opposition] = {}
        self._threats: dict[tuple[int, Survivors], int] = {}

    def outlook(self, placed: list[int]) -> Outlook:
        """`placed` is where the computer's tokens are when its moves have been made."""
        tokens: list[float] = list(placed)
        battles, taken, survivors = {}, {}, []
        for hex, defenders in self._abroad:
            if not placed[hex]:
                continue
            battle = forecast(placed[hex], defenders)
            taken[hex] = battle.chance
            if defenders:
                battles[hex], tokens[hex] = battle, battle.attackers_left
                survivors.append((hex, round(battle.defenders_left)))
        key = tuple(survivors)
        if key not in self._oppositions:
            self._oppositions[key] = self._opposition(dict(survivors))
        stacks = [hex for hex in self.reachable if placed[hex]]
        return Outlook(tokens, stacks, battles, taken, self._oppositions[key])

    def chance_to_fall(self, outlook: Outlook, hex: int) -> float:
        """Work out the chance that a hex, once held, is lost before the computer moves again.

        An average would hide the roll that goes wrong: one survivor can take an empty capital.
        So each battle next door is taken both as won and as lost.
        """
        garrison = outlook.tokens[hex]
        outcomes: list[tuple[float, Survivors]] = [(1, ())]
        if battle := outlook.battles.get(hex):
            garrison, outcomes = battle.attackers_if_won, [(1, ((hex, 0),))]
        for other in self.situation.terrain.neighbours[hex]:
            if battle := outlook.battles.get(other):
                rolls = (battle.chance, 0), (1 - battle.chance, ceil(battle.defenders_if_lost))
                outcomes = [
                    (so_far * chance, (*survivors, (other, left)))
                    for so_far, survivors in outcomes
                    for chance, left in rolls
                ]
        return sum(
            chance * forecast(self._threat(hex, survivors), round(garrison)).chance
            for chance, survivors in outcomes
        )

    def _threat(self, hex: int, survivors: Survivors) -> int:
        if (hex, survivors) not in self._threats:
            threat, in_reach = 0.0, self.situation.terrain.within_one[hex]
            for rival in self.situation.rivals:
                if rival.moves_again:
                    tokens, _ = self._at_next_turn(rival, dict(survivors))
                    threat = self._together(threat, sum(in_reach(tokens)))
            self._threats[hex, survivors] = round(threat)
        return self._threats[hex, survivors]

    def _opposition(self, survivors: dict[int, int]) -> Opposition:
        """`survivors` are the defenders expected to be left in each hex that it attacks."""
        situation, terrain = self.situation, self.situation.terrain
        second_line, initiative = situation.weights.second_line, situation.weights.initiative
        threat, pressure = dict.fromkeys(self.hexes, 0.0), dict.fromkeys(self.hexes, 0.0)
        invaders, defenders = [0.0] * TURNS_AHEAD, {}
        for rival in situation.rivals:
            tokens, income = self._at_next_turn(rival, survivors)
            defenders[rival.seat] = [
                near + income * turn
                for turn, near in enumerate(muster(tokens, rival.approaches)[1:])
            ]
            if not rival.moves_again:
                continue
            for hex in self.hexes:
                near = sum(terrain.within_one[hex](tokens))
                far = sum(terrain.two_away[hex](tokens))
                threat[hex] = self._together(threat[hex], near)
                pressure[hex] = hypot(pressure[hex], initiative * (near + second_line * far))
            for turn, near in enumerate(muster(tokens, situation.me.approaches)[1:]):
                later_gains = max(0, turn + 1 - situation.steps_home[rival.capital])
                invaders[turn] = self._together(invaders[turn], near + income * later_gains)
        rounded = {hex: round(tokens) for hex, tokens in threat.items()}
        raiders = {hex: ceil(tokens * situation.weights.spare) for hex, tokens in threat.items()}
        return Opposition(rounded, raiders, pressure, invaders, defenders)

    def _together(self, one: float, other: float) -> float:
        """The single force that is as much of a threat as those of two rivals.

        They cannot merge. Attacking in turn, they would do the harm of the root of the sum of
        their squares, but the first will seldom die to help the second.
        """
        if one < other:
            one, other = other, one
        return hypot(one, self.situation.weights.teamwork * other)

    def _at_next_turn(self, rival: Player, survivors: dict[int, int]) -> tuple[list[float], int]:
        """A rival's tokens after the battles and their next gain, and what that gain is."""
        tokens = list(rival.tokens)
        for hex, left in survivors.items():
            if tokens[hex]:
                tokens[hex] = left
        income = 0 if survivors.get(rival.capital) == 0 else rival.income
        tokens[rival.capital] += income
        return tokens, income
