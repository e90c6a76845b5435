"""Which rule of an event answers which order, and in which phases."""

from collections.abc import Iterator
from random import Random

from hexfront_engine import limits
from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import corrections
from hexfront_engine.rules.campaign.ending import is_last_round
from hexfront_engine.rules.event import pairing, standings
from hexfront_engine.rules.fight.rules import match_result
from hexfront_engine.rules.fight_state import Fight
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.house_rules import require_event_rule
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.player_names import player_name
from hexfront_engine.rules.position import Newcomer, Phase, Position
from hexfront_engine.rules.setup import Setup
from hexfront_engine.text import folded, listed, player_placeholder, who_have

NAME = "an event"
_EITHER: tuple[Phase, ...] = ("pairing", "fight")
PHASES: dict[type[orders.Order], tuple[Phase, ...]] = {
    orders.PairAll: ("pairing",),
    orders.Pair: ("pairing",),
    orders.Unpair: ("pairing",),
    orders.Next: _EITHER,
    orders.StartOverrun: ("waiting",),
    orders.Result: ("waiting", "overrun", "done"),
    orders.AmendMatch: _EITHER,
    orders.Enter: _EITHER,
    orders.Resign: _EITHER,
    orders.SetRule: _EITHER,
    orders.Finish: _EITHER,
}


def start(setup: Setup) -> tuple[Position, list[LogLine]]:
    begins = LogLine("turn", f"The event begins, with {len(setup.names)} players.")
    return Position(phase="pairing"), [begins]


def steps(state: GameState, order: orders.Order, dice: Random) -> Iterator[orders.Order] | None:
    if not isinstance(order, orders.PairAll):
        return None
    require_someone_to_pair(state)
    return (orders.Pair(*pair) for pair in pairing.pairings(state))


def require_someone_to_pair(state: GameState) -> None:
    if not pairing.unpaired(state):
        raise Refused("Everyone who is present has an opponent or a bye.")


def play(state: GameState, order: orders.Order, dice: Random) -> LogLines:
    """Carry out an order for the event as a whole. Its phase has already been checked."""
    match order:
        case orders.Pair(seat, opponent):
            return _pair(state, seat, opponent)
        case orders.Unpair():
            return _unpair(state)
        case orders.Next():
            return _start_round(state) if state.phase == "pairing" else _end_round(state)
        case orders.AmendMatch(number, winner):
            return _amend(state, number, winner)
        case orders.Enter(name):
            return _enter(state, name)
        case orders.Resign(seat):
            return _resign(state, seat)
        case orders.SetRule(key, value):
            require_event_rule(key)
            return corrections.set_rule(state, key, value)
        case orders.Finish():
            return _finish(state)
    raise AssertionError(f"{order} has phases but no rule")


def _pair(state: GameState, seat: int, opponent: int | None) -> LogLines:
    position = state.position
    if seat == opponent:
        raise Refused("A match takes two different players.")
    for each in (seat, opponent):
        if each is not None:
            _require_present(state, each)
            _dissolve(position, each)
    if opponent is None:
        position.sitting_out = sorted([*position.sitting_out, seat])
        yield LogLine("move", f"{player_placeholder(seat)} has a bye.")
    else:
        position.pairs.append((seat, opponent))
        yield LogLine(
            "move", f"{player_placeholder(seat)} is paired with {player_placeholder(opponent)}."
        )


def _dissolve(position: Position, seat: int) -> None:
    position.pairs = [pair for pair in position.pairs if seat not in pair]
    position.sitting_out = [other for other in position.sitting_out if other != seat]


def _unpair(state: GameState) -> LogLines:
    position = state.position
    if not position.pairs and not position.sitting_out:
        raise Refused("Nobody is paired yet.")
    position.pairs, position.sitting_out = [], []
    yield LogLine("move", f"The pairs of round {position.round} were cleared.")


