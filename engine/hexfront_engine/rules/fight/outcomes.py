"""Who won a battle, what it cost in tokens, and where the beaten go."""

from collections.abc import Mapping

from hexfront_engine.errors import Refused
from hexfront_engine.rules.fight_state import Battle, Outcome, Settlement, Side
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.house_rules import POINTS_PER_TOKEN
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.overrun.tally import Mech, Overrun
from hexfront_engine.text import count, listed, player_placeholder


def _rounded_up(amount: int, unit: int) -> int:
    return -(-amount // unit)


def in_points(side: Side, tokens: int) -> int:
    return tokens * side.budget // side.tokens if tokens else 0


def tokens_given_up(state: GameState, side: Side, loss: int, beaten: bool) -> int:
    if state.setup.rules.rounding == "remainder":
        tokens = loss * side.tokens // side.budget
    else:
        tokens = _rounded_up(loss * side.tokens, side.budget)
    return _when_beaten(state, side, tokens) if beaten else tokens


def _when_beaten(state: GameState, side: Side, tokens: int) -> int:
    least = {"retreat": 1, "half": _rounded_up(side.tokens, 2), "lost": side.tokens}
    return min(side.tokens, max(tokens, least[state.setup.rules.beaten]))


def retreats(state: GameState, seat: int) -> list[str]:
    """Where a beaten side may fall back to, the default first."""
    board, position, battle = state.board, state.position, state.battle
    ways = [
        hex
        for hex in board.neighbours(battle.hex)
        if position.owners.get(hex) == seat
        and hex not in (*position.attackers, *position.turn.battle_hexes)
    ]
    # A token moves one hex a turn, so one that has just come cannot leave by the far side.
    if starts := _came_from(state, seat):
        ways = [hex for hex in ways if any(board.distance(hex, start) <= 1 for start in starts)]
    return sorted(ways, key=lambda hex: board.distance(hex, board.capitals[seat]))


def _came_from(state: GameState, seat: int) -> list[str]:
    hex = state.battle.hex
    if state.position.owners.get(hex) == seat:
        return []
    return [start for start, end, _ in state.moves_of(seat) if end == hex]


def outcome_of(state: GameState, side: Side, loss: int, beaten: bool) -> Outcome:
    """What a loss in points does to a side of the open battle."""
    return _outcome(state, side, loss, tokens_given_up(state, side, loss, beaten), beaten)


def _outcome(state: GameState, side: Side, loss: int, given_up: int, beaten: bool) -> Outcome:
    left = side.tokens - given_up
    retreat = next(iter(retreats(state, side.seat)), None) if beaten and left else None
    return Outcome(
        lost_points=loss,
        given_up=given_up,
        tokens_left=left if retreat or not beaten else 0,
        retreat=retreat,
    )


def _settle(
    state: GameState, winner: Side | None, outcomes: Mapping[int, Outcome], how: Settlement
) -> LogLines:
    """Go to resolve. Nothing changes on the map until `resolve`."""
    battle = state.battle
    battle.winner, battle.settled_by, battle.draw = winner.seat if winner else None, how, None
    state.fight.phase = "resolve"
    if how != "overrun":  # A result replaces a finished Overrun, whose winner may be another.
        state.fight.overrun = None
    for side in battle.sides:
        side.outcome = outcomes[side.seat]
    verdict = f"{player_placeholder(winner.seat)} won" if winner else "Both sides were beaten"
    lost = listed(
        f"{player_placeholder(seat)} lost {count(outcomes[seat].lost_points, 'point')}"
        for seat in battle.seats
    )
    if not battle.is_raid:
        yield LogLine("battle", f"{verdict} at {battle.hex}. {lost}.")
    else:
        yield LogLine(
            "battle", f"{verdict} in the raid." + ("" if how == "overrun" else f" {lost}.")
        )


def _settle_in_points(
    state: GameState, winner: Side | None, losses: Mapping[int, int], how: Settlement
) -> LogLines:
    outcomes = {
        side.seat: outcome_of(state, side, losses[side.seat], beaten=side is not winner)
        for side in state.battle.sides
    }
    return _settle(state, winner, outcomes, how)


def settle_in_tokens(
    state: GameState, winner: Side, losses: Mapping[int, int], how: Settlement
) -> LogLines:
    """Settle from losses in tokens. The points are only for show, as they may not convert back."""
    outcomes = {}
    for side in state.battle.sides:
        tokens, beaten = losses[side.seat], side is not winner
        given_up = _when_beaten(state, side, tokens) if beaten else tokens
        outcomes[side.seat] = _outcome(state, side, in_points(side, tokens), given_up, beaten)
    return _settle(state, winner, outcomes, how)


def settle_as_it_stands(state: GameState, winner: Side | None, how: Settlement) -> LogLines:
    losses = {side.seat: side.loss for side in state.battle.sides}
    return _settle_in_points(state, winner, losses, how)


def settle_from_totals(state: GameState, seat: int | None, *totals: int | None) -> LogLines:
    battle = state.battle
    winner = None if seat is None else state.side(seat)
    sides = battle.winner_first(seat)
    losses = {}
    for side, loss in zip(sides, totals, strict=True):
        if loss is None:
            loss = 0 if side is winner else side.budget
        require_possible_loss(side, loss, won=side is winner)
        losses[side.seat] = loss
    return _settle_in_points(state, winner, losses, "result")


def require_possible_loss(side: Side, loss: int, won: bool) -> None:
    budget = count(side.budget, "point")
    if won and loss >= side.budget:
        raise Refused(
            "A winner still has a unit standing, "
            f"so {player_placeholder(side.seat)}'s loss must be below "
            f"their budget of {budget}."
        )
    if not 0 <= loss <= side.budget:
        raise Refused(f"{player_placeholder(side.seat)} had {budget}, and cannot lose {loss:,}.")


def settle_by_overrun(state: GameState, overrun: Overrun, seat: int) -> LogLines:
    stake, mechs = _stake(state.battle), overrun.mechs(seat)
    tokens = {
        seat: _rounded_up(stake * _destroyed(mechs), len(mechs)) if mechs else 0,
        overrun.other(seat): stake,
    }
    return settle_in_tokens(state, state.side(seat), tokens, "overrun")


def stake_in_words(battle: Battle, overrun: Overrun) -> str:
    """Explain the losses of a battle that Overrun settled."""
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


def retreat(state: GameState, seat: int, hex: str) -> LogLines:
    outcome = state.side(seat).outcome
    if state.battle.is_raid:
        raise Refused("A raid has no hex to fall back from.")
    if seat == state.battle.winner:
        raise Refused(f"{player_placeholder(seat)} won, and stays in {state.battle.hex}.")
    if not outcome or not outcome.retreat:
        raise Refused(f"{player_placeholder(seat)} has no tokens that fall back.")
    if state.hex(hex) not in (ways := retreats(state, seat)):
        where = "that had no battle" if state.setup.together else "where no battle is waiting"
        side = ", on the side that they came from" if _came_from(state, seat) else ""
        raise Refused(
            f"{player_placeholder(seat)} can fall back only to a neighbouring hex of theirs "
            f"{where}{side}: {listed(ways, 'or') or outcome.retreat}."
        )
    outcome.retreat = hex
    yield LogLine("battle", f"{player_placeholder(seat)} will fall back to {hex}.")


def resolve(state: GameState) -> LogLines:
    """Put the outcome on the map, and close the battle."""
    position, battle = state.position, state.battle
    state.fight.phase = "done"
    if battle.is_raid:
        return
    yield LogLine("battle", f"{battle.title} is resolved.")
    position.attackers.pop(battle.hex, None)
    state.put(battle.hex, battle.winner)
    for side in battle.sides:
        assert side.outcome
        state.add(side.outcome.retreat or battle.hex, side.outcome.tokens_left)
        yield LogLine("battle", f"{player_placeholder(side.seat)}: {arithmetic(battle, side)}.")
    if battle.winner is None:
        yield LogLine("battle", f"{battle.hex} is neutral.")


def arithmetic(battle: Battle, side: Side) -> str:
    """The whole sum for one side, read from the outcome that was saved."""
    outcome = side.outcome
    assert outcome
    if battle.is_raid:
        lost = "" if battle.settled_by == "overrun" else f"; lost {outcome.lost_points:,}"
        return f"{budget_sum(battle, side)}{lost}; no tokens at stake"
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
    paid = in_points(side, outcome.given_up)
    lost = f"lost {outcome.lost_points:,}"
    if paid != outcome.lost_points:
        lost += f" → {paid:,}"
    if outcome.amended_from is not None:
        lost += f" (amended from {outcome.amended_from:,})"
    return f"{budget_sum(battle, side)}; {lost}; {fate}"


def budget_sum(battle: Battle, side: Side) -> str:
    """Spell out how tokens became points, with the rate if it is not the usual one."""
    tokens, points = count(side.tokens, "token"), count(side.budget, "point")
    if battle.is_raid:
        return points
    if battle.size:
        larger = max(each.tokens for each in battle.sides)
        return f"{tokens} × size {battle.size:,} ÷ {larger:,} = {points}"
    if battle.token_points != POINTS_PER_TOKEN:
        return f"{tokens} × {battle.token_points} = {points}"
    return f"{tokens} = {points}"
