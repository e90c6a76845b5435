"""What to do next where a round has several tables: played together, or in an event."""

from hexfront_engine.rules.campaign.ending import is_last_round
from hexfront_engine.rules.event import pairing
from hexfront_engine.rules.fight.rules import match_result
from hexfront_engine.rules.fight_state import Fight
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.rules import ending as overrun_ending
from hexfront_engine.rules.together import fights
from hexfront_engine.seats import readiness
from hexfront_engine.text import count, listed, player_placeholder


def played_together(state: GameState) -> str:
    waiting = listed(map(player_placeholder, readiness.waiting_for(state)), most=4)
    if state.phase == "move":
        if not waiting:
            return "Nobody is left to plan, so any seat can start the march."
        return f"Everyone plans in secret. Waiting for {waiting}."
    if state.position.fights:
        return f"{_fights_left(state).capitalize()}."
    if not waiting:
        return "All that is left is to end the round, which any seat can do."
    return f"No battle is left. Waiting for {waiting} to be done, or for the table."


def for_seat(state: GameState, seat: int | None) -> str:
    """Say what a player who is at no table can do."""
    position = state.position
    if seat is None or seat in position.computers:
        return ""
    if state.setup.kind == "event":
        return _in_event_for(state, seat)
    if state.phase == "move":
        return "You are ready." if seat in position.ready else ""
    if own := [battle.hex for battle in fights.waiting(state) if seat in battle.seats]:
        return f"You have a battle waiting at {listed(own)}."
    if seat in position.ready:
        return "You are done with this round."
    return "You have no battle left." if position.fights else ""


def in_event(state: GameState) -> str:
    position, fight = state.position, state.open_fight
    if fight and fight.phase == "waiting":
        return (
            f"Table {position.fights.index(fight) + 1}: "
            f"{' against '.join(map(player_placeholder, fight.seats))}."
        )
    if fight:
        return how_match_ended(fight)
    if state.phase == "pairing":
        if pairing.unpaired(state):
            return f"Round {position.round} is to be paired."
        return f"Round {position.round} is paired, and can start."
    if left := sum(fight.phase != "done" for fight in position.fights):
        return f"{count(left, 'match is', 'matches are')} still to be finished."
    return "Every match is done, so all that is left is for the table to end the round."


def how_match_ended(fight: Fight) -> str:
    if fight.overrun:
        return overrun_ending(fight.overrun)
    return f"{match_result(fight.seats, fight.winner)}{', by forfeit' * fight.forfeited}."


def what_next_does(state: GameState, seat: int | None) -> str | None:
    """Return None where a seat's `next` would only make it ready for the march."""
    if state.phase == "pairing":
        return "start the round"
    others = [other for other in readiness.waiting_for(state) if other != seat]
    if state.phase == "move":
        is_only_ready = seat is not None and (others or seat in readiness.waiting_for(state))
        return None if is_only_ready else "march"
    if seat is not None and (others or state.position.fights):
        return "be done with this round"
    return "end the last round" if is_last_round(state) else "end the round"


def headline(state: GameState) -> str:
    if state.phase == "pairing":
        return "pairing"
    doing = "planning" if state.phase == "move" else "fighting"
    waiting = readiness.waiting_for(state)
    if state.setup.together and state.position.fights:
        in_fights = {seat for fight in state.position.fights for seat in fight.seats}
        waiting = sorted(in_fights - set(state.position.computers)) or waiting
    return (
        f"{doing}, waiting for "
        f"{listed(map(player_placeholder, waiting), most=4) or 'the next step'}"
    )


def _fights_left(state: GameState) -> str:
    waiting = len(fights.waiting(state))
    open = len(state.position.fights) - waiting
    parts = [f"{count(open, 'fight is', 'fights are')} open"] if open else []
    return listed(
        parts + ([f"{count(waiting, 'battle waits', 'battles wait')}"] if waiting else [])
    )


def _in_event_for(state: GameState, seat: int) -> str:
    position = state.position
    if seat in position.resigned:
        return "You have left the event."
    if seat in position.sitting_out or (position.round, seat) in position.byes:
        return "You have a bye in this round, which counts as a win."
    for table, pair in enumerate(position.pairs, 1):
        if seat in pair:
            return (
                f"Table {table}, against {player_placeholder(pair[1 - pair.index(seat)])}, "
                "once the round starts."
            )
    return "" if state.phase == "pairing" else "You are in the next round's pairing."
