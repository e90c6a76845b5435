"""What is worth a question before it is done."""

from hexfront_engine.rules.game_state import GameState
from hexfront_engine.text import who


def costly_mistake(state: GameState) -> str | None:
    """Why a player may regret giving `next` now."""
    position = state.position
    if position.phase != "move":
        return None
    capital = state.board.capitals[position.active]
    if state.has_capital(position.active) and capital not in position.tokens:
        for hex in state.board.neighbours(capital):
            if hex in position.tokens and position.owners[hex] != position.active:
                enemy = who(position.owners[hex])
                return (
                    f"{who(position.active)}'s capital {capital} is empty, beside {enemy} in {hex}."
                )
    return None if position.turn.has_moved else f"{who(position.active)} has not moved."
