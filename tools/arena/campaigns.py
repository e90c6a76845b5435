"""One campaign, played through the real rules."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple
from zlib import crc32

from hexfront_engine.computer.player import STYLES, plan_in_style
from hexfront_engine.rules import orders, play
from hexfront_engine.rules.board.dealing import deal
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.new_game import new_campaign
from hexfront_engine.views.guidance.roll_hints import why_roll
from tools.arena.sparring import SCRIPTS

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
LAST_ROUND = 40
ARENA_SEEDS = 1_200_000
"""Tuning uses the seeds below this, and the arena the rest."""


class Clash(NamedTuple):
    round: int
    worth_a_table: bool


@dataclass
class Record:
    state: GameState
    battles: list[Clash] = field(default_factory=list)

    @property
    def is_over(self):
        return self.state.phase == "over"

    @property
    def winner(self):
        """None if the campaign was cut short, whoever led."""
        return self.state.position.winner


def in_style(style):
    return lambda state, dice: plan_in_style(state, style, dice).moves


def player(name):
    """A level or a script, as a function from a state and dice to moves."""
    return in_style(STYLES[name]) if name in STYLES else SCRIPTS[name]


def dealt(seats, seed, rules=None):
    """Seeds in a row let each seat go first in turn.

    Few boards can be dealt, so two seeds often give the same. A checksum sets half of them aside
    for the arena's seeds, and tuning never meets those.
    """
    dice = Random(seed)
    while True:
        board = deal(seats, dice)
        is_set_aside = crc32("".join(board.rows).encode()) % 2 == 1
        if seats == 5 or is_set_aside == (seed >= ARENA_SEEDS):
            return new_campaign(NAMES[:seats], seed, first=seed % seats, board=board, rules=rules)


def campaign(setup, players, seed, last_round=LAST_ROUND, after_turn=None):
    record = Record(GameState(setup, play.start(setup)[0]))
    state, dice = record.state, Random(seed)
    while not record.is_over and state.position.round <= last_round:
        seat = state.position.active
        for order in [*players[seat](state, dice), orders.Next()]:
            play.apply(state, order, dice)
        _roll_battles(record, dice)
        if after_turn:
            after_turn(state, seat)
    return record


def _roll_battles(record, dice):
    position = record.state.position
    while record.state.phase not in ("move", "over"):
        if record.state.phase == "purchase":
            worth_a_table = why_roll(record.state, record.state.open_battle) is None
            record.battles.append(Clash(position.round, worth_a_table))
            play.apply(record.state, orders.Roll(), dice)
        play.apply(record.state, orders.Next(), dice)
