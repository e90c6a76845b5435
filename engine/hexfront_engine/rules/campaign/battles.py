"""A battle from its opening to the end of the fight. `outcomes` takes it from there."""

from hexfront_engine import limits
from hexfront_engine.errors import Refused, Revealing
from hexfront_engine.rules.campaign import outcomes, turns
from hexfront_engine.rules.game_state import Books
from hexfront_engine.rules.position import POINTS_PER_TOKEN, Battle, Side, Unit
from hexfront_engine.rules.saved_model import Event, Events, Status
from hexfront_engine.text import checked, count, listed, who

POINTS_PER_COMMAND = 100


def forecast(books: Books, hex: str) -> Battle:
    """The battle that the stacks now in an attacked hex make."""
    position = books.position
    attacker, defender = (
        Side(seat=seat, tokens=tokens, budget=tokens * POINTS_PER_TOKEN)
        for seat, tokens in (
            (position.active, position.attackers[hex]),
            (position.owners[hex], position.tokens[hex]),
        )
    )
    builders = (s for s in books.seats_after(attacker.seat) if s not in position.resigned)
    return Battle(
        number=position.battles + 1,
        hex=hex,
        attacker=attacker,
        defender=defender,
        builder=next(seat for seat in builders if seat != defender.seat),
        command_points=max(1, max(attacker.budget, defender.budget) // POINTS_PER_COMMAND),
    )


def go_on(books: Books) -> Events:
    """After the moves or a battle: the one battle left, the choice of several, or the next turn."""
    waiting = books.waiting_battles()
    if not waiting:
        yield from turns.end_turn(books)
    elif len(waiting) == 1:
        yield from open_battle(books, waiting[0])
    else:
        books.position.phase = "choose"
        yield Event("battle", f"{who(books.position.active)} has battles in {listed(waiting)}.")


def open_battle(books: Books, hex: str) -> Events:
    position = books.position
    if books.hex(hex) not in position.attackers:
        raise Refused(f"No battle waits in {hex}. Choose {listed(books.waiting_battles(), 'or')}.")
    battle = forecast(books, hex)
    position.battle, position.battles, position.phase = battle, battle.number, "purchase"
    yield _said(
        f"Battle at {hex}: {who(battle.attacker.seat)} attacks with {battle.attacker.budget:,} "
        f"points, and {who(battle.defender.seat)} defends with {battle.defender.budget:,}."
    )


def buy(books: Books, seat: int, cost: int | None, name: str, figure: str) -> Events:
    side = books.side(seat)
    if not cost:
        raise Refused("A unit costs at least 1 point.")
    unit = Unit(cost=cost, name=checked(name, "A unit's name", limits.UNIT_NAME), figure=figure)
    if cost > side.points_left:
        raise Revealing(
            f"That costs {cost:,}, and {who(seat)} has only {side.points_left:,} of "
            f"{side.budget:,} points left.",
            seat,
        )
    if len(side.units) == limits.UNITS:
        raise Revealing(f"A force has at most {limits.UNITS:,} units.", seat)
    side.units.append(unit)
    yield _said(f"{who(seat)} bought {unit.name or 'a unit'} for {count(cost, 'point')}.")


def drop(books: Books, seat: int, place: int) -> Events:
    unit = _unit(books, seat, place)
    del books.side(seat).units[place - 1]
    yield _said(f"{who(seat)} dropped {unit.label}.")


def switch_infiltrate(books: Books, seat: int, place: int) -> Events:
    unit = _unit(books, seat, place)
    unit.infiltrate = not unit.infiltrate
    yield _said(
        f"{who(seat)}'s {unit.label} {'has' if unit.infiltrate else 'does not have'} Infiltrate."
    )


def mark(books: Books, seat: int, place: int, status: Status) -> Events:
    yield _said(_unit(books, seat, place).mark(seat, status))


def end_purchase(books: Books) -> Events:
    battle = books.battle
    bought = [side for side in battle.sides if side.units]
    if not bought:
        raise Refused("Neither side has bought anything. Buy units, or give the result.")
    if len(bought) == 1:
        yield _said(f"{who(battle.other(bought[0]).seat)} fielded nothing.")
        yield from outcomes.settle_as_it_stands(books, bought[0])
    else:
        books.position.phase = "battlefield"
        yield _said(f"The forces are bought. {who(battle.builder)} builds the battlefield.")


def end_battlefield(books: Books) -> Events:
    books.position.phase = "deploy"
    yield _said(f"The battlefield is built. {who(books.battle.defender.seat)} picks a spawn point.")


def end_deploy(books: Books) -> Events:
    books.position.phase = "engage"
    yield _said(f"Both sides are deployed, and the fight for {books.battle.hex} begins.")


def end_engage(books: Books) -> Events:
    standing = [side for side in books.battle.sides if side.stands]
    if len(standing) == 2:
        raise Refused("Both sides still have an active unit. Mark the losses, or concede.")
    yield from outcomes.settle_as_it_stands(books, standing[0] if standing else None)


def concede(books: Books, seat: int) -> Events:
    winner = books.battle.other(books.side(seat))
    if books.position.phase == "engage" and not winner.stands:
        raise Refused(f"{who(winner.seat)} has no active unit, so {who(seat)} cannot concede.")
    yield _said(f"{who(seat)} conceded.")
    yield from outcomes.settle_as_it_stands(books, winner)


def _said(text: str) -> Event:
    return Event("battle", text)


def _unit(books: Books, seat: int, place: int) -> Unit:
    units = books.side(seat).units
    if not 1 <= place <= len(units):
        has = count(len(units), "unit")
        raise Revealing(f"{who(seat)} has no unit {place}: the force has {has}.", seat)
    return units[place - 1]
