"""Which rule of a campaign played together answers which order, and how a round ends."""

from collections.abc import Iterator
from random import Random

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import amendments, corrections, ending, players, turns
from hexfront_engine.rules.campaign.rules import opening_position
from hexfront_engine.rules.fight import rules as fight_rules
from hexfront_engine.rules.fight_state import BATTLE_PHASES
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.position import Level, Phase, Position, Turn
from hexfront_engine.rules.setup import Setup
from hexfront_engine.rules.together import fights, plans, tables
from hexfront_engine.rules.together.fights import after_fight
from hexfront_engine.rules.together.march import march
from hexfront_engine.text import listed, player_placeholder

__all__ = ["NAME", "PHASES", "after_fight", "play", "start", "steps"]

NAME = "a campaign played together"
PHASES: dict[type[orders.Order], tuple[Phase, ...]] = fight_rules.PHASES | {
    orders.Move: ("move",),
    orders.Stay: ("move",),
    orders.Cover: ("move", "purchase"),
    orders.March: ("move",),
    orders.MarchPlanned: ("move",),
    orders.Next: ("move", "fight", *BATTLE_PHASES),
    orders.OpenBattle: ("fight",),
    orders.Raid: ("fight",),
    orders.Close: ("purchase",),
    orders.Tables: ("fight",),
    orders.RollAll: ("fight",),
    orders.RollRest: ("fight",),
    orders.SetHex: ("move", "fight"),
    orders.Amend: ("move", "fight"),
    orders.SetRule: ("move",),
    orders.Join: ("move",),
    orders.Resign: ("move",),
    orders.Computer: ("move", "fight"),
    orders.Finish: ("move", "fight"),
}


def start(setup: Setup) -> tuple[Position, list[LogLine]]:
    position = opening_position(setup)
    begins = LogLine("turn", "The campaign begins. Everyone moves at once.")
    return position, [begins, _begin_round(GameState(setup, position))]


def steps(state: GameState, order: orders.Order, dice: Random) -> Iterator[orders.Order] | None:
    match order:
        case orders.Tables():
            return tables.seat_everyone(state, dice)
        case orders.RollAll():
            return tables.roll_all(state)
        case orders.RollRest():
            return tables.roll_rest(state)
    return None


def play(state: GameState, order: orders.Order, dice: Random) -> LogLines:
    """Carry out an order for the game as a whole. Its phase has already been checked."""
    match order:
        case orders.Move(start, end, tokens):
            return plans.move(state, start, end, tokens)
        case orders.Stay(hex):
            return plans.stay(state, hex)
        case orders.Cover(seat):
            return plans.cover(state, seat)
        case orders.Next() if state.phase == "fight":
            return _end_round(state)
        case orders.Next() | orders.March() | orders.MarchPlanned():
            return march(state)
        case orders.OpenBattle(hex):
            return fights.open_battle(state, hex)
        case orders.Raid(attacker, defender):
            return fights.raid(state, attacker, defender)
        case orders.Close():
            return fights.close(state)
        case orders.SetHex(hex, seat, tokens):
            return _set_hex(state, hex, seat, tokens or 0)
        case orders.Amend():
            return _amend(state, order)
        case orders.SetRule(key, value):
            return corrections.set_rule(state, key, value)
        case orders.Join(name, hex, tokens):
            return players.join(state, name, hex, tokens)
        case orders.Resign(seat):
            return _resign(state, seat)
        case orders.Computer(seat, level):
            return _set_computer(state, seat, level)
        case orders.Finish():
            return _finish(state)
    raise AssertionError(f"{order} has phases but no rule")


def _begin_round(state: GameState) -> LogLine:
    position = state.position
    position.phase, position.turn, position.ready = "move", Turn(), []
    gains = {seat: turns.gain(state, seat) for seat in state.setup.seats}
    said = (said for seat, said in gains.items() if not state.is_out(seat))
    return LogLine("turn", f"Round {position.round}: {'; '.join(said)}.")


def require_no_fight(state: GameState) -> None:
    if open := [fight for fight in state.position.fights if fight.is_open]:
        sides = (" against ".join(map(player_placeholder, fight.seats)) for fight in open)
        raise Refused(f"The round is still being fought: {listed(sides)}.")
    if hexes := state.waiting_battles():
        raise Refused(
            f"{'A battle still waits' if len(hexes) == 1 else 'Battles still wait'} in "
            f"{listed(hexes)}."
        )


def _end_round(state: GameState) -> LogLines:
    position = state.position
    require_no_fight(state)
    yield LogLine("move", f"Round {position.round} ends.")
    yield from fights.pay_raids(state)
    holders = ending.holders(state)
    stand_is_over = holders == [position.sole_holder]
    position.sole_holder, position.ready = holders[0] if len(holders) == 1 else None, []
    time_is_up = ending.is_last_round(state)
    yield from ending.check_victory(state, time_is_up=time_is_up, stand_is_over=stand_is_over)
    if position.phase != "over":
        position.round += 1
        yield _begin_round(state)


def _finish(state: GameState) -> LogLines:
    require_no_fight(state)
    state.position.plans, state.position.ready = {}, []
    yield from fights.pay_raids(state)
    yield from ending.end_on_points(state, f"The table calls time in round {state.position.round}")


def _set_hex(state: GameState, hex: str, seat: int | None, tokens: int) -> LogLines:
    owner = state.position.owners.get(state.hex(hex))
    if state.phase == "fight" and seat != owner and hex not in state.waiting_battles():
        raise Refused(
            "After the march a hex keeps its owner, so that the ways back stay as they were."
        )
    yield from corrections.set_hex(state, hex, seat, tokens)
    _cancel_plans(state, hex, owner, seat)


def _amend(state: GameState, order: orders.Amend) -> LogLines:
    before = dict(state.position.tokens)
    yield from amendments.amend(state, order)
    if order.hex and before != state.position.tokens:
        _cancel_plans(state, order.hex, order.seat)


def _cancel_plans(state: GameState, hex: str, *seats: int | None) -> None:
    for seat in seats:
        if seat is not None and state.phase == "move":
            plans.cancel_moves(state, hex, seat)


def _resign(state: GameState, seat: int) -> LogLines:
    yield from ending.resign(state, seat)
    plans.cancel(state, seat)


def _set_computer(state: GameState, seat: int, level: Level | None) -> LogLines:
    fight = state.position.fight_of(seat)
    if fight and (fight.overrun_in_play or state.at(fight).battle.is_raid):
        raise Refused(
            f"{player_placeholder(seat)} is in a raid or in Overrun, "
            "which the computer cannot play."
        )
    yield from players.set_computer(state, seat, level)
    if state.phase == "move":
        plans.cancel(state, seat)
    elif seat in state.position.ready:
        state.position.ready.remove(seat)
