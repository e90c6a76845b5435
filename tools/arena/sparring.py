"""Scripted players for the computer to meet. They share none of its judgement."""

from collections import Counter
from dataclasses import dataclass

from hexfront_engine.computer.terrain import terrain_of
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight.odds import attacker_chance


@dataclass(frozen=True)
class Script:
    """Every script garrisons, attacks, takes empty hexes and marches, each in its own way."""

    odds: float = 0.85
    """The least at which it attacks."""
    watch: int = 1
    """Its garrison matches the armies within this many steps of its capital."""
    claim_with: int = 1
    """The tokens that it sends to an empty hex."""
    claims_first: bool = False
    """Whether empty hexes get their tokens before attacks do."""
    all_in: bool = True
    """Whether an attack gets every token in reach, or only enough."""
    nerve: float = 1.0
    """It keeps out of reach of armies that are this many times its stack."""
    prey: str = "nearest"
    """Whose capital it marches on: nearest, weakest, leader, or the next or first seat."""
    gathers: bool = False
    """Whether its stacks prefer to join one another."""
    waits_for: float = 0
    """It stays within two steps of home until it has this many times its prey's tokens."""
    in_order: bool = False
    """Whether it breaks ties by reading order, which draws every army towards the first seat."""
    forgets: float = 0
    """The chance that it overlooks a stack."""

    def __call__(self, state, dice):
        return ScriptedTurn(self, state, dice).moves()


TUNED_ON = {
    "marcher": Script(),
    "grabber": Script(claims_first=True, all_in=False, watch=2, prey="next"),
    "general": Script(odds=0.8, gathers=True, prey="weakest"),
    "nemesis": Script(claims_first=True, gathers=True, prey="first"),
    "clerk": Script(in_order=True, claims_first=True),
    "rusher": Script(odds=0.65, nerve=1.5, gathers=True),
}
HELD_OUT = {
    "veteran": Script(claims_first=True, watch=2, gathers=True, nerve=1.1),
    "settler": Script(odds=0.9, claim_with=3, watch=2, all_in=False, gathers=True, waits_for=1.2),
    "hunter": Script(odds=0.75, claim_with=2, prey="leader", nerve=1.2),
}
NOVICE = Script(odds=0.6, claim_with=2, claims_first=True, nerve=3, forgets=0.15)
SCRIPTS = TUNED_ON | HELD_OUT | {"novice": NOVICE}


