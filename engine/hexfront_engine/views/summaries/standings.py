"""Who is ahead and why, and how near the end is."""

from typing import NamedTuple

from hexfront_engine.rules.campaign import turns
from hexfront_engine.rules.game_state import GameState, Standing
from hexfront_engine.rules.orders import Finish
from hexfront_engine.rules.play import try_out
from hexfront_engine.text import listed, player_placeholder, who_have


class Place(NamedTuple):
    number: int
    """From 1. Players who are level share it."""
    standing: Standing
    why: str
    """Such as "Behind Ann on dots, 13 to 18"."""


def places(state: GameState) -> list[Place]:
    ranking = state.ranking()
    scores = [standing.score for standing in ranking]
    return [
        Place(scores.index(standing.score) + 1, standing, _why(standing, ranking))
        for standing in ranking
    ]


def _why(standing: Standing, ranking: list[Standing]) -> str:
    if standing.out:
        return "Resigned" if standing.resigned else "Out, with no capital and no tokens"
    above = [other for other in ranking if other.score > standing.score]
    level = [
        player_placeholder(o.seat)
        for o in ranking
        if o.score == standing.score and o is not standing
    ]
    if above:
        behind = f"Behind {player_placeholder(above[-1].seat)} {turns.margin(standing, above[-1])}"
        return f"{behind}. Tied with {listed(level)}" if level else behind
    if level:
        return f"Level with {listed(level)} on capitals, dots and tokens"
    return f"Ahead of {player_placeholder(ranking[1].seat)} {turns.margin(standing, ranking[1])}"


def round_label(state: GameState) -> str:
    """Such as "Round 4 of 6"."""
    round, rounds = state.position.round, state.setup.rules.rounds
    if rounds is None:
        return f"Round {round}"
    return f"Round {round} of {rounds}" if round <= rounds else f"Round {round} (the last)"


def before_finishing(state: GameState) -> str:
    """What the table should know before `finish`: who has not had their turn, and who would win."""
    position, winner = state.position, try_out(state, Finish())[0].position.winner
    waiting = turns.still_to_play(state)
    if not position.turn.has_moved:
        waiting.insert(0, position.active)
    verdict = f"{'Nobody' if winner is None else player_placeholder(winner)} would win on points."
    if not waiting:
        return verdict
    return f"{who_have(waiting)} not had their turn in round {position.round}. {verdict}"
