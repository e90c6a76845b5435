"""Which rule of the campaign answers which order, and in which phases."""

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
from hexfront_engine.rules.events import Event, Events
from hexfront_engine.rules.fight import outcomes, rolling
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun import rules as overrun_rules
from hexfront_engine.rules.overrun.tally import Overrun
from hexfront_engine.rules.position import BATTLE_PHASES, Phase, Position
from hexfront_engine.rules.setup import Setup
from hexfront_engine.text import listed, player_placeholder

_PHASES: dict[type[orders.Order], tuple[Phase, ...]] = {
    orders.Move: ("move",),
    orders.Next: ("move", "choose", *BATTLE_PHASES),
    orders.OpenBattle: ("choose",),
    orders.Buy: ("purchase",),
    orders.Cover: ("purchase",),
    orders.Drop: ("purchase",),
    orders.Infiltrate: ("purchase", "battlefield", "deploy"),
    orders.Destroy: ("engage",),
    orders.Neuter: ("engage",),
    orders.Restore: ("engage",),
    orders.Concede: ("purchase", "battlefield", "deploy", "engage"),
    orders.Result: BATTLE_PHASES,
    orders.Retreat: ("resolve",),
    orders.Resign: ("move",),
    orders.StartOverrun: ("purchase",),
    orders.SetHex: ("move", "choose", "purchase"),
    orders.SetTurn: ("move",),
    orders.Roll: ("purchase",),
    orders.Amend: ("move", "choose", "purchase"),
    orders.SetRule: ("move",),
    orders.Finish: ("move",),
    orders.Join: ("move",),
    orders.Computer: ("move", "choose", *BATTLE_PHASES),
    orders.Auto: ("move",),
}


def start(setup: Setup) -> tuple[Position, list[Event]]:
    position = Position(
        phase="move",
        owners={capital: seat for seat, capital in setup.board.capitals.items()},
        gains=[[] for _ in setup.seats],
        computers=dict(setup.computers),
    )
    how = "was drawn to go" if setup.first_drawn else "goes"
    first = Event("turn", f"The campaign begins. {player_placeholder(setup.first)} {how} first.")
    return position, [first, *turns.begin_turn(GameState(setup, position), setup.first)]


def require_phase(phase: Phase, kind: type[orders.Order]) -> None:
    if kind not in _PHASES:
        raise Refused(f"'{kind.verb}' is an order of Overrun, which is not being played.")
    if phase not in _PHASES[kind]:
        raise Refused(
            f"'{kind.verb}' belongs to the {listed(_PHASES[kind], 'or')} phase, "
            f"and this is the {phase} phase."
        )


def play(state: GameState, order: orders.Order, dice: Random) -> Events:
    """Carry out an order that `require_phase` has let through."""
    match order:
        case orders.Next():
            return _next(state)
        case orders.Move(start, end, tokens):
            return movement.move(state, start, end, tokens)
        case orders.OpenBattle(hex):
            return battles.open_battle(state, hex)
        case orders.Buy():
            return battles.buy(state, order)
        case orders.Drop(seat, place):
            return battles.drop(state, seat, place)
        case orders.Cover(seat):
            return battles.cover(state, seat)
        case orders.Infiltrate(seat, place):
            return battles.switch_infiltrate(state, seat, place)
        case orders.Destroy(seat, place):
            return battles.mark(state, seat, place, "destroyed")
        case orders.Neuter(seat, place):
            return battles.mark(state, seat, place, "neutered")
        case orders.Restore(seat, place):
            return battles.mark(state, seat, place, "active")
        case orders.Concede(seat):
            return battles.concede(state, seat)
        case orders.Result(winner, first_loss, second_loss):
            return outcomes.settle_from_totals(state, winner, first_loss, second_loss)
        case orders.Retreat(seat, hex):
            return outcomes.retreat(state, seat, hex)
        case orders.StartOverrun(opener):
            return _start_overrun(state, opener, dice)
        case orders.Resign(seat):
            return turns.resign(state, seat)
        case orders.SetHex(hex, seat, tokens):
            return corrections.set_hex(state, hex, seat, tokens or 0)
        case orders.SetTurn(seat, round):
            return corrections.set_turn(state, seat, round)
        case orders.Roll(winner, tokens):
            return rolling.roll(state, winner, tokens, dice)
        case orders.Amend():
            return amendments.amend(state, order)
        case orders.SetRule(key, value):
            return _set_rule(state, key, value)
        case orders.Finish():
            return turns.finish(state)
        case orders.Join(name, hex, tokens):
            return players.join(state, name, hex, tokens)
        case orders.Computer(seat, level):
            return players.set_computer(state, seat, level)
        case orders.Auto(plan):
            return _auto(state, plan)
    raise AssertionError(f"{order} has phases but no rule")


def _set_rule(state: GameState, key: str, value: str) -> Events:
    turns.require_no_attack(state, "change a house rule")
    was = state.setup.rules.spelled()
    state.position.rules = state.setup.rules.changed({key: value})
    state.update_setup()
    now = state.setup.rules.spelled()[key]
    change = f"stays {now}" if now == was[key] else f"is now {now}, and was {was[key]}"
    is_ending = key == "rounds" and turns.is_last_round(state)
    warning = f" This round, {state.position.round:,}, is the last." if is_ending else ""
    yield Event("turn", f"The house rule {key} {change}.{warning}")


def _auto(state: GameState, plan: orders.PlannedTurn | None) -> Events:
    position = state.position
    players.computer_level(state)
    if plan is None or plan.made_for != position:
        raise Stale("The game moved on while the computer was thinking, so it has not moved.")
    yield Event(
        "move",
        f"The computer moves for {player_placeholder(position.active)}. {plan.intent}".strip(),
    )
    if not position.turn.has_moved:
        movement.forget_last_moves(state)
    for move in plan.moves:
        yield from movement.move(state, move.start, move.end, move.tokens)
    position.intent = plan.intent
    yield from _next(state)


def _next(state: GameState) -> Events:
    match state.position.phase:
        case "move":
            yield Event("move", f"{player_placeholder(state.position.active)} finished moving.")
            yield from battles.go_on(state)
        case "choose":
            yield from battles.open_battle(state, state.waiting_battles()[0])
        case "purchase":
            yield from battles.end_purchase(state)
        case "battlefield":
            yield from battles.end_battlefield(state)
        case "deploy":
            yield from battles.end_deploy(state)
        case "engage":
            yield from battles.end_engage(state)
        case "resolve":
            yield from outcomes.resolve(state)
            yield from battles.go_on(state)


def _start_overrun(state: GameState, opener: int | None, dice: Random) -> Events:
    battle = state.battle
    first = dice.choice(battle.sides) if opener is None else state.side(opener)
    for side in battle.sides:
        side.units = []
    overrun = Overrun(seats=(first.seat, battle.other(first).seat), coin=opener is None)
    state.position.phase, state.position.overrun = "overrun", overrun
    yield overrun_rules.opening(overrun)
