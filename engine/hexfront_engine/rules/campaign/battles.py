"""A battle from its opening to the end of the fight. `outcomes` takes it from there."""

from hexfront_engine import limits
from hexfront_engine.errors import Refused, Revealing
from hexfront_engine.rules.campaign import turns
from hexfront_engine.rules.events import Event, Events
from hexfront_engine.rules.fight import outcomes
from hexfront_engine.rules.fight_state import Battle, Side, Unit
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders import Buy
from hexfront_engine.rules.piece import Status
from hexfront_engine.text import count, listed, player_placeholder, validate_text

POINTS_PER_COMMAND = 100


def forecast(state: GameState, hex: str) -> Battle:
    """The battle that the stacks now in an attacked hex make."""
    position, rules = state.position, state.setup.rules
    attacker, defender = position.active, position.owners[hex]
    stacks = position.attackers[hex], position.tokens[hex]
    budgets = rules.budgets(*stacks)
    unable = {defender, *position.resigned, *position.computers}
    builders = (seat for seat in state.seats_after(attacker) if seat not in unable)
    return Battle(
        number=position.battles + 1,
        hex=hex,
        attacker=Side(seat=attacker, tokens=stacks[0], budget=budgets[0]),
        defender=Side(seat=defender, tokens=stacks[1], budget=budgets[1]),
        builder=next(builders, attacker),
        command_points=max(1, max(budgets) // POINTS_PER_COMMAND),
        token_points=rules.token_points,
        size=rules.size_reached(*stacks),
    )


def go_on(state: GameState) -> Events:
    """After the moves or a battle: the one battle left, the choice of several, or the next turn."""
    waiting = state.waiting_battles()
    if not waiting:
        yield from turns.end_turn(state)
    elif len(waiting) == 1:
        yield from open_battle(state, waiting[0])
    else:
        state.position.phase = "choose"
        yield Event(
            "battle",
            f"{player_placeholder(state.position.active)} has battles in {listed(waiting)}.",
        )


def open_battle(state: GameState, hex: str) -> Events:
    position = state.position
    if state.hex(hex) not in position.attackers:
        raise Refused(f"No battle waits in {hex}. Choose {listed(state.waiting_battles(), 'or')}.")
    battle = forecast(state, hex)
    position.battle, position.battles, position.phase = battle, battle.number, "purchase"
    yield _said(
        f"Battle {battle.number} at {hex}: {player_placeholder(battle.attacker.seat)} attacks with "
        f"{count(battle.attacker.budget, 'point')}, "
        f"and {player_placeholder(battle.defender.seat)} defends with "
        f"{battle.defender.budget:,}."
    )


def buy(state: GameState, order: Buy) -> Events:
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


def cover(state: GameState, seat: int) -> Events:
    side = state.side(seat)
    if side.sealed:
        raise Refused(f"{player_placeholder(seat)}'s force is already hidden from the table.")
    if not side.units:
        raise Refused(f"{player_placeholder(seat)} has bought nothing to cover.")
    side.sealed = True
    yield _said(f"{player_placeholder(seat)}'s force was covered.")


def drop(state: GameState, seat: int, place: int) -> Events:
    unit = _unit(state, seat, place)
    del state.side(seat).units[place - 1]
    yield _said(f"{player_placeholder(seat)} dropped {unit.label}.")


def switch_infiltrate(state: GameState, seat: int, place: int) -> Events:
    unit = _unit(state, seat, place)
    unit.infiltrate = not unit.infiltrate
    has = "has" if unit.infiltrate else "does not have"
    yield _said(f"{player_placeholder(seat)}'s {unit.label} {has} Infiltrate.")


def mark(state: GameState, seat: int, place: int, status: Status) -> Events:
    yield _said(_unit(state, seat, place).mark(seat, status))


def end_purchase(state: GameState) -> Events:
    battle = state.battle
    bought = [side for side in battle.sides if side.units]
    if not bought:
        raise Refused("Neither side has bought anything. Buy units, or give the result.")
    if len(bought) == 1:
        yield _said(f"{player_placeholder(battle.other(bought[0]).seat)} fielded nothing.")
        yield from outcomes.settle_as_it_stands(state, bought[0], "walkover")
    else:
        state.position.phase = "battlefield"
        yield _said(
            f"The forces are bought. {player_placeholder(battle.builder)} builds the battlefield."
        )


def end_battlefield(state: GameState) -> Events:
    state.position.phase = "deploy"
    yield _said(
        "The battlefield is built. "
        f"{player_placeholder(state.battle.defender.seat)} picks a spawn point."
    )


def end_deploy(state: GameState) -> Events:
    state.position.phase = "engage"
    yield _said(f"Both sides are deployed, and the fight for {state.battle.hex} begins.")


def end_engage(state: GameState) -> Events:
    standing = [side for side in state.battle.sides if side.stands]
    if len(standing) == 2:
        raise Refused("Both sides still have an active unit. Mark the losses, or concede.")
    yield from outcomes.settle_as_it_stands(state, standing[0] if standing else None, "fight")


def concede(state: GameState, seat: int) -> Events:
    winner = state.battle.other(state.side(seat))
    if state.position.phase == "engage" and not winner.stands:
        raise Refused(
            f"{player_placeholder(winner.seat)} has no active unit, "
            f"so {player_placeholder(seat)} cannot concede."
        )
    yield _said(f"{player_placeholder(seat)} conceded.")
    yield from outcomes.settle_as_it_stands(state, winner, "concession")


def _said(text: str) -> Event:
    return Event("battle", text)


def _unit(state: GameState, seat: int, place: int) -> Unit:
    units = state.side(seat).units
    if not 1 <= place <= len(units):
        has = count(len(units), "unit")
        raise Revealing(
            f"{player_placeholder(seat)} has no unit {place}: the force has {has}.", seat
        )
    return units[place - 1]
