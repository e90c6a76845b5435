"""A battle from its purchase to the end of the fight. `outcomes` takes it from there."""

from collections.abc import Container, Mapping

from hexfront_engine import limits
from hexfront_engine.errors import Refused, Revealing
from hexfront_engine.rules.fight import outcomes
from hexfront_engine.rules.fight_state import Battle, Side, Unit
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.house_rules import HouseRules
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.orders import Buy
from hexfront_engine.rules.tabletop_unit import Status
from hexfront_engine.text import count, player_placeholder, validate_text

POINTS_PER_COMMAND = 100
LEAST_FOR_A_TABLE = 50
"""The least budget that is worth a table. It must also be two fifths of the other side's."""
NO_SKIRMISH = "No skirmish can be opened now. A battle that is worth a table is rolled by itself."


def new_battle(
    rules: HouseRules, number: int, hex: str, stacks: Mapping[int, int], builder: int
) -> Battle:
    """`stacks` has the attacker's tokens and then the defender's, by seat."""
    budgets = rules.budgets(*stacks.values())
    attacker, defender = (
        Side(seat=seat, tokens=tokens, budget=budget)
        for (seat, tokens), budget in zip(stacks.items(), budgets, strict=True)
    )
    return Battle(
        number=number,
        hex=hex,
        attacker=attacker,
        defender=defender,
        builder=builder,
        command_points=command_points(max(budgets)),
        token_points=rules.token_points,
        size=rules.size_reached(*stacks.values()),
    )


def command_points(larger_budget: int) -> int:
    return max(1, larger_budget // POINTS_PER_COMMAND)


def opening(battle: Battle) -> LogLine:
    attacker, defender = battle.sides
    return _said(
        f"{battle.title}: {player_placeholder(attacker.seat)} attacks with "
        f"{count(attacker.budget, 'point')}, and {player_placeholder(defender.seat)} defends with "
        f"{defender.budget:,}."
    )


def correct_stack(battle: Battle, rules: HouseRules, seat: int, tokens: int) -> None:
    """Change one side's stack. The budgets follow, and must still pay for what was bought."""
    stacks = {side.seat: side.tokens for side in battle.sides} | {seat: tokens}
    corrected = new_battle(rules, battle.number, battle.hex, stacks, battle.builder)
    battle.command_points, battle.size = corrected.command_points, corrected.size
    for side, stack in zip(battle.sides, corrected.sides, strict=True):
        if side.spent > stack.budget:
            raise Revealing(
                f"{player_placeholder(side.seat)} has bought {side.spent:,} points, "
                f"and that would leave them a budget of {stack.budget:,}.",
                side.seat,
            )
        side.tokens, side.budget = stack.tokens, stack.budget


def is_worth_a_table(battle: Battle, computers: Container[int]) -> bool:
    smaller, larger = sorted(side.budget for side in battle.sides)
    has_two_people = not any(seat in computers for seat in battle.seats)
    return has_two_people and smaller >= LEAST_FOR_A_TABLE and 5 * smaller >= 2 * larger


def buy(state: GameState, order: Buy) -> LogLines:
    seat, cost, side = order.seat, order.cost, state.side(order.seat)
    if not cost:
        raise Refused("A unit costs at least 1 point.")
    name = validate_text(order.name, "A unit's name", limits.UNIT_NAME)
    unit = Unit(cost=cost, name=name, figure=order.figure, id=order.id, faction=order.faction)
    if cost > side.points_left:
        raise Revealing(
            f"That costs {cost:,}, and {player_placeholder(seat)} has only {side.points_left:,} of "
            f"{side.budget:,} points left.",
            seat,
        )
    if len(side.units) == limits.UNITS:
        raise Revealing(f"A force has at most {limits.UNITS:,} units.", seat)
    side.units.append(unit)
    yield _said(
        f"{player_placeholder(seat)} bought {unit.name or 'a unit'} for {count(cost, 'point')}."
    )


def cover(state: GameState, seat: int) -> LogLines:
    side = state.side(seat)
    if side.sealed:
        raise Refused(f"{player_placeholder(seat)}'s force is already hidden from the table.")
    if not side.units:
        raise Refused(f"{player_placeholder(seat)} has bought nothing to cover.")
    side.sealed = True
    yield _said(f"{player_placeholder(seat)}'s force was covered.")


def drop(state: GameState, seat: int, place: int) -> LogLines:
    unit = _unit(state, seat, place)
    del state.side(seat).units[place - 1]
    yield _said(f"{player_placeholder(seat)} dropped {unit.label}.")


def switch_infiltrate(state: GameState, seat: int, place: int) -> LogLines:
    unit = _unit(state, seat, place)
    unit.infiltrate = not unit.infiltrate
    has = "has" if unit.infiltrate else "does not have"
    yield _said(f"{player_placeholder(seat)}'s {unit.label} {has} Infiltrate.")


def mark(state: GameState, seat: int, place: int, status: Status) -> LogLines:
    yield _said(_unit(state, seat, place).mark(seat, status))


def end_purchase(state: GameState) -> LogLines:
    battle = state.battle
    bought = [side for side in battle.sides if side.units]
    if not bought:
        raise Refused("Neither side has bought anything. Buy units, or give the result.")
    if len(bought) == 1:
        yield _said(f"{player_placeholder(battle.other(bought[0]).seat)} fielded nothing.")
        yield from outcomes.settle_as_it_stands(state, bought[0], "walkover")
    else:
        state.fight.phase = "battlefield"
        yield _said(
            f"The forces are bought. {player_placeholder(battle.builder)} builds the battlefield."
        )


def end_battlefield(state: GameState) -> LogLines:
    state.fight.phase = "deploy"
    yield _said(
        "The battlefield is built. "
        f"{player_placeholder(state.battle.defender.seat)} picks a spawn point."
    )


def end_deploy(state: GameState) -> LogLines:
    state.fight.phase = "engage"
    fight = "the raid" if state.battle.is_raid else f"the fight for {state.battle.hex}"
    yield _said(f"Both sides are deployed, and {fight} begins.")


def end_engage(state: GameState) -> LogLines:
    standing = [side for side in state.battle.sides if side.stands]
    if len(standing) == 2:
        raise Refused("Both sides still have an active unit. Mark the losses, or concede.")
    yield from outcomes.settle_as_it_stands(state, standing[0] if standing else None, "fight")


def concede(state: GameState, seat: int) -> LogLines:
    winner = state.battle.other(state.side(seat))
    if state.fight.phase == "engage" and not winner.stands:
        raise Refused(
            f"{player_placeholder(winner.seat)} has no active unit, "
            f"so {player_placeholder(seat)} cannot concede."
        )
    yield _said(f"{player_placeholder(seat)} conceded.")
    yield from outcomes.settle_as_it_stands(state, winner, "concession")


def _said(text: str) -> LogLine:
    return LogLine("battle", text)


def _unit(state: GameState, seat: int, place: int) -> Unit:
    units = state.side(seat).units
    if not 1 <= place <= len(units):
        has = count(len(units), "unit")
        raise Revealing(
            f"{player_placeholder(seat)} has no unit {place}: the force has {has}.", seat
        )
    return units[place - 1]
