"""Who is ahead in an event: by wins, then strength, then matches won among those who are level."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.position import Match, Position


class Entrant(NamedTuple):
    seat: int
    wins: int
    """A bye counts as a win."""
    losses: int
    byes: int
    strength: Fraction
    """The sum, over their matches, of the share of matches that the opponent has won."""
    won_among_level: int = 0
    place: int = 0
    """Counted from 1. Players who are level share a place."""

    @property
    def score(self) -> tuple[int, Fraction, int]:
        return self.wins, self.strength, self.won_among_level


def done_matches(position: Position) -> list[Match]:
    """Return every match that is done, those of this round included."""
    return position.matches + [
        Match(number=fight.id, round=position.round, players=fight.seats, winner=fight.winner)
        for fight in position.fights
        if fight.phase == "done"
    ]


def ranking(state: GameState) -> list[Entrant]:
    """Rank the players, best first. Those who are level stay in the order of entry."""
    opponents: dict[int, list[int]] = {seat: [] for seat in state.setup.seats}
    beaten: dict[int, list[int]] = {seat: [] for seat in state.setup.seats}
    for match in done_matches(state.position):
        for seat, other in (match.players, match.players[::-1]):
            opponents[seat].append(other)
            beaten[seat] += [other] if match.winner == seat else []
    byes = Counter(seat for _, seat in state.position.byes)
    entrants = [
        Entrant(
            seat,
            wins=len(beaten[seat]) + byes[seat],
            losses=len(met) - len(beaten[seat]),
            byes=byes[seat],
            strength=sum((Fraction(len(beaten[o]), len(opponents[o])) for o in met), Fraction()),
        )
        for seat, met in opponents.items()
    ]
    scores = [entrant.score for entrant in entrants]
    entrants = [
        each._replace(
            won_among_level=sum(scores[other] == each.score for other in beaten[each.seat])
        )
        for each in entrants
    ]
    entrants.sort(key=lambda entrant: entrant.score, reverse=True)
    scores = [entrant.score for entrant in entrants]
    return [entrant._replace(place=scores.index(entrant.score) + 1) for entrant in entrants]


def leader(state: GameState) -> int | None:
    first, second, *_ = ranking(state)
    return None if second.place == 1 else first.seat
