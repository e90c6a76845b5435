"""Who won a battle, what it cost in tokens, and where the beaten go."""

from collections.abc import Mapping

from hexfront_engine.errors import Refused
from hexfront_engine.rules.events import Event, Events
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import Mech, Overrun
from hexfront_engine.rules.position import POINTS_PER_TOKEN, Battle, Outcome, Side
from hexfront_engine.text import count, listed, who


def _rounded_up(amount: int, unit: int) -> int:
    return -(-amount // unit)


def tokens_given_up(state: GameState, side: Side, loss: int, beaten: bool) -> int:
    rules = state.setup.rules
    if beaten and rules.beaten == "lost":
        return side.tokens
    at_least = 1 if beaten else 0
    if rules.rounding == "remainder":
        return max(at_least, loss // POINTS_PER_TOKEN)
    return max(at_least, _rounded_up(loss, POINTS_PER_TOKEN))


def retreats(state: GameState, seat: int) -> list[str]:
    """Where a beaten side may fall back to, the default first."""
    board, position = state.board, state.position
    open_to_them = (
        hex
        for hex in board.neighbours(state.battle.hex)
        if position.owners.get(hex) == seat and hex not in position.attackers
    )
    return sorted(open_to_them, key=lambda hex: board.distance(hex, board.capitals[seat]))


def settle(state: GameState, winner: Side | None, losses: Mapping[int, int]) -> Events:
    """Go to resolve. Nothing changes on the map until `resolve`."""
    battle = state.battle
    battle.winner, state.position.phase = winner.seat if winner else None, "resolve"
    for side in battle.sides:
        beaten, loss = side is not winner, losses[side.seat]
        given_up = tokens_given_up(state, side, loss, beaten)
        left = side.tokens - given_up
        retreat = next(iter(retreats(state, side.seat)), None) if beaten and left else None
        side.outcome = Outcome(
            lost_points=loss,
            given_up=given_up,
            tokens_left=left if retreat or not beaten else 0,
            retreat=retreat,
        )
    verdict = f"{who(winner.seat)} won" if winner else "Both sides were beaten"
    lost = listed(f"{who(seat)} lost {count(losses[seat], 'point')}" for seat in battle.seats)
    yield Event("battle", f"{verdict} at {battle.hex}. {lost}.")


def settle_as_it_stands(state: GameState, winner: Side | None) -> Events:
    return settle(state, winner, {side.seat: side.loss for side in state.battle.sides})


def settle_from_totals(state: GameState, seat: int | None, *totals: int | None) -> Events:
    battle = state.battle
    winner = None if seat is None else state.side(seat)
    losses = {}
    for side, loss in zip(
        (winner, battle.other(winner)) if winner else battle.sides, totals, strict=True
    ):
        if loss is None:
            loss = 0 if side is winner else side.budget
        if side is winner and loss >= side.budget:
            raise Refused(
                f"A winner still has a unit standing, so {who(side.seat)}'s loss must be below "
                f"their budget of {side.budget:,} points."
            )
        if loss > side.budget:
            raise Refused(f"{who(side.seat)} had {side.budget:,} points, and cannot lose {loss:,}.")
        losses[side.seat] = loss
    return settle(state, winner, losses)


def settle_by_overrun(state: GameState, overrun: Overrun, seat: int) -> Events:
    stake, mechs = _stake(state.battle), overrun.mechs(seat)
    tokens = {
        seat: _rounded_up(stake * _destroyed(mechs), len(mechs)) if mechs else 0,
        overrun.other(seat): stake,
    }
    return settle(state, state.side(seat), {s: n * POINTS_PER_TOKEN for s, n in tokens.items()})


def stake_in_words(battle: Battle, overrun: Overrun) -> str:
    """Where the losses of a battle settled by Overrun come from."""
    stake, mechs = _stake(battle), overrun.mechs(overrun.winner or 0)
    return (
        f"Overrun's stake is the smaller stack, {stake:,}. The beaten side loses it all. "
        f"The winner loses the share of their 'Mechs destroyed: "
        f"{_destroyed(mechs)} of {len(mechs)}."
    )


def _stake(battle: Battle) -> int:
    return min(side.tokens for side in battle.sides)


def _destroyed(mechs: list[Mech]) -> int:
    return sum(mech.status == "destroyed" for mech in mechs)


def retreat(state: GameState, seat: int, hex: str) -> Events:
    outcome = state.side(seat).outcome
    if seat == state.battle.winner:
        raise Refused(f"{who(seat)} won, and stays in {state.battle.hex}.")
    if not outcome or not outcome.retreat:
        raise Refused(f"{who(seat)} has no tokens that fall back.")
    if state.hex(hex) not in retreats(state, seat):
        raise Refused(
            f"{who(seat)} can fall back only to a neighbouring hex of theirs where no battle is "
            f"waiting: {listed(retreats(state, seat), 'or')}."
        )
    outcome.retreat = hex
    yield Event("battle", f"{who(seat)} will fall back to {hex}.")


def resolve(state: GameState) -> Events:
    """Put the outcome on the map, and close the battle."""
    position, battle = state.position, state.battle
    yield Event("battle", f"The battle at {battle.hex} is resolved.")
    del position.attackers[battle.hex]
    state.put(battle.hex, battle.winner)
    for side in battle.sides:
        assert side.outcome
        state.add(side.outcome.retreat or battle.hex, side.outcome.tokens_left)
        yield Event("battle", f"{who(side.seat)}: {arithmetic(battle, side)}.")
    if battle.winner is None:
        yield Event("battle", f"{battle.hex} is neutral.")
    position.battle = position.overrun = None
    position.turn.battles_fought += 1


def arithmetic(battle: Battle, side: Side) -> str:
    """The whole sum for one side, read from the outcome that was saved."""
    outcome = side.outcome
    assert outcome
    left, tokens = outcome.tokens_left, count(outcome.tokens_left, "token")
    if side.seat == battle.winner and not left:
        fate = f"holds {battle.hex} with none"
    elif side.seat == battle.winner:
        fate = f"{tokens} {'holds' if left == 1 else 'hold'} {battle.hex}"
    elif left:
        fate = f"{tokens} {'falls' if left == 1 else 'fall'} back to {outcome.retreat}"
    elif trapped := side.tokens - outcome.given_up:
        fate = f"{trapped:,} more lost with nowhere to fall back"
    else:
        fate = "none left"
    paid = outcome.given_up * side.budget // side.tokens
    rounded = f" → {paid:,}" if paid != outcome.lost_points else ""
    return (
        f"{count(side.tokens, 'token')} = {side.budget:,} points; "
        f"lost {outcome.lost_points:,}{rounded}; {fate}"
    )
