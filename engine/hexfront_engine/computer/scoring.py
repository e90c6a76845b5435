"""How good a set of moves is. `Scorer.score` is all that the computer wants."""

from math import hypot

from hexfront_engine.computer.forecast import forecast
from hexfront_engine.computer.outlook import Front, Outlook, muster
from hexfront_engine.computer.situation import TURNS_AHEAD, Player

FOOTHOLD = 10
"""Keeps a token or two from controlling a hex just because nobody else is near."""


def _upper_hand(ours: float, theirs: float) -> float:
    """From 0 to 1, for a fight that is turns away. It is gentler than the odds: plans change."""
    ours, theirs = ours**4, (theirs + 1) ** 4
    return ours / (ours + theirs)


class Scorer:
    def __init__(self, front: Front) -> None:
        situation = front.situation
        self.front, self.situation, self.terrain = front, situation, situation.terrain
        self.weights, self.me = situation.weights, situation.me
        self.land_worth = situation.land_worth
        self.own_land = [hex for hex in front.reachable if situation.owners[hex] == self.me.seat]
        self.concern = max([rival.concern for rival in situation.rivals], default=0)
        self.later = [self.weights.foresight**turn for turn in range(TURNS_AHEAD)]
        if situation.rounds_left is not None:
            self.later = self.later[: situation.rounds_left]
        self.prizes = [(rival, self._prize(rival)) for rival in front.holders]
        self.home_worth = self.weights.defeat * max(
            self.me.strength, self.me.strength + 3 * (self.me.dots - self.me.income)
        )
        if situation.rounds_left is not None:
            self.home_worth *= self.land_worth

    def score(self, placed: list[int]) -> float:
        """In tokens. `placed` is where the computer's tokens are when it has moved."""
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
            self.capitals_taken(outlook)
            + weights.siege * self.capitals_besieged(outlook)
            - self.home_worth * self.home_danger(outlook)
        )
        return self.land_worth * land + army + capitals

    def dots_claimed(self, outlook: Outlook) -> float:
        dots = self.terrain.dots
        return sum([dots[hex] * chance for hex, chance in outlook.taken.items()])

    def dots_kept(self, outlook: Outlook) -> float:
        dots, threat, tokens = self.terrain.dots, outlook.opposition.threat, outlook.tokens
        kept = 0.0
        for hex in self.own_land:
            kept += dots[hex] * (1 - forecast(threat[hex], round(tokens[hex])).chance)
        for hex, chance in outlook.taken.items():
            kept += dots[hex] * (1 - forecast(threat[hex], round(tokens[hex])).chance) * chance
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
        dots, within_one, two_away = terrain.dots, terrain.within_one, terrain.two_away
        tokens = list(outlook.tokens)
        tokens[self.me.capital] += self.me.income
        controlled = 0.0
        for hex, theirs in outlook.opposition.pressure.items():
            ours = sum(within_one[hex](tokens)) + second_line * sum(two_away[hex](tokens))
            ours *= ours
            controlled += dots[hex] * ours / (ours + theirs * theirs + FOOTHOLD)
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
                cover = self.weights.cover * _upper_hand(friends, battle.attackers_left)
                exposed += loss * battle.chance * (1 - cover)
        return exposed

    def mass(self, outlook: Outlook) -> float:
        """The single stack that would fight as well as all of these, one after another."""
        return hypot(*[outlook.tokens[hex] for hex in outlook.stacks])

    def steps(self, outlook: Outlook, placed: list[int], to_go: list[int]) -> float:
        return sum([placed[hex] * to_go[hex] for hex in outlook.stacks])

    def capitals_taken(self, outlook: Outlook) -> float:
        worth = 0.0
        for rival, prize in self.prizes:
            if chance := outlook.taken.get(rival.capital):
                if not self._wins_at_once():
                    chance *= 1 - 0.7 * self._chance_to_fall(outlook, rival.capital)
                worth += prize * chance
        return worth

    def capitals_besieged(self, outlook: Outlook) -> float:
        worth = 0.0
        for rival, prize in self.prizes:
            ours = muster(outlook.tokens, rival.approaches)[1:]
            theirs = outlook.opposition.defenders[rival.seat]
            best = 0.0
            for later, attackers, defenders in zip(self.later, ours, theirs, strict=False):
                best = max(best, later * _upper_hand(attackers, defenders))
            worth += prize * best * (1 - outlook.taken.get(rival.capital, 0))
        return worth

    def home_danger(self, outlook: Outlook) -> float:
        """Roughly the chance of being without its capital, now or soon."""
        me = self.me
        held = 1 if me.has_capital else outlook.taken.get(me.capital, 0)
        if not held:
            return 1
        invaders = outlook.opposition.invaders
        home = muster(outlook.tokens, me.approaches)
        now = forecast(round(invaders[0]), round(home[0])).chance
        soon = 0.0
        for turn, later in enumerate(self.later[:-1], 1):
            soon = max(soon, later * _upper_hand(invaders[turn], home[turn] + me.income * turn))
        danger = now + (1 - now) * min(1, self.weights.alarm * soon)
        if not me.has_capital:
            return 1 - held * (1 - 0.7 * danger)
        if self._wins_at_once():
            danger *= 1 - outlook.taken.get(self.situation.holders[0].capital, 0)
        return danger

    def _chance_to_fall(self, outlook: Outlook, hex: int) -> float:
        return forecast(outlook.opposition.threat[hex], round(outlook.tokens[hex])).chance

    def _wins_at_once(self) -> bool:
        """Whether one more capital ends the campaign in its favour."""
        last_stand = self.situation.state.setup.rules.last_stand == "on"
        return self.me.has_capital and len(self.situation.holders) == 1 and not last_stand

    def _prize(self, rival: Player) -> float:
        """What a rival's capital is worth."""
        if len(self.situation.holders) == 1:
            return self.weights.victory * (self.me.strength + rival.strength) * self.land_worth
        return self.weights.capture * rival.income * rival.concern * self.land_worth
