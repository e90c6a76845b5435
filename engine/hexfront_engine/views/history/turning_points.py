"""The few moments on which a campaign turned."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hexfront_engine.rules.campaign import ending
from hexfront_engine.text import count, player_placeholder
from hexfront_engine.views.history.history import History
from hexfront_engine.views.history.records import Victory, victories

MOST = 7
_LEAD, _LAST_CAPITAL, _DEPARTURE, _ROUT, _ARRIVAL, _SURGE, _CAPITAL, _FIRST_BATTLE = range(8)
"""The ranks of the kinds of turning point. The lowest are kept when there are too many."""


class TurningPoint(NamedTuple):
    round: int
    text: str
    """A sentence with players marked by `player_placeholder`."""


class _Candidate(NamedTuple):
    rank: int
    round: int
    point: float
    """The point of history. What shows only at a round's end comes after all of its orders."""
    text: str


_ROUNDS_END = float("inf")


def turning_points(history: History) -> list[TurningPoint]:
    """Return at most `MOST` turning points, in the order in which they came."""
    finders = (_capitals, _comings_and_goings, _lead, _surge, _rout, _first_battle)
    found = [candidate for finder in finders for candidate in finder(history)]
    chosen = sorted(found, key=lambda each: (each.rank, -each.round))[:MOST]
    chosen.sort(key=lambda each: (each.round, each.point))
    return [TurningPoint(each.round, each.text) for each in chosen]


def _capitals(history: History) -> Iterator[_Candidate]:
    """Yield each capital that fell or was retaken, in a battle or by a move when it was empty."""
    capitals, latest = history.now.board.capitals, dict[int, _Candidate]()
    for (_, earlier), (number, entry) in pairwise(history.points):
        if entry.says[0].kind not in ("move", "battle"):
            continue
        new_owners = entry.new_owners
        for seat, hex in capitals.items():
            if hex not in new_owners:
                continue
            before, taker = history.at(number - 1), new_owners[hex]
            if seat not in before.setup.seats:
                continue
            if taker == seat:
                text = f"{player_placeholder(seat)} retook their capital, {hex}."
            elif not before.has_capital(seat):
                continue
            elif taker is None:
                text = (
                    f"{player_placeholder(seat)} lost their capital, {hex}, with both sides beaten."
                )
            elif entry.resolves or entry.fought:
                text = (
                    f"{player_placeholder(taker)} stormed {player_placeholder(seat)}'s capital, "
                    f"{hex}."
                )
            else:
                text = (
                    f"{player_placeholder(taker)} walked into "
                    f"{player_placeholder(seat)}'s empty capital, {hex}."
                )
            if seat in latest:
                yield latest[seat]._replace(rank=_CAPITAL)
            latest[seat] = _Candidate(_LAST_CAPITAL, earlier.round, number, text)
    yield from latest.values()


def _comings_and_goings(history: History) -> Iterator[_Candidate]:
    before = history.at(0)
    for round, after in history.rounds.items():
        for seat in after.setup.seats:
            if seat not in before.setup.seats:
                text = f"{player_placeholder(seat)} joined, at {after.board.capitals[seat]}."
                yield _Candidate(_ARRIVAL, round, 0, text)
            elif after.is_out(seat) and not before.is_out(seat):
                fate = "resigned" if seat in after.position.resigned else "was knocked out"
                yield _Candidate(
                    _DEPARTURE, round, _ROUNDS_END, f"{player_placeholder(seat)} {fate}."
                )
        before = after


def _lead(history: History) -> Iterator[_Candidate]:
    """Since when the winner, or whoever leads now, has been ahead at the end of every round."""
    position = history.now.position
    is_over = history.now.phase == "over"
    seat = position.winner if is_over else ending.leader(history.now)
    since = None
    for round, state in reversed(history.rounds.items()):
        if seat is None or ending.leader(state) != seat:
            break
        since = round
    if seat is not None and since is not None and len(history.rounds) > 1:
        first, second, *_ = history.rounds[since].ranking()
        text = (
            f"{player_placeholder(seat)} took the lead, "
            f"ahead of {player_placeholder(second.seat)} {ending.margin(first, second)}"
        )
        text += ", and led after each later round." if since < position.round else "."
        yield _Candidate(_LEAD, since, _ROUNDS_END, text)


def _surge(history: History) -> Iterator[_Candidate]:
    """The most dots that anyone won from other players in one round."""
    best = None
    for (_, before), (round, after) in pairwise(history.rounds.items()):
        for seat in before.setup.seats:
            owners = before.position.owners
            taken = [hex for hex in after.hexes_of(seat) if owners.get(hex, seat) != seat]
            dots = sum(after.board.hexes[hex].dots for hex in taken)
            if len(taken) > 1 and (best is None or dots > best[0]):
                best = dots, len(taken), seat, round
    if best:
        dots, hexes, seat, round = best
        text = (
            f"{player_placeholder(seat)} broke through, "
            f"taking {hexes:,} hexes worth {count(dots, 'dot')}."
        )
        yield _Candidate(_SURGE, round, _ROUNDS_END, text)


def _first_battle(history: History) -> Iterator[_Candidate]:
    for number, state in history.battles[:1]:
        attacker, defender = map(player_placeholder, state.battle.seats)
        text = f"War broke out: {attacker} attacked {defender} at {state.battle.hex}."
        yield _Candidate(_FIRST_BATTLE, state.position.round, number - 1, text)


def _rout(history: History) -> Iterator[_Candidate]:
    """The battle that cost the beaten side most beyond what it cost the winner."""

    def margin(victory: Victory) -> int:
        return victory.beaten.tokens_lost - victory.winner.tokens_lost

    best = max(victories(history), key=margin, default=None)
    if best and margin(best) > 1:
        (number, state), winner, beaten = best
        text = (
            f"{player_placeholder(winner.seat)} routed {player_placeholder(beaten.seat)} "
            f"at {state.battle.hex}, destroying "
            f"{count(beaten.tokens_lost, 'token')} and losing {winner.tokens_lost or 'none'}."
        )
        yield _Candidate(_ROUT, state.position.round, number, text)
