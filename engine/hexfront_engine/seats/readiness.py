"""Who has said that they are ready, and whom a game is waiting for."""

from hexfront_engine.errors import Refused
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine
from hexfront_engine.rules.together import fights, plans
from hexfront_engine.seats.permissions import acting_alone
from hexfront_engine.text import listed, player_placeholder

STAGES_FOR_BOTH = ("purchase", "engage", "resolve", "play")
"""The stages in which a seat's `next` only says that it is ready."""


def waiting_for(state: GameState) -> list[int]:
    if state.phase in ("over", "done", "pairing"):
        return []
    if state.setup.kind == "event" and not state.open_fight:
        return [seat for f in state.position.fights if f.phase != "done" for seat in f.seats]
    if state.setup.together and not state.open_fight:
        return [seat for seat in state.awaited() if seat not in state.position.ready]
    if (alone := acting_alone(state)) is not None:
        return [alone]
    if state.offer:
        return [state.fight.other(state.offer.by)]
    if state.phase == "battlefield":
        return list(dict.fromkeys([state.battle.builder, *state.sides]))
    return [seat for seat in state.sides if seat not in ready_seats(state)]


def ready_seats(state: GameState) -> list[int]:
    """Return those who have said so and, in resolve, the sides that the computer plays."""
    if state.phase != "resolve":
        return state.ready
    return [seat for seat in state.sides if seat in (*state.ready, *state.position.computers)]


def is_called(seat: int, before: GameState, after: GameState) -> bool:
    """Whether a change gives a seat something new to do."""
    same_task = (before.stage, before.offer) == (after.stage, after.offer)
    return seat in waiting_for(after) and not (same_task and seat in waiting_for(before))


def say_ready(draft: GameState, seat: int) -> LogLine | None:
    """Take a seat's `next` in a round played together. Return None if the round goes on by it."""
    position, is_planning = draft.position, draft.phase == "move"
    if position.fight_of(seat):
        raise Refused(f"{player_placeholder(seat)} is in a fight, and so not done with this round.")
    if own := [battle.hex for battle in fights.waiting(draft) if seat in battle.seats]:
        raise Refused(f"{player_placeholder(seat)} still has a battle waiting in {listed(own)}.")
    others = [other for other in waiting_for(draft) if other != seat]
    if not others and not position.fights:
        return None
    may_say = seat in draft.awaited() if is_planning else seat not in position.computers
    if seat in position.ready or not may_say:
        raise Refused(
            "The round is waiting for "
            f"{listed(map(player_placeholder, others)) or 'its last fights'}."
        )
    position.ready = sorted([*position.ready, seat])
    if is_planning:
        plans.seal(draft, seat)
    return LogLine(
        "move",
        f"{player_placeholder(seat)} is "
        f"{'ready to march' if is_planning else 'done with this round'}.",
    )