class ScriptedTurn:
    def __init__(self, script, state, dice):
        self.script, self.state, self.dice = script, state, dice
        self.terrain = terrain = terrain_of(state.board.rows)
        self.seat = state.position.active
        self.capitals = {seat: terrain.numbers[hex] for seat, hex in state.board.capitals.items()}
        self.home = self.capitals[self.seat]
        self.owners = [state.position.owners.get(name) for name in terrain.names]
        self.tokens = [state.position.tokens.get(name, 0) for name in terrain.names]
        self.free = Counter(
            {
                terrain.numbers[name]: state.movable(name)
                for name in state.stacks_to_move()
                if state.mover_in(name) == self.seat and dice.random() >= script.forgets
            }
        )
        self.arrived, self.sent = Counter(), Counter()
        self.armies = {
            seat: self._army(seat) for seat in state.seats_after(self.seat) if seat != self.seat
        }

    def moves(self):
        self._storm_capitals()
        self._garrison()
        if self.script.claims_first:
            self._claim()
        self._attack()
        self._claim()
        self._march()
        names = self.terrain.names
        return [
            orders.Move(names[start], names[end], tokens)
            for (start, end), tokens in self.sent.items()
            if start != end and tokens
        ]

    def _army(self, seat):
        """A rival's tokens by hex, with their next gain."""
        army = [self.tokens[hex] if self.owners[hex] == seat else 0 for hex in self.terrain.hexes]
        if not self.state.setup.together:
            army[self.capitals[seat]] += self.state.income(seat)
        return army

    def _shuffle(self, hexes):
        if not self.script.in_order:
            self.dice.shuffle(hexes)

    def _threat(self, hex):
        return max(sum(self.terrain.within_one[hex](army)) for army in self.armies.values())

    def _in_reach(self, hex):
        return sum(self.free[start] for start in [hex, *self.terrain.neighbours[hex]])

    def _send(self, start, end, tokens):
        self.free[start] -= tokens
        self.arrived[end] += tokens
        self.sent[start, end] += tokens

    def _gather(self, end, wanted):
        starts = sorted(self.terrain.neighbours[end], key=lambda start: -self.free[start])
        for start in [end, *starts]:
            tokens = min(wanted, self.free[start])
            self._send(start, end, tokens)
            wanted -= tokens

    def _try_attack(self, hex, all_in):
        force, defenders = self._in_reach(hex), self.tokens[hex]
        if not force or attacker_chance(force, defenders) < self.script.odds:
            return
        self._gather(hex, force if all_in else min(force, 2 * defenders + 2))
        for army in self.armies.values():
            army[hex] = 0

    def _storm_capitals(self):
        for seat in self.state.seats_after(self.seat - 1):
            capital = self.capitals[seat]
            if seat == self.seat:
                wanted = self.owners[capital] != seat
            else:
                wanted = self.owners[capital] == seat
            if wanted:
                self._try_attack(capital, all_in=True)

    def _garrison(self):
        if self.owners[self.home] != self.seat:
            return
        rings = self.terrain.rings([self.home], self.script.watch)
        near = [hex for ring in rings for hex in ring]
        invaders = max(sum(army[hex] for hex in near) for army in self.armies.values())
        self._gather(self.home, invaders + invaders // 5)

    def _abroad(self):
        """The hexes that it could enter and does not own, the richest first."""
        neighbours = self.terrain.neighbours
        hexes = sorted({hex for start in +self.free for hex in neighbours[start]})
        self._shuffle(hexes)
        hexes.sort(key=lambda hex: -self.terrain.dots[hex])
        return [hex for hex in hexes if self.owners[hex] != self.seat and not self.arrived[hex]]

    def _attack(self):
        for hex in sorted(self._abroad(), key=lambda hex: -self.tokens[hex]):
            if self.tokens[hex]:
                self._try_attack(hex, self.script.all_in and self.tokens[hex] > 3)

    def _claim(self):
        for hex in self._abroad():
            if not self.tokens[hex]:
                self._gather(hex, self.script.claim_with)

    def _goals(self):
        state, script = self.state, self.script
        holders = [seat for seat in self.armies if state.has_capital(seat)]
        if not state.has_capital(self.seat) or not holders:
            return [self.home]
        prey = {
            "nearest": holders,
            "next": holders[:1],
            "first": [min(holders)],
            "weakest": [min(holders, key=state.tokens_of)],
            "leader": [max(holders, key=state.income)],
        }[script.prey]
        if state.tokens_of(self.seat) < script.waits_for * min(map(state.tokens_of, prey)):
            return self.terrain.rings([self.home], 2)[2] or [self.home]
        return [self.capitals[seat] for seat in prey]

    def _march(self):
        steps = self.terrain.steps_from(self._goals())
        for start, tokens in (+self.free).most_common():
            ends = [
                hex
                for hex in [*self.terrain.neighbours[start], start]
                if self.owners[hex] == self.seat or not self.tokens[hex] or self.arrived[hex]
            ]
            self._shuffle(ends)
            end = min(ends, key=lambda hex, tokens=tokens: self._dislike(hex, tokens, steps))
            self._send(start, end, self.free[start])

    def _dislike(self, hex, tokens, steps):
        stack = tokens + self.arrived[hex]
        if not self.script.gathers:
            return max(0, self._threat(hex) - self.script.nerve * stack), steps[hex]
        return max(0, self._threat(hex) - self.script.nerve * stack), steps[hex], -stack
