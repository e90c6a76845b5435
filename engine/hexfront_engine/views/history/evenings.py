"""Play grouped into evenings, and what one of them changed.

Opening a game asks for the last, so this reads a few orders and compares two positions.
"""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from hexfront_engine.rules.event.standings import done_matches
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.text import count, listed, player_placeholder
from hexfront_engine.views.history.history import History, Point

PAUSE = 6 * 3_600_000
"""Milliseconds without an order, which end an evening."""
_LONGEST_WALK = 200
"""How many notes and corrections are passed over in search of play."""


class Evening(NamedTuple):
    """One sitting. Notes and corrections made between two evenings belong to the earlier."""

    first: int
    last: int
    """`first` and `last` are points of history, and both are included."""
    began: datetime

    @property
    def date(self) -> str:
        return f"{self.began.day} {self.began:%B %Y}"

    @property
    def day(self) -> str:
        return f"{self.began:%A} {self.date}"


class Recap(NamedTuple):
    evening: Evening
    extent: str
    """Such as "rounds 3 to 5, 4 battles"."""
    changes: list[str]
    """Short sentences, the weightiest first, with players marked by `player_placeholder`."""
    before: GameState
    after: GameState

    @property
    def headline(self) -> str:
        return f"{self.evening.day}: {self.extent}."


def evenings(history: History) -> list[Evening]:
    """List the evenings, oldest first. There is always one, which has the start of the game."""
    found = list(_latest_first(history))[::-1]
    if not found:
        return [Evening(0, history.journal.done - 1, history.journal.entry(0).when)]
    return [found[0]._replace(first=0), *found[1:]]


def last_recap(history: History) -> Recap | None:
    """Sum up the latest evening, or return None if nothing has been played."""
    evening = next(_latest_first(history), None)
    return recap(history, evening) if evening else None


def recap(history: History, evening: Evening, *, comings_and_goings: bool = True) -> Recap:
    """`comings_and_goings` is whether its changes tell who joined and who resigned."""
    before = history.at(max(0, evening.first - 1))
    after = history.now if evening.last == history.journal.done - 1 else history.at(evening.last)
    if history.setup.kind == "overrun":
        return Recap(evening, _overrun_extent(after), [], before, after)
    if history.setup.kind == "event":
        played = len(done_matches(after.position)) - len(done_matches(before.position))
        return Recap(
            evening,
            f"round {after.position.round}, {count(played, 'match', 'matches')}",
            [],
            before,
            after,
        )
    changes = [*_fortunes(before, after, comings_and_goings), *changes_of_hands(before, after)]
    incomes = [
        f"{player_placeholder(seat)} {before.income(seat):,} → {after.income(seat):,}"
        for seat in before.setup.seats
        if before.income(seat) != after.income(seat)
    ]
    if incomes:
        changes.append(f"Income: {', '.join(incomes)}.")
    return Recap(evening, _extent(before, after), changes, before, after)


def changed_hexes(before: GameState, after: GameState) -> list[str]:
    """Return the hexes whose owner has changed, in reading order."""
    old, new = before.position.owners, after.position.owners
    return [hex for hex in after.board.hexes if old.get(hex) != new.get(hex)]


def changes_of_hands(before: GameState, after: GameState) -> list[str]:
    """A sentence for each player who has new hexes, and one for those that went neutral."""
    passed: dict[int | None, dict[int | None, list[str]]] = {}
    for hex in changed_hexes(before, after):
        old, new = before.position.owners.get(hex), after.position.owners.get(hex)
        passed.setdefault(new, {}).setdefault(old, []).append(hex)
    sentences = []
    for seat in after.setup.seats:
        sources = passed.get(seat, {})
        taken = [
            f"{_some(hexes)} from {player_placeholder(old)}"
            for old, hexes in sources.items()
            if old is not None
        ]
        deeds = [f"took {listed(taken)}"] if taken else []
        if None in sources:
            deeds.append(f"claimed {_some(sources[None])}")
        if deeds:
            sentences.append(f"{player_placeholder(seat)} {', and '.join(deeds)}.")
    if given_up := [hex for hexes in passed.get(None, {}).values() for hex in hexes]:
        sentences.append(f"{_some(given_up)} went neutral.")
    return sentences


def _some(hexes: list[str]) -> str:
    return listed(hexes) if len(hexes) <= 5 else count(len(hexes), "hex", "hexes")


def _fortunes(before: GameState, after: GameState, comings_and_goings: bool) -> Iterator[str]:
    for seat in after.setup.seats:
        is_new, fortune = seat not in before.setup.seats, after.standing(seat).fortune
        if (is_new or fortune == "resigned") and not comings_and_goings:
            continue
        if is_new:
            yield f"{player_placeholder(seat)} joined."
        elif fortune != before.standing(seat).fortune:
            news = {
                "held": "has their capital back",
                "lost": "lost their capital",
                "out": "is out",
                "resigned": "resigned",
            }
            yield f"{player_placeholder(seat)} {news[fortune]}."


def _extent(before: GameState, after: GameState) -> str:
    first, last = before.position.round, after.position.round
    position = after.position
    at_rounds_start = after.phase == "move" and position.active == after.setup.first
    if last > first and at_rounds_start and not position.turn.has_moved:
        last -= 1
    rounds = f"rounds {first} to {last}" if last > first else f"round {last}"
    battles = position.battles_on_the_map - before.position.battles_on_the_map
    return f"{rounds}, {count(battles, 'battle') if battles else 'no battle'}"


def _overrun_extent(state: GameState) -> str:
    game = state.overrun
    assert game
    if game.step == "bid" or game.bid is None:
        return count(len(game.bids), "bid")
    return f"a Winning Bid of {count(game.bid, 'ton')}, {count(game.points, 'point')} scored"


def _latest_first(history: History) -> Iterator[Evening]:
    last = history.journal.done - 1
    while played := _latest_play(history, last):
        first = _since_pause(history, played)
        yield Evening(first.number, last, first.entry.when)
        last = first.number - 1


def _back_from(history: History, number: int) -> Iterator[Point]:
    """Yield the points from this one back, skipping hidden orders, whose times are secret too."""
    points = (Point(n, history.journal.entry(n)) for n in range(number, -1, -1))
    return (point for point in points if not history.is_hidden(point.entry))


def _latest_play(history: History, number: int) -> Point | None:
    point = None
    for point in islice(_back_from(history, number), _LONGEST_WALK):
        if point.entry.is_play:
            return point
    return point if point and point.number else None


def _since_pause(history: History, point: Point) -> Point:
    """Find the first point of an evening, in long strides while the orders are close in time."""
    stride = 1
    while stride and point.number:
        earlier = next(_back_from(history, max(0, point.number - stride)))
        if abs(point.entry.at - earlier.entry.at) < PAUSE:
            point, stride = earlier, stride * 2
        else:
            stride //= 2
    return point
