"""Positions for the computer, and what comes of its plans."""

from random import Random

from hexfront_engine.computer.player import plan
from hexfront_engine.rules import play
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders import Move
from hexfront_engine.rules.orders.parser import parse
from tests.helpers import make_setup


def position(orders="", **options):
    """Ann is to move. With two players, her capital is C1 and Bo's is C5."""
    setup = make_setup(**options)
    state = GameState(setup, play.start(setup)[0])
    for order in filter(str.strip, orders.split(";")):
        play.apply(state, parse(order, state.setup.names), Random(0))
    return state


def after_moves(state, level, seed=0):
    return play.try_out(state, *plan(state, level, Random(seed)).moves)[0]


def scattered(setup, dice):
    """Any position at all in the move phase, perhaps in the middle of a turn."""
    state = GameState(setup, play.start(setup)[0])
    seats = list(setup.seats)
    for hex in state.board:
        if hex.capital_of is None or dice.random() < 0.3:
            state.put(hex.name, dice.choice([None, *seats]), dice.choice((0, 0, 1, 2, 9, 40, 700)))
    state.position.round = dice.randint(1, 4)
    while state.stacks_to_move() and dice.random() < 0.4:
        start = dice.choice(state.stacks_to_move())
        end = dice.choice(state.board.neighbours(start))
        play.apply(state, Move(start, end, dice.randint(1, state.movable(start))), dice)
    return state
