"""Asking the computer for its turn. Opening a game never imports this."""

from random import Random

from hexfront_engine.computer.player import plan
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign.players import computer_level
from hexfront_engine.rules.game_state import GameState


def planned_auto(state: GameState, dice: Random) -> orders.Auto:
    """An `auto` that is good for this position alone. It is safe to work out in a thread."""
    moves, intent = plan(state, computer_level(state), dice)
    return orders.Auto(orders.PlannedTurn(state.position, list(moves), intent))
