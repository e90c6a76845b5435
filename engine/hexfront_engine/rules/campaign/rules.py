"""Which rule of the campaign answers which order, and in which phases."""

from collections.abc import Iterator
from random import Random

from hexfront_engine.errors import Refused, Stale
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import (
    amendments,
    battles,
    corrections,
    movement,
    players,
    turns,
)
from hexfront_engine.rules.fight import rules as fight_rules
from hexfront_engine.rules.fight.battles import NO_SKIRMISH, is_worth_a_table
from hexfront_engine.rules.fight_state import BATTLE_PHASES, Fight
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.position import Phase, Position
from hexfront_engine.rules.setup import Setup
from hexfront_engine.text import player_placeholder

PHASES: dict[type[orders.Order], tuple[Phase, ...]] = fight_rules.PHASES | {
    orders.Move: ("move",),
    orders.Next: ("move", "choose", *BATTLE_PHASES),
    orders.OpenBattle: ("choose",),
    orders.Resign: ("move",),
    orders.SetHex: ("move", "choose", "purchase"),
    orders.SetTurn: ("move",),
    orders.Amend: ("move", "choose", "purchase"),
    orders.SetRule: ("move",),
    orders.Finish: ("move",),
    orders.Join: ("move",),
    orders.Computer: ("move", "choose", *BATTLE_PHASES),
    orders.Auto: ("move",),
    orders.RollAll: ("choose", "purchase"),
}
NAME = "a campaign in turns"


def start(setup: Setup) -> tuple[Position, list[LogLine]]:
    position = opening_position(setup)
    how = "was drawn to go" if setup.first_drawn else "goes"
    first = LogLine("turn", f"The campaign begins. {player_placeholder(setup.first)} {how} first.")
    return position, [first, *turns.begin_turn(GameState(setup, position), setup.first)]


def opening_position(setup: Setup) -> Position:
    """Return the map before anyone has gained."""
    capitals = setup.board.capitals
    return Position(
        phase="move",
        owners={capital: seat for seat, capital in capitals.items()},
        tokens=dict.fromkeys(capitals.values(), setup.tokens) if setup.tokens else {},
        gains=[[] for _ in setup.seats],
        computers=dict(setup.computers),
    )


def play(state: GameState, order: orders.Order, dice: Random) -> LogLines:
    """Carry out an order for the game as a whole. Its phase has already been checked."""
    match order:
        case orders.Next():
            return _next(state)
        case orders.Move(start, end, tokens):
            return movement.move(state, start, end, tokens)
        case orders.OpenBattle(hex):
            return battles.open_battle(state, hex)
        case orders.Resign(seat):
            return turns.resign(state, seat)
        case orders.SetHex(hex, seat, tokens):
            return corrections.set_hex(state, hex, seat, tokens or 0)
        case orders.SetTurn(seat, round):
            return corrections.set_turn(state, seat, round)
        case orders.Amend():
            return amendments.amend(state, order)
        case orders.SetRule(key, value):
            return corrections.set_rule(state, key, value)
        case orders.Finish():
            return turns.finish(state)
        case orders.Join(name, hex, tokens):
            return players.join(state, name, hex, tokens)
        case orders.Computer(seat, level):
            return players.set_computer(state, seat, level)
        case orders.Auto(plan):
            return _auto(state, plan)
    raise AssertionError(f"{order} has phases but no rule")


def _auto(state: GameState, plan: orders.PlannedTurn | None) -> LogLines:
    position = state.position
    players.computer_level(state)
    if plan is None or plan.made_for != position:
        raise Stale("The game moved on while the computer was thinking, so it has not moved.")
    yield LogLine(
        "move",
        f"The computer moves for {player_placeholder(position.active)}. {plan.intent}".strip(),
    )
    if not position.turn.has_moved:
        movement.forget_last_moves(state)
    for move in plan.moves:
        yield from movement.move(state, move.start, move.end, move.tokens)
    position.intent = plan.intent
    yield from _next(state)


def _next(state: GameState) -> LogLines:
    if state.phase == "choose":
        yield from battles.open_battle(state, state.waiting_battles()[0])
    else:
        yield LogLine("move", f"{player_placeholder(state.position.active)} finished moving.")
        yield from battles.go_on(state)


def after_fight(state: GameState, fight: Fight) -> LogLines:
    state.position.turn.battles_fought += 1
    return battles.go_on(state)


def steps(state: GameState, order: orders.Order, dice: Random) -> Iterator[orders.Order] | None:
    return _roll_all(state) if isinstance(order, orders.RollAll) else None


def _roll_all(state: GameState) -> Iterator[orders.Order]:
    if not skirmishes(state):
        raise Refused(NO_SKIRMISH)
    while hexes := skirmishes(state):
        if state.phase == "choose":
            yield orders.OpenBattle(hexes[0])
        yield from (orders.Roll(), orders.Next())


def skirmishes(state: GameState) -> list[str]:
    """Return the battles that `roll all` takes. An open one counts until buying has begun."""
    waiting = [battles.forecast(state, hex) for hex in state.waiting_battles()]
    found = [each.hex for each in waiting if not is_worth_a_table(each, state.position.computers)]
    if battle := state.open_battle:
        has_begun = state.phase != "purchase" or any(s.units or s.sealed for s in battle.sides)
        return [] if has_begun or battle.hex not in found else found
    return found if state.phase == "choose" else []
