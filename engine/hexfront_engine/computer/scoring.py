"""How good a set of moves is. `Scorer.score` is all that the computer wants."""

from math import hypot

from hexfront_engine.computer.capitals import Capitals
from hexfront_engine.computer.forecast import forecast, upper_hand
from hexfront_engine.computer.outlook import Front, Outlook
from hexfront_engine.computer.situation import RESTLESS

FOOTHOLD = 10
"""Keeps a token or two from controlling a hex just because nobody else is near."""
RESTLESS_MARCH = 22
"""How many times more `march` counts once a war has dragged on."""
HOMING = 0.5
"""The weight of `march` while its capital is lost, when little else matters."""


class Scorer:
    def __init__(self, front: Front) -> None:
        situation = front.situation
        self.front, self.situation, self.terrain = front, situation, situation.terrain
        self.weights, self.me = situation.weights, situation.me
        if situation.rounds_left == 0:
            # Only what it owns at the end counts now.
            self.weights = self.weights._replace(claim=0, control=0)
        march = self.weights.march * (1 + RESTLESS_MARCH * situation.progress(RESTLESS))
        self.weights = self.weights._replace(march=march if self.me.has_capital else HOMING)
        self.land_worth, self.urgency = situation.land_worth, situation.urgency
        self.own_land = [hex for hex in front.reachable if situation.owners[hex] == self.me.seat]
        self.stakes = {
            hex: self.terrain.dots[hex] * self.weights.homeland ** situation.steps_home[hex]
            for hex in front.hexes
        }
        self.concern = max([rival.concern for rival in situation.rivals], default=0)
        self.capitals = Capitals(front)

    def score(self, placed: list[int]) -> float:
        """Score a plan in tokens. `placed` is where the computer's tokens are once it has moved."""
        weights, outlook = self.weights, self.front.outlook(placed)
        land = (
            weights.claim * self.dots_claimed(outlook)
            + weights.income * self.dots_kept(outlook)
            + weights.denial * self.dots_denied(outlook)
            + weights.control * self.dots_controlled(outlook)
        )
        army = (
            weights.rivalry * self.tokens_destroyed(outlook)
            - self.tokens_lost(outlook, placed)
            - weights.exposure * self.tokens_exposed(outlook)
            + weights.mass * self.mass(outlook)
            - weights.march * self.steps(outlook, placed, self.situation.steps_to_target)
            - weights.idleness * self.steps(outlook, placed, self.situation.steps_to_border)
        )
        capitals = (
            self.capitals.taken(outlook)
            + weights.siege * self.capitals.besieged(outlook)
            - weights.defeat * self.capitals.home_at_risk(outlook)
        )
        return army + self.urgency * (self.land_worth * land + capitals)

    def dots_claimed(self, outlook: Outlook) -> float:
        dots = self.terrain.dots
        return sum([dots[hex] * chance for hex, chance in outlook.taken.items()])

    def dots_kept(self, outlook: Outlook) -> float:
        dots, raiders, tokens = self.terrain.dots, outlook.opposition.raiders, outlook.tokens
        kept = 0.0
        for hex in self.own_land:
            kept += dots[hex] * (1 - forecast(raiders[hex], round(tokens[hex])).chance)
        for hex, chance in outlook.taken.items():
            kept += dots[hex] * (1 - forecast(raiders[hex], round(tokens[hex])).chance) * chance
        return kept

    def dots_denied(self, outlook: Outlook) -> float:
        denied = 0.0
        for hex, chance in outlook.taken.items():
            owner = self.situation.owners[hex]
            if owner is not None:
                denied += self.terrain.dots[hex] * chance * self.situation.players[owner].concern
        return denied

    def dots_controlled(self, outlook: Outlook) -> float:
        terrain, second_line = self.terrain, self.weights.second_line
        stakes, within_one, two_away = self.stakes, terrain.within_one, terrain.two_away
        tokens = list(outlook.tokens)
        tokens[self.me.capital] += self.me.income
        controlled = 0.0
        for hex, theirs in outlook.opposition.pressure.items():
            ours = sum(within_one[hex](tokens)) + second_line * sum(two_away[hex](tokens))
            ours *= ours
            controlled += stakes[hex] * ours / (ours + theirs * theirs + FOOTHOLD)
        return controlled

    def tokens_destroyed(self, outlook: Outlook) -> float:
        situation, destroyed = self.situation, 0.0
        for hex, battle in outlook.battles.items():
            owner = situation.owners[hex]
            assert owner is not None
            lost = situation.tokens[hex] - battle.defenders_left
            destroyed += lost * situation.players[owner].concern
        return destroyed

    def tokens_lost(self, outlook: Outlook, placed: list[int]) -> float:
        return sum([placed[hex] - outlook.tokens[hex] for hex in outlook.battles])

    def tokens_exposed(self, outlook: Outlook) -> float:
        """What it would lose by attacks on its stacks, less what the attackers would."""
        tokens, exposed = outlook.tokens, 0.0
        for hex in outlook.stacks:
            threat, stack = outlook.opposition.threat[hex], tokens[hex]
            if not threat:
                continue
            battle = forecast(threat, round(stack))
            loss = stack - battle.defenders_left - self.concern * (threat - battle.attackers_left)
            if loss > 0:
                friends = sum(self.terrain.within_one[hex](tokens)) - stack
                cover = self.weights.cover * upper_hand(friends, battle.attackers_left)
                exposed += loss * battle.chance**self.weights.boldness * (1 - cover)
        return exposed

    def mass(self, outlook: Outlook) -> float:
        """The single stack that would fight as well as all of these, one after another."""
        return hypot(*[outlook.tokens[hex] for hex in outlook.stacks])

    def steps(self, outlook: Outlook, placed: list[int], to_go: list[int]) -> float:
        return sum([placed[hex] * to_go[hex] for hex in outlook.stacks])
