"""One campaign, played through the real rules."""

import time
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from hexfront_engine.computer.player import STYLES, plan_in_style
from hexfront_engine.rules import orders, play
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.new_game import new_campaign
from tools.arena.sparring import SCRIPTS

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
LAST_ROUND = 40


class Clash(NamedTuple):
    round: int
    attackers: int
    defenders: int


@dataclass
class Record:
    state: GameState
    battles: list[Clash] = field(default_factory=list)
    thinking: list[float] = field(default_factory=list)
    """The CPU seconds of each turn of seat 0."""

    @property
    def is_over(self):
        return self.state.position.phase == "over"

    @property
    def winner(self):
        """None if the campaign was cut short, whoever led."""
        return self.state.position.winner


def in_style(style):
    return lambda state, dice: plan_in_style(state, style, dice).moves


def player(name):
    """A level or a script, as a function from a state and dice to moves."""
    return in_style(STYLES[name]) if name in STYLES else SCRIPTS[name]


def dealt(seats, seed, **options):
    """Seeds in a row let each seat go first in turn."""
    return new_campaign(NAMES[:seats], seed, first=seed % seats, **options)


def campaign(setup, players, seed, last_round=LAST_ROUND, after_turn=None):
    record = Record(GameState(setup, play.start(setup)[0]))
    state, dice = record.state, Random(seed)
    while not record.is_over and state.position.round <= last_round:
        seat, started = state.position.active, time.process_time()
        moves = players[seat](state, dice)
        if seat == 0:
            record.thinking.append(time.process_time() - started)
        for order in [*moves, orders.Next()]:
            play.apply(state, order, dice)
        _roll_battles(record, dice)
        if after_turn:
            after_turn(state, seat, moves)
    return record


def _roll_battles(record, dice):
    position = record.state.position
    while position.phase not in ("move", "over"):
        if position.phase == "purchase":
            stacks = (side.tokens for side in position.battle.sides)
            record.battles.append(Clash(position.round, *stacks))
            play.apply(record.state, orders.Roll(), dice)
        play.apply(record.state, orders.Next(), dice)
