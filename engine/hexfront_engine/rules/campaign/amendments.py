"""Changing one side's loss in a battle that is already on the map."""

from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import corrections
from hexfront_engine.rules.fight import outcomes
from hexfront_engine.rules.fight_state import Outcome, Side
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.position import Amendment, Position
from hexfront_engine.rules.tabletop_unit import Status
from hexfront_engine.text import count, listed, player_placeholder


class Difference(NamedTuple):
    recorded: Outcome
    amended: Outcome

    @property
    def tokens(self) -> int:
        """The tokens to add to the map or, if negative, to take from it."""
        return self.amended.tokens_left - self.recorded.tokens_left


def record_of(state: GameState, number: int, fought: Position | None) -> GameState:
    """A battle just before it was put on the map, with every amendment made since."""
    if fought is None:
        refuse_number(state, number)
    made = [each for each in state.position.amendments if each.battle == number]
    fight = next(f for f in fought.fights if f.battle and f.battle.number == number)
    amended = GameState(state.setup, fought.draft() if made else fought, fight.id)
    for amendment in made:
        side = amended.side(amendment.seat)
        assert side.outcome
        side.first_retreat = side.first_retreat or side.outcome.retreat
        side.outcome = amendment.outcome
        for unit, fate in zip(side.units, amendment.fates, strict=False):
            unit.status = fate
    return amended


def require_amendable(record: GameState) -> None:
    if record.battle.settled_by in ("roll", "overrun"):
        how = "a roll" if record.battle.settled_by == "roll" else "Overrun"
        raise Refused(f"Battle {record.battle.number} was settled by {how}, and cannot be amended.")


def difference(record: GameState, seat: int, points: int) -> Difference:
    """Work out a different loss, with the stacks, house rules and retreats of that moment."""
    battle = record.battle
    require_amendable(record)
    if seat not in battle.seats:
        sides = " against ".join(map(player_placeholder, battle.seats))
        raise Refused(
            f"{player_placeholder(seat)} was not in battle {battle.number}, which was {sides}."
        )
    side, won = record.side(seat), seat == battle.winner
    outcomes.require_possible_loss(side, points, won)
    recorded, amended = side.outcome, outcomes.outcome_of(record, side, points, beaten=not won)
    assert recorded
    left = side.tokens - amended.given_up
    # The way that they took at the time stands, even if today's rules would close it.
    if left and (way := recorded.retreat or side.first_retreat):
        amended.retreat, amended.tokens_left = way, left
    first = recorded.amended_from
    amended.amended_from = recorded.lost_points if first is None else first
    return Difference(recorded, amended)


def hexes_for(state: GameState, record: GameState, seat: int, change: Difference) -> list[str]:
    """Return the hexes that can take a difference, those nearest to the survivors first."""
    position, board = state.position, state.board
    went_to = change.recorded.retreat or change.amended.retreat or record.battle.hex
    able = [hex for hex in board.hexes if not _why_not_there(state, seat, hex, change.tokens)]

    def likelihood(hex: str) -> tuple[object, ...]:
        return board.distance(hex, went_to), -position.tokens.get(hex, 0), board.reading_order(hex)

    return sorted(able, key=likelihood)


def amend(state: GameState, order: orders.Amend) -> LogLines:
    seat, hex = order.seat, order.hex
    corrections.require_not_resigned(state, seat)
    record = record_of(state, order.battle, order.fought)
    change = difference(record, seat, order.points)
    if order.fates:
        _require_fates(record.side(seat), order.fates, order.points)
    if hex is not None:
        if why_not := _why_not_there(state, seat, state.hex(hex), change.tokens):
            raise Refused(f"{why_not} {_advice(state, record, seat, change)}")
        _put_difference(state, seat, hex, change.tokens)
    elif change.tokens:
        advice = _advice(state, record, seat, change)
        raise Refused(
            f"That leaves {player_placeholder(seat)} {more_or_fewer(change.tokens)}. {advice}"
        )
    state.position.amendments.append(
        Amendment(battle=order.battle, seat=seat, outcome=change.amended, fates=list(order.fates))
    )
    effect = f"{hex} has {more_or_fewer(change.tokens)}" if change.tokens else "No token changes"
    was = change.recorded.lost_points
    instead = "as recorded" if order.points == was else f"not {was:,}"
    yield LogLine(
        "correction",
        f"Amendment: in battle {order.battle} at {record.battle.hex}, "
        f"{player_placeholder(seat)} lost "
        f"{count(order.points, 'point')}, {instead}. {effect}.",
    )


def more_or_fewer(tokens: int) -> str:
    return f"{count(abs(tokens), 'token')} {'more' if tokens > 0 else 'fewer'}"


def loss_with(side: Side, fates: Sequence[Status]) -> int:
    units = zip(side.units, fates, strict=True)
    return sum(unit.cost for unit, fate in units if fate != "active")


def refuse_number(state: GameState, number: int) -> NoReturn:
    position = state.position
    if number in position.open_battles:
        raise Refused(f"Battle {number} is still open. Only one on the map can be amended.")
    on_the_map = count(position.battles_on_the_map, "battle")
    raise Refused(f"There is no battle {number:,}. The map has had {on_the_map}.")


def _require_fates(side: Side, fates: Sequence[Status], points: int) -> None:
    if len(fates) != len(side.units) or loss_with(side, fates) != points:
        raise Refused(
            f"Those fates of {player_placeholder(side.seat)}'s "
            f"units do not come to {points:,} points."
        )


def _why_not_there(state: GameState, seat: int, hex: str, tokens: int) -> str | None:
    position, there = state.position, state.position.tokens.get(hex, 0)
    if position.owners.get(hex) != seat:
        return f"{hex} is not {player_placeholder(seat)}'s."
    if hex in state.waiting_battles():
        return f"{hex} is under attack."
    if there + tokens < 0:
        return f"{hex} has {count(there, 'token')}, and {-tokens:,} must be taken away."
    return None


def _advice(state: GameState, record: GameState, seat: int, change: Difference) -> str:
    if not change.tokens:
        return "No token changes, so no hex is needed."
    if able := hexes_for(state, record, seat, change):
        return f"Name a hex: {listed(able, 'or', most=6)}."
    return "No hex can take that."


def _put_difference(state: GameState, seat: int, hex: str, tokens: int) -> None:
    position = state.position
    state.add(hex, tokens)
    if state.setup.in_turns and seat == position.active:
        # Only the count that cannot move changes, so no token gets a second move.
        moved = position.turn.moved.pop(hex, 0) + tokens
        if moved > 0:
            position.turn.moved[hex] = moved
