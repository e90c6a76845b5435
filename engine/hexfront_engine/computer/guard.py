"""The hexes that the `guard` level may enter. The search is offered no others."""

from hexfront_engine.computer.situation import Situation


def ways(situation: Situation) -> dict[int, list[int]]:
    """The neighbours that each stack may enter."""
    me, neighbours = situation.me, situation.terrain.neighbours
    allowed = {
        stack: [hex for hex in neighbours[stack] if _offends_nobody(situation, hex)]
        for stack in situation.stacks
    }
    if me.has_capital:
        return allowed
    beside_it = [stack for stack in situation.stacks if me.capital in neighbours[stack]]
    # It can walk in, so there is no call to cross anyone's land.
    stands_open = beside_it and not situation.is_defended(me.capital)
    for stack in beside_it if stands_open else situation.stacks:
        allowed[stack] += [hex for hex in _way_home(situation, stack) if hex not in allowed[stack]]
    return allowed


def _offends_nobody(situation: Situation, hex: int) -> bool:
    owner = situation.owners[hex]
    if owner is None or owner == situation.me.seat:
        return True
    return (
        hex in situation.terrain.neighbours[situation.me.capital]
        and not situation.is_defended(hex)
        and hex != situation.players[owner].capital
    )


def _way_home(situation: Situation, stack: int) -> list[int]:
    """The steps that lead nearer to its capital: without a fight, if there is such a one."""
    steps = situation.steps_home
    nearer = [hex for hex in situation.terrain.neighbours[stack] if steps[hex] < steps[stack]]
    return [hex for hex in nearer if not situation.is_defended(hex)] or nearer
