"""The terms of the score that are about capitals, each in tokens."""

from hexfront_engine.computer.forecast import upper_hand
from hexfront_engine.computer.outlook import Front, Outlook, muster
from hexfront_engine.computer.situation import TURNS_AHEAD, TURNS_OF_INCOME, Player

BRIEF_HOLD = 0.3
"""What taking a capital is worth if it is lost again at once, beside keeping it."""
FATAL = 3
"""How much more a capital matters when there may be no second chance."""
RUIN = 30
"""How much more it matters that a capital could fall at once, when that would end the campaign."""


class Capitals:
    def __init__(self, front: Front) -> None:
        self.front = front
        self.situation = situation = front.situation
        self.weights, self.me = situation.weights, situation.me
        self.discounts = [self.weights.foresight**turn for turn in range(TURNS_AHEAD)]
        """The discount for each turn ahead that will still be played."""
        if situation.rounds_left is not None:
            self.discounts = self.discounts[: situation.rounds_left]
        self.home_worth = self.me.strength + TURNS_OF_INCOME * (self.me.dots - self.me.income)
        self.prizes = [(rival, self._prize(rival)) for rival in front.holders]
        last_stand = situation.state.setup.rules.last_stand == "on"
        self.can_win_now = self.me.has_capital and not last_stand

    def taken(self, outlook: Outlook) -> float:
        worth = 0.0
        for rival, prize in self.prizes:
            if chance := outlook.taken.get(rival.capital):
                kept = 1 - self.front.chance_to_fall(outlook, rival.capital)
                kept = max(kept, self._chance_to_win(outlook) / chance)
                worth += prize * chance * (BRIEF_HOLD + (1 - BRIEF_HOLD) * kept)
        return worth

    def besieged(self, outlook: Outlook) -> float:
        worth = 0.0
        for rival, prize in self.prizes:
            ours = muster(outlook.tokens, rival.approaches)[1:]
            prospect = self._prospect(ours, outlook.opposition.defenders[rival.seat])
            worth += max(0, prize) * prospect * (1 - outlook.taken.get(rival.capital, 0))
        return worth

    def home_at_risk(self, outlook: Outlook) -> float:
        """The computer's worth, times roughly the chance of having no capital now or soon."""
        me, invaders = self.me, outlook.opposition.invaders
        home = muster(outlook.tokens, me.approaches)
        now = self.front.chance_to_fall(outlook, me.capital)
        defenders = [home[turn] + me.income * turn for turn in range(1, TURNS_AHEAD)]
        soon = min(1, self.weights.alarm * self._prospect(invaders[1:], defenders))
        fatal = len(self.situation.holders) == 1
        if me.has_capital:
            danger = now * (RUIN if fatal else 1) + (1 - now) * soon
            return self.home_worth * danger * (1 - self._chance_to_win(outlook))
        danger = now + (1 - now) * soon
        retaken = outlook.taken.get(me.capital, 0)
        hope = 0 if fatal else BRIEF_HOLD * self._prospect(home[1:], invaders)
        hope += retaken * (1 - (1 - BRIEF_HOLD) * danger - hope)
        return self.home_worth * (1 - hope) * (FATAL**2 if fatal else FATAL)

    def _prize(self, rival: Player) -> float:
        """What a rival's capital is worth."""
        situation = self.situation
        if len(situation.holders) == 1:
            return self.weights.victory * (self.me.strength + rival.strength) * situation.land_worth
        if len(situation.holders) == 2 and not self.me.has_capital:
            return -self.home_worth  # It would hand the campaign to the other holder.
        return self.weights.capture * rival.income * rival.concern * situation.land_worth

    def _prospect(self, attackers: list[float], defenders: list[float]) -> float:
        """The chance of taking a capital in the best turn, given both sides' tokens by turn."""
        best = 0.0
        for discount, ours, theirs in zip(self.discounts, attackers, defenders, strict=False):
            if discount > best:
                best = max(best, discount * upper_hand(ours, theirs))
        return best

    def _chance_to_win(self, outlook: Outlook) -> float:
        """The chance of winning the campaign at the end of this turn."""
        if not self.can_win_now:
            return 0
        chance = 1.0
        for rival in self.situation.holders:
            chance *= outlook.taken.get(rival.capital, 0)
        return chance