def _start_round(state: GameState) -> LogLines:
    position = state.position
    if unpaired := pairing.unpaired(state):
        raise Refused(f"{who_have(unpaired)} no opponent and no bye.")
    if not position.pairs:
        raise Refused("A round needs at least one match.")
    yield LogLine("turn", f"Round {position.round} starts.")
    for table, (one, other) in enumerate(position.pairs, 1):
        number = len(position.matches) + table
        position.fights.append(Fight(id=number, phase="waiting", players=(one, other)))
        yield LogLine(
            "overrun",
            f"Table {table}, match {number}: {player_placeholder(one)} against "
            f"{player_placeholder(other)}.",
        )
    position.byes += [(position.round, seat) for seat in position.sitting_out]
    position.phase, position.pairs, position.sitting_out = "fight", [], []


def _close_round(state: GameState) -> None:
    position = state.position
    if tables := [str(n) for n, fight in enumerate(position.fights, 1) if fight.phase != "done"]:
        raise Refused(
            f"The round is not done at {'table' if len(tables) == 1 else 'tables'} "
            f"{listed(tables)}."
        )
    position.matches, position.fights = standings.done_matches(position), []
    position.pairs, position.sitting_out = [], []


def _end_round(state: GameState) -> LogLines:
    _close_round(state)
    yield LogLine("move", f"Round {state.position.round} ends.")
    if is_last_round(state):
        yield _end_event(state)
    else:
        state.position.phase, state.position.round = "pairing", state.position.round + 1


def _finish(state: GameState) -> LogLines:
    _close_round(state)
    yield _end_event(state)


def _end_event(state: GameState) -> LogLine:
    position = state.position
    position.phase, position.winner = "over", standings.leader(state)
    first = [
        player_placeholder(entrant.seat)
        for entrant in standings.ranking(state)
        if entrant.place == 1
    ]
    return LogLine(
        "turn", f"{listed(first)} {'wins the event' if len(first) == 1 else 'share first place'}."
    )


def _amend(state: GameState, number: int, winner: int | None) -> LogLines:
    position = state.position
    if position.fight(number):
        raise Refused(f"Match {number} is of this round. Give its result instead.")
    if not 1 <= number <= len(position.matches):
        raise Refused(
            f"There is no match {number:,}. Earlier rounds had {len(position.matches):,}."
        )
    match = position.matches[number - 1]
    if winner is not None and winner not in match.players:
        sides = " against ".join(map(player_placeholder, match.players))
        raise Refused(f"{player_placeholder(winner)} was not in match {number}, which was {sides}.")
    match.winner, match.amended = winner, True
    yield LogLine(
        "correction", f"Amendment: in match {number}, {match_result(match.players, winner)}."
    )


def _enter(state: GameState, typed: str) -> LogLines:
    position, names = state.position, [folded(name) for name in state.setup.names]
    name = player_name(typed)
    seat = names.index(folded(name)) if folded(name) in names else len(names)
    position.field_changed = True
    if seat in position.resigned:
        position.resigned.remove(seat)
        yield LogLine("turn", f"{player_placeholder(seat)} is back.")
        return
    if seat < len(names):
        raise Refused(
            f"{player_placeholder(seat)} is in the event already. "
            "Names must differ by more than case."
        )
    if seat == limits.MAX_ENTRANTS:
        raise Refused(
            f"An event has at most {limits.MAX_ENTRANTS} players, counting those who have left."
        )
    position.newcomers.append(Newcomer(name=name, renames_before=len(state.setup.renames)))
    state.update_setup()
    yield LogLine("turn", f"{player_placeholder(seat)} joined.")


def _resign(state: GameState, seat: int) -> LogLines:
    position = state.position
    _require_present(state, seat)
    position.resigned.append(seat)
    position.field_changed = True
    _dissolve(position, seat)
    yield LogLine("turn", f"{player_placeholder(seat)} left the event.")
    if (fight := position.fight_of(seat)) and fight.phase != "done":
        fight.phase, fight.winner = "done", fight.other(seat)
        fight.overrun, fight.forfeited = None, True
        yield LogLine(
            "overrun", f"Match {fight.id}: {match_result(fight.seats, fight.winner)}, by forfeit."
        )


def _require_present(state: GameState, seat: int) -> None:
    if seat in state.position.resigned:
        raise Refused(f"{player_placeholder(seat)} has left the event. 'join' brings them back.")
