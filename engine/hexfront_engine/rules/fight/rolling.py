"""Settling a battle by a draw from a bag, and telling how it went."""

from itertools import pairwise
from random import Random

from hexfront_engine.errors import Refused
from hexfront_engine.rules.fight import odds, outcomes
from hexfront_engine.rules.fight_state import Battle, Draw, Side
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.text import count, player_placeholder

_NOTABLE_RUN = 3


def roll(state: GameState, seat: int | None, left: int | None, dice: Random) -> LogLines:
    battle, draw = state.battle, None
    if seat is None or left is None:
        winner, left, draw = _draw(battle, dice)
    else:
        winner = state.side(seat)
        if not 1 <= left <= winner.tokens:
            raise Refused(
                f"{player_placeholder(seat)} has {count(winner.tokens, 'token')} in the bag, "
                "so a win leaves "
                f"them from 1 to {winner.tokens:,}, not {left:,}."
            )
    beaten = battle.other(winner)
    for side in battle.sides:
        side.units = []
    losses = {winner.seat: winner.tokens - left, beaten.seat: beaten.tokens}
    settled = list(outcomes.settle_in_tokens(state, winner, losses, "roll"))
    battle.draw = draw
    yield LogLine("battle", story(battle))
    yield from settled


def _draw(battle: Battle, dice: Random) -> tuple[Side, int, Draw]:
    stacks = battle.attacker.tokens, battle.defender.tokens
    course = [stacks, *odds.draws(*stacks, dice)]
    winner = battle.attacker
    if not course[-1][0]:
        winner, course = battle.defender, [(own, other) for other, own in course]
    lowest, run, longest_run = course[0], 0, 0
    for (before, _), (own, other) in pairwise(course):
        run = run + 1 if own == before else 0
        longest_run = max(longest_run, run)
        if own * lowest[1] < lowest[0] * other:
            lowest = own, other
    return winner, course[-1][0], Draw(lowest=lowest, longest_run=longest_run)


def survivors(battle: Battle) -> tuple[Side, int]:
    """The winner of a rolled battle, and the tokens that they have left."""
    winner = next(side for side in battle.sides if side.seat == battle.winner)
    assert winner.outcome
    return winner, winner.outcome.tokens_left


def story(battle: Battle) -> str:
    """How a rolled battle went, in two or three sentences."""
    (winner, left), draw = survivors(battle), battle.draw
    name, beaten = player_placeholder(winner.seat), battle.other(winner)
    stacks = " against ".join(
        f"{player_placeholder(side.seat)}'s {side.tokens:,}" for side in battle.sides
    )
    chance = percent(odds.attacker_chance(winner.tokens, beaten.tokens))
    kept = "without a loss" if left == winner.tokens else f"with {left:,} left"
    if draw is None:
        return f"Drawn by hand: {stacks}. {name} had a chance of {chance}, and won {kept}."
    turns = []
    own, other = draw.lowest
    if own <= other and draw.lowest != (winner.tokens, beaten.tokens):
        turns.append(f"was down to {own:,} against {other:,}")
    if draw.longest_run >= _NOTABLE_RUN and left < winner.tokens:
        turns.append(f"took {draw.longest_run:,} draws in a row")
    turns.append(f"won {kept}")
    course = ", ".join([f"had a chance of {chance}", *turns[:-1], f"and {turns[-1]}"])
    draws = count(winner.tokens - left + beaten.tokens, "draw")
    return f"Rolled: {stacks}, in {draws}. {name} {course}."


def undone_in_words(battle: Battle) -> str:
    if battle.undone_rolls == 1:
        return f"An earlier roll for {battle.hex} was undone."
    return f"{battle.undone_rolls:,} earlier rolls for {battle.hex} were undone."


def percent(chance: float) -> str:
    """Format a chance. No roll is certain, so this never says 0% or 100%."""
    if chance > 0.99:
        return "over 99%"
    return "under 1%" if chance < 0.01 else f"{chance:.0%}"
