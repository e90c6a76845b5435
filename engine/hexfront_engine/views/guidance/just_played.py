"""What the computer or a run of rolls has just changed, for whoever moves the chips to match."""

from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.text import listed, player_placeholder
from hexfront_engine.views.history.history import History


def has_just_moved(history: History) -> bool:
    position = history.now.position
    if not position.intent or history.now.phase not in ("move", "choose", "purchase", "over"):
        return False
    return next(entry for _, entry in history.backwards() if not entry.is_note).drawn


def latest_move(history: History) -> str | None:
    """What it is after and what it moved, until the next order."""
    if not has_just_moved(history):
        return None
    return f"{history.now.position.intent} {last_moves(history.now)}"


def last_moves(state: GameState) -> str | None:
    """The latest turn's moves, for whoever copies them onto the real board."""
    position = state.position
    moves = [f"{tokens:,} {start}→{end}" for start, end, tokens in position.last_moves]
    if not moves and not position.intent:
        return None
    return f"{player_placeholder(position.last_mover)} moved {listed(moves) or 'nothing'}."


def just_rolled(history: History) -> str | None:
    """What the latest run of rolls put on the map, until the next order."""
    if not next(history.backwards()).entry.resolves:
        return None
    results = []
    for _, entry in history.backwards():
        match history.orders_of(entry):
            case [orders.Roll(int(winner), int(left))]:
                results.append(f"{player_placeholder(winner)} won {entry.hex} with {left:,} left")
            case [orders.Next() | orders.OpenBattle()] if entry.battle and not entry.reveals:
                continue
            case _:
                break
    return f"Rolled: {listed(reversed(results), most=4)}." if results else None
