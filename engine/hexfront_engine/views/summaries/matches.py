"""An event's matches: how each went, who met whom, and how the bids fared."""

from collections import Counter, defaultdict
from typing import NamedTuple

from hexfront_engine.rules.event.standings import done_matches, ranking
from hexfront_engine.rules.fight.rules import match_result
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.position import Position
from hexfront_engine.text import count, player_placeholder
from hexfront_engine.views.guidance import round_hints
from hexfront_engine.views.history.history import History

_BAND = 25
"""Winning Bids are counted in bands of this many tons."""


class MatchStory(NamedTuple):
    number: int
    round: int
    players: tuple[int, int]
    winner: int | None
    """The winner after any amendment."""
    state: GameState
    """The state with the match in hand, as it ended or as it stands."""
    sides: str
    """Who defended, and at which Winning Bid. Empty if it was not played here."""
    ending: str


class BidBand(NamedTuple):
    tons: str
    played: int
    defenders_won: int


def matches(history: History) -> list[MatchStory]:
    now = history.now
    states = [*history.past_matches, *map(now.at, now.position.fights)]
    return [_story(state, now.position) for state in states]


def _story(state: GameState, now: Position) -> MatchStory:
    fight, game = state.fight, state.overrun
    winner, sides = fight.winner, ""
    ending = round_hints.how_match_ended(fight) if fight.phase == "done" else "Not finished yet."
    if fight.id <= len(now.matches) and (match := now.matches[fight.id - 1]).amended:
        winner, ending = match.winner, f"Amended: {match_result(match.players, match.winner)}."
    if game and game.step != "bid":
        sides = (
            f"{player_placeholder(game.defenders)} had the Defenders, at a Winning Bid of "
            f"{count(game.bid or 0, 'ton')}, and {player_placeholder(game.watchers)} the Watchers."
        )
    return MatchStory(fight.id, state.position.round, fight.seats, winner, state, sides, ending)


def cross_table(state: GameState) -> list[tuple[int, list[str]]]:
    """Return each player, best first, with W or L and the round against each of the others."""
    seats, cells = [entrant.seat for entrant in ranking(state)], defaultdict(list)
    for match in done_matches(state.position):
        for seat, other in (match.players, match.players[::-1]):
            cells[seat, other].append(f"{'W' if match.winner == seat else 'L'}{match.round}")
    return [(seat, [" ".join(cells[seat, other]) for other in seats]) for seat in seats]


def bid_bands(stories: list[MatchStory]) -> list[BidBand]:
    """Count how often the Defenders won, among the matches whose Overrun was played out here."""
    played, won = Counter[int](), Counter[int]()
    for story in stories:
        if (game := story.state.overrun) and game.bid and game.winner is not None:
            played[game.bid // _BAND] += 1
            won[game.bid // _BAND] += story.winner == game.defenders
    return [
        BidBand(f"{max(1, band * _BAND)} to {band * _BAND + _BAND - 1}", played[band], won[band])
        for band in sorted(played)
    ]
