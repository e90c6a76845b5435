"""What the computer or a run of rolls has just changed, for whoever moves the chips to match."""

from hexfront_engine.rules import orders
from hexfront_engine.rules.fight.rolling import survivors
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.storage.journal import Journal
from hexfront_engine.text import listed, player_placeholder
from hexfront_engine.views.guidance import hints
from hexfront_engine.views.history.history import History


def has_just_moved(history: History) -> bool:
    """Whether the latest order was the computer's turn, or opened a battle of that turn."""
    position = history.now.position
    if not history.setup.in_turns or position.last_mover not in position.computers:
        return False
    latest = history.latest()
    return latest.drawn and not latest.rolls and history.now.phase != "overrun"


def has_just_marched(history: History) -> bool:
    if not history.setup.together or history.now.position.phase != "fight":
        return False
    return "phase" in next(entry for _, entry in history.backwards() if not entry.is_note).changes


def latest_move(history: History) -> str | None:
    """Say what the computer is after and what it moved, if its turn was the latest order."""
    if not has_just_moved(history):
        return None
    return f"{history.now.position.intent} {last_moves(history.now)}".strip()


def last_moves(state: GameState) -> str:
    """The latest turn's moves, for whoever copies them onto the real board."""
    position = state.position
    moves = [f"{tokens:,} {start}→{end}" for start, end, tokens in position.last_moves]
    return f"{player_placeholder(position.last_mover)} moved {listed(moves) or 'nothing'}."


def just_rolled(history: History) -> str | None:
    """What the latest run of rolls put on the map, until the next order."""
    latest = next(history.backwards()).entry
    if rolled := [
        (*survivors(fight.battle), fight.battle.hex) for fight in latest.fought if fight.battle
    ]:
        told = (
            f"{player_placeholder(side.seat)} won {hex} with {left:,} left"
            for side, left, hex in rolled
        )
        return f"Rolled: {listed(told, most=4)}."
    if not latest.resolves or history.setup.has_tables:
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


def taken_back(before: History, after: History, seat: int | None) -> str | None:
    """Say what an undo between two moments took back, if that is this seat's to know."""
    was, now = before.journal, after.journal
    latest = now.entry(now.done - 1)
    if now.done > was.done and latest.undoes:
        fight = after.now.position.fight(latest.fight)
        is_own = fight and seat in fight.seats and latest.secret is None
        return latest.says[0].text if is_own and seat != latest.by else None
    if (
        now.done < was.done
        and now.done < now.total
        and (undone := now.entry(now.done)).secret is None
    ):
        return f"Took back: {after.with_newcomers_named(undone.says[0].text)}"
    return None


def where_play_stood(journal: Journal, index: int) -> str:
    """Describe the game after an entry. It names no force, since that may be hidden now."""
    state = GameState(journal.setup, journal.position_after(index))
    entry, headline = journal.entry(index), hints.headline(state)
    if state.open_battle:
        return state.say(f"{headline}, in {state.phase}.")
    if entry.fight or entry.secret is not None or entry.starts_turn:
        return state.say(f"{headline}.")
    last = entry.says[0].text
    return state.say(f"{headline}. {last}" if len(last) <= 100 else f"{headline}. {last[:98]} …")
