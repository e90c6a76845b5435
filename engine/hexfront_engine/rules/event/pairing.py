"""Who meets whom in a round: by a league's schedule, or by the best matching."""

from itertools import combinations
from random import Random

from hexfront_engine.rules.event.standings import ranking
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.matching import best_pairs
from hexfront_engine.rules.position import Position

Pairing = tuple[int, int | None]
"""Two players, or one who has a bye."""
_BYE = -1
_CHANCE = 1_000


def unpaired(state: GameState) -> list[int]:
    position = state.position
    placed = {*position.sitting_out, *(seat for pair in position.pairs for seat in pair)}
    return [seat for seat in state.unresigned_seats() if seat not in placed]


def have_met(position: Position, one: int, other: int) -> bool:
    return any({one, other} == set(match.players) for match in position.matches)


def rounds_sat_out(position: Position, seat: int) -> int:
    """Count byes and missed rounds alike, also from before the player joined."""
    return position.round - 1 - sum(seat in match.players for match in position.matches)


def pairings(state: GameState) -> list[Pairing]:
    """Pair those who have no opponent yet, in the order of each pair's better player."""
    seats, places = unpaired(state), [entrant.seat for entrant in ranking(state)]
    if scheduled := _scheduled(state):
        pairs = [pair for pair in scheduled if not pair.isdisjoint(seats)]
    else:
        pairs = [frozenset(pair) for pair in best_pairs(_weights(state, seats))]
    ranked = sorted(sorted(map(places.index, pair - {_BYE})) for pair in pairs)
    return [(places[first], places[other[0]] if other else None) for first, *other in ranked]


def _weights(state: GameState, seats: list[int]) -> dict[tuple[int, int], int]:
    """Weigh every possible pair, so that each aim outweighs all the later ones together."""
    position, dice = state.position, Random(f"{state.setup.seed} {state.position.round}")
    wins = {entrant.seat: entrant.wins for entrant in ranking(state)}
    met = {frozenset(match.players) for match in position.matches}
    costs = {
        (one, other): (frozenset((one, other)) in met, 0, 0, (wins[one] - wins[other]) ** 2)
        for one, other in combinations(seats, 2)
    }
    if len(seats) % 2:
        costs |= {
            (seat, _BYE): (False, rounds_sat_out(position, seat), wins[seat], 0) for seat in seats
        }
    base = len(seats) * max(_CHANCE, position.round**2) + 1
    return {
        pair: -sum(
            cost * base**power
            for power, cost in enumerate(reversed((*aims, dice.randrange(_CHANCE))))
        )
        for pair, aims in costs.items()
    }


def proposed_rounds(players: int) -> int:
    """Return how many rounds leave at most one player unbeaten, and at least three."""
    return max(3, (players - 1).bit_length())


def league_rounds(players: int) -> int:
    """Return how many rounds it takes for everyone to meet everyone."""
    return players - 1 + players % 2


def _scheduled(state: GameState) -> set[frozenset[int]]:
    """Return this round's pairs in a league. Empty if it is no league, or is off its schedule."""
    position, needed = state.position, league_rounds(len(state.setup.names))
    is_league = (state.setup.rules.rounds or 0) >= needed and not position.field_changed
    if not is_league or position.round > needed:
        return set()
    schedule = _round_robin(state)
    played = [(match.round, match.players) for match in position.matches]
    played += [(round, (seat, _BYE)) for round, seat in position.byes]
    played += [(position.round, pair) for pair in position.pairs]
    played += [(position.round, (seat, _BYE)) for seat in position.sitting_out]
    is_kept = all(frozenset(pair) in schedule[round - 1] for round, pair in played)
    return schedule[position.round - 1] if is_kept else set()


def _round_robin(state: GameState) -> list[set[frozenset[int]]]:
    """Make a round-robin schedule by the circle method."""
    chairs = [*state.setup.seats, *[_BYE] * (len(state.setup.names) % 2)]
    Random(state.setup.seed).shuffle(chairs)
    schedule = []
    for _ in chairs[1:]:
        schedule.append({frozenset(pair) for pair in zip(chairs, reversed(chairs), strict=True)})
        chairs.insert(1, chairs.pop())
    return schedule
