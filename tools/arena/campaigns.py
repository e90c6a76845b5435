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


class TrialBattle(NamedTuple):
    round: int
    worth_a_table: bool
    seats: tuple[int, int]


@dataclass
class Outcome:
    state: GameState
    battles: list[TrialBattle] = field(default_factory=list)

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


def dealt(seats, seed, rules=None, together=False, tokens=0):
    """Seeds in a row let each seat go first in turn.

    Few boards can be dealt, so two seeds often give the same. A checksum sets half of them aside
    for the arena's seeds, and tuning never meets those.
    """
    dice = Random(seed)
    while True:
        board = deal(seats, dice)
        is_set_aside = crc32("".join(board.rows).encode()) % 2 == 1
        if seats == 5 or is_set_aside == (seed >= ARENA_SEEDS):
            first = None if together else seed % seats
            return new_campaign(
                NAMES[:seats],
                seed,
                first=first,
                board=board,
                rules=rules,
                together=together,
                tokens=tokens,
            )


def campaign(setup, players, seed, last_round=LAST_ROUND, after_turn=None):
    record = Outcome(GameState(setup, play.start(setup)[0]))
    state, dice = record.state, Random(seed)
    while not record.is_over and state.position.round <= last_round:
        seat = state.position.active
        if setup.together:
            _play_round(record, players, dice)
            continue
        for order in [*players[seat](state, dice), orders.Next()]:
            play.apply(state, order, dice)
        _roll_battles(record, dice)
        if after_turn:
            after_turn(state, seat)
    return record


def _play_round(record, players, dice):
    state, moves = record.state, []
    for seat in state.setup.seats:
        state.position.active = seat  # That is how a player knows their seat.
        moves += players[seat](state, dice)
    state.position.active = 0
    for order in [*moves, orders.Next()]:
        play.apply(state, order, dice)
    for fight in list(state.position.fights):
        play.apply(state, orders.OpenBattle(fight.battle.hex), dice)
        _roll(record, state.at(fight), dice)
    play.apply(state, orders.Next(), dice)


def _roll_battles(record, dice):
    while record.state.phase not in ("move", "over"):
        if record.state.phase == "choose":
            play.apply(record.state, orders.Next(), dice)
        _roll(record, record.state, dice)


def _roll(record, table, dice):
    battle = table.battle
    record.battles.append(
        TrialBattle(table.position.round, why_roll(table, battle) is None, battle.seats)
    )
    for order in (orders.Roll(), orders.Next()):
        play.apply(table, order, dice)
