"""The odds of a battle in words, and when a roll is better than setting a table."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import battles
from hexfront_engine.rules.fight import odds
from hexfront_engine.rules.fight.battles import LEAST_FOR_A_TABLE, NO_SKIRMISH, is_worth_a_table
from hexfront_engine.rules.fight.rolling import percent
from hexfront_engine.rules.fight_state import Battle, Side
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.together import fights
from hexfront_engine.seats import consent
from hexfront_engine.text import count, listed, player_placeholder

BUYING_HAS_BEGUN = "Buying has begun, so this battle is settled first."


class Prospect(NamedTuple):
    """What a roll holds for one side."""

    seat: int
    chance: float
    keeps: float
    """The tokens that they can expect to keep if they win."""

    def __str__(self) -> str:
        return (
            f"{player_placeholder(self.seat)} {percent(self.chance)}, "
            f"keeping about {round(self.keeps):,}"
        )


def prospect(battle: Battle, side: Side) -> Prospect:
    stacks = side.tokens, battle.other(side).tokens
    return Prospect(side.seat, odds.attacker_chance(*stacks), odds.expected_survivors(*stacks))


def odds_in_words(battle: Battle) -> str:
    """The attacker's prospect and, where the defender is likelier to win, theirs too."""
    if battle.is_raid:
        return ""
    attacker, defender = (prospect(battle, side) for side in battle.sides)
    if defender.chance > attacker.chance:
        return f"Roll: {attacker}; {defender}."
    return f"Roll: {attacker}."


def waiting(state: GameState) -> list[Battle]:
    """Return the battles that wait or, in a turn, that the attacks so far would make."""
    if state.setup.together:
        return fights.waiting(state)
    hexes = (hex for hex in state.waiting_battles() if not state.position.fight_at(hex))
    return [battles.forecast(state, hex) for hex in hexes]


def why_roll(state: GameState, battle: Battle) -> str | None:
    """Why a battle is a skirmish, if it is not worth a table."""
    computers, weaker = state.position.computers, weaker_side(battle)
    if battle.is_raid or is_worth_a_table(battle, computers):
        return None
    if away := [player_placeholder(seat) for seat in battle.seats if seat in computers]:
        return f"The computer plays for {listed(away)}"
    against = (
        "" if weaker.budget < LEAST_FOR_A_TABLE else f" against {battle.other(weaker).budget:,}"
    )
    return f"{player_placeholder(weaker.seat)} has only {count(weaker.budget, 'point')}{against}"


class Skirmishes(NamedTuple):
    """Rolling every waiting battle that is not worth a table, and putting each on the map."""

    hexes: list[str]
    orders: list[orders.Order]
    """The orders, which must be given one by one so that history keeps each battle apart."""


def roll_all(state: GameState, seat: int) -> Skirmishes:
    """Find the battles that a seat can settle without anyone's consent, in a campaign in turns."""
    found = Skirmishes([], [])
    while step := _next_to_roll(state, seat):
        hex, given, state = step
        found.hexes.append(hex)
        found.orders.extend(given)
    return found


def why_none_to_roll(state: GameState) -> str:
    battle = state.open_battle
    if state.phase not in ("choose", "purchase", "fight"):
        return "Battles are rolled once the moves are done, and before purchase ends."
    if battle and any(side.units or side.sealed for side in battle.sides):
        return BUYING_HAS_BEGUN
    if state.setup.together:
        return NO_SKIRMISH
    if any(why_roll(state, each) for each in ([battle] if battle else waiting(state))):
        return "This seat cannot roll alone. Both sides agree to a roll, one battle at a time."
    which = "This battle is" if battle else "Every waiting battle is"
    return (
        f"{which} worth a table: the smaller side has {LEAST_FOR_A_TABLE} points, and two fifths "
        "of the larger. Any battle can still be rolled by itself."
    )


def _next_to_roll(
    state: GameState, seat: int | None
) -> tuple[str, list[orders.Order], GameState] | None:
    openings: list[tuple[Battle, list[orders.Order]]] = []
    if state.phase == "purchase" and not any(side.units for side in state.battle.sides):
        openings = [(state.battle, [])]
    elif state.phase == "choose":
        first, *others = waiting(state)
        # In the computer's turn a seat has only `next`, which opens the first.
        openings = [(first, [orders.Next()])]
        openings += [(other, [orders.OpenBattle(other.hex)]) for other in others]
    for battle, opening in openings:
        given = [*opening, orders.Roll(), orders.Next()]
        after = _tried(state, seat, given) if why_roll(state, battle) else None
        if after and battle.hex not in after.position.attackers:
            return battle.hex, given, after
    return None


def _tried(state: GameState, seat: int | None, given: Sequence[orders.Order]) -> GameState | None:
    try:
        for order in given:
            state = GameState(state.setup, consent.give(state, seat, [order], Random(0)).position)
    except Refused:
        return None
    return state


def weaker_side(battle: Battle) -> Side:
    return min(reversed(battle.sides), key=lambda side: side.tokens)
