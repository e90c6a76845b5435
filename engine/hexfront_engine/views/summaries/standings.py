"""Who is ahead and why, and how near the end is."""

from typing import NamedTuple

from hexfront_engine.rules.campaign import ending, turns
from hexfront_engine.rules.event import standings as event_standings
from hexfront_engine.rules.event.standings import Entrant
from hexfront_engine.rules.game_state import GameState, Standing
from hexfront_engine.rules.orders import Finish
from hexfront_engine.rules.play import try_out
from hexfront_engine.text import count, listed, player_placeholder, who_have
from hexfront_engine.views.guidance.captions import round_label, what_won


class StandingsRow(NamedTuple):
    place: int
    """Counted from 1. Players who are level share a place."""
    seat: int
    cells: tuple[str, ...]
    """One for each of `columns`."""
    why: str
    """Such as "Behind Ann on dots, 13 to 18"."""
    note: str
    """Such as "computer, easy", or "left"."""
    brief: str
    """The figures that rank them, for one line of a chat."""


def columns(state: GameState) -> tuple[str, ...]:
    if state.setup.kind == "event":
        return "Wins", "Losses", "Byes", "Strength"
    return "Capital", "Hexes", "Dots", "Income", "Tokens"


def rows(state: GameState) -> list[StandingsRow]:
    if state.setup.kind == "event":
        return _event_rows(state)
    ranking, computers = state.ranking(), state.position.computers
    scores = [standing.score for standing in ranking]
    return [
        StandingsRow(
            scores.index(each.score) + 1,
            each.seat,
            (each.fortune, *(f"{n:,}" for n in (each.hexes, each.dots, each.income, each.tokens))),
            _why(each, ranking),
            f"computer, {computers[each.seat]}" if each.seat in computers else "",
            _brief(each),
        )
        for each in ranking
    ]


def _brief(standing: Standing) -> str:
    if standing.out:
        return standing.fortune
    holdings = f"{count(standing.dots, 'dot')}, {count(standing.tokens, 'token')}"
    return holdings if standing.has_capital else f"{holdings}, no capital"


def _event_rows(state: GameState) -> list[StandingsRow]:
    ranking = event_standings.ranking(state)
    return [
        StandingsRow(
            each.place,
            each.seat,
            (str(each.wins), str(each.losses), str(each.byes), f"{float(each.strength):.2f}"),
            _why_in_event(each, ranking),
            "left" if each.seat in state.position.resigned else "",
            count(each.wins, "win"),
        )
        for each in ranking
    ]


def _why_in_event(entrant: Entrant, ranking: list[Entrant]) -> str:
    above = [other for other in ranking if other.place < entrant.place]
    level = [
        player_placeholder(o.seat) for o in ranking if o.place == entrant.place and o is not entrant
    ]
    if level:
        others = listed(level) if len(level) < 3 else f"{len(level)} others"
        return f"Level with {others} on every tie-break"
    other = above[-1] if above else ranking[1]
    rank = f"{'Behind' if above else 'Ahead of'} {player_placeholder(other.seat)}"
    if entrant.wins != other.wins:
        return f"{rank} on wins, {entrant.wins} to {other.wins}"
    if entrant.strength != other.strength:
        strengths = f"{float(entrant.strength):.2f} to {float(other.strength):.2f}"
        return f"{rank} on how well their opponents have done, {strengths}"
    return (
        f"{rank} on matches among those who are level, "
        f"{entrant.won_among_level} to {other.won_among_level}"
    )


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
        behind = f"Behind {player_placeholder(above[-1].seat)} {ending.margin(standing, above[-1])}"
        return f"{behind}. Tied with {listed(level)}" if level else behind
    if level:
        return f"Level with {listed(level)} on capitals, dots and tokens"
    return f"Ahead of {player_placeholder(ranking[1].seat)} {ending.margin(standing, ranking[1])}"


def verdict(state: GameState) -> str:
    """Say who has won or who leads, with no full stop."""
    if state.phase == "over" or state.setup.kind == "overrun":
        return what_won(state) if state.phase == "over" else "Overrun is being played"
    first, second, *_ = rows(state)
    leads = (
        "nobody leads"
        if second.place == 1
        else f"{player_placeholder(first.seat)} leads, with {first.brief}"
    )
    return f"{round_label(state)}: {leads}"


def before_finishing(state: GameState) -> str:
    """What the table should know before `finish`: who has not had their turn, and who would win."""
    position, winner = state.position, try_out(state.at(None), Finish())[0].position.winner
    who = "Nobody" if winner is None else player_placeholder(winner)
    if state.setup.has_tables:
        return f"{who} would win as things stand."
    waiting = turns.still_to_play(state)
    if not position.turn.has_moved:
        waiting.insert(0, position.active)
    verdict = f"{who} would win on points."
    if not waiting:
        return verdict
    return f"{who_have(waiting)} not had their turn in round {position.round}. {verdict}"
