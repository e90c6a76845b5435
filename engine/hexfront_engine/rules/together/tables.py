"""The table's orders that deal with many fights in one step.

Each yields plain orders, and looks at the position again once those have been carried out.
"""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from hexfront_engine import limits
from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight.battles import NO_SKIRMISH, is_worth_a_table
from hexfront_engine.rules.fight_state import Battle
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.matching import best_pairs
from hexfront_engine.rules.position import meeting
from hexfront_engine.rules.together import fights

_NOBODY = -1
"""The opponent of an odd one out."""


def seat_everyone(state: GameState, dice: Random) -> Iterator[orders.Order]:
    require_someone_to_seat(state)
    # Of two battles between the same players, the larger comes last and so is the one kept.
    by_size = sorted(table_battles(state), key=_smaller_budget)
    between = {(min(each.seats), max(each.seats)): each for each in by_size}
    chosen = best_pairs({pair: _smaller_budget(battle) for pair, battle in between.items()})
    for battle in sorted((between[pair] for pair in chosen), key=lambda battle: battle.number):
        yield orders.OpenBattle(battle.hex)
    yield from _raids(state, dice)


def require_someone_to_seat(state: GameState) -> None:
    if not table_battles(state) and len(fights.raiders(state)) < 2:
        raise Refused("No battle that is worth a table can be opened, and no two are free to raid.")


def table_battles(state: GameState) -> list[Battle]:
    computers = state.position.computers
    return [battle for battle in fights.openable(state) if is_worth_a_table(battle, computers)]


def skirmishes(state: GameState) -> list[str]:
    worth_a_table = table_battles(state)
    return [battle.hex for battle in fights.openable(state) if battle not in worth_a_table]


def roll_all(state: GameState) -> Iterator[orders.Order]:
    if not (hexes := skirmishes(state)):
        raise Refused(NO_SKIRMISH)
    yield from _roll(state, hexes)


def roll_rest(state: GameState) -> Iterator[orders.Order]:
    buying = [fight for fight in state.position.fights if fight.phase == "purchase"]
    if not buying and not fights.openable(state):
        raise Refused("No fight is in purchase, and no waiting battle has both its sides free.")
    for fight in buying:
        yield orders.At(fight.seats[0], orders.Close())
    yield from _roll(state, [battle.hex for battle in fights.openable(state)])


def _roll(state: GameState, hexes: list[str]) -> Iterator[orders.Order]:
    for hex in hexes:
        attacker, _ = state.stacks(hex)
        yield orders.OpenBattle(hex)
        yield orders.At(attacker, orders.Roll())
        yield orders.At(attacker, orders.Next())


def _smaller_budget(battle: Battle) -> int:
    return min(side.budget for side in battle.sides)


def _raids(state: GameState, dice: Random) -> Iterator[orders.Raid]:
    """Pair the free players, so that as few as can be meet again."""

    def games(one: int, other: int) -> int:
        return state.position.games.get(meeting(one, other), 0)

    raiders = fights.raiders(state)
    dice.shuffle(raiders)
    played = {seat: sum(games(seat, other) for other in state.setup.seats) for seat in raiders}
    most = max(played.values(), default=0)
    # One new opponent outweighs any number of games between those who have met before.
    weights = {
        pair: -games(*pair) - (limits.ROUND if games(*pair) else 0)
        for pair in combinations(raiders, 2)
    }
    if len(raiders) % 2:
        weights |= {(seat, _NOBODY): 0 for seat in raiders if played[seat] == most}
    return (orders.Raid(*pair) for pair in best_pairs(weights) if _NOBODY not in pair)
