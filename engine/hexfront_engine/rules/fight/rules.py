"""Which rule of a fight answers which order, and in which phases."""

from random import Random

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight import battles, outcomes, overrun_orders, rolling
from hexfront_engine.rules.fight_state import BATTLE_PHASES
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.overrun import rules as overrun_rules
from hexfront_engine.rules.overrun.tally import Overrun
from hexfront_engine.rules.position import Phase
from hexfront_engine.text import player_placeholder

PHASES: dict[type[orders.Order], tuple[Phase, ...]] = {
    orders.Next: BATTLE_PHASES,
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
    orders.StartOverrun: ("purchase",),
    orders.Roll: ("purchase",),
}
"""A battle's orders. Each kind of game adds its own, and says what follows resolve."""


def play(state: GameState, order: orders.Order, dice: Random) -> LogLines:
    """Carry out an order for the fight in hand. Its phase has already been checked."""
    if state.fight.players and isinstance(order, orders.Result):
        return _settle_match(state, order)
    if game := state.overrun_in_play:
        return _in_overrun(state, game, order)
    match order:
        case orders.Next():
            return _NEXT[state.phase](state)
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
        case orders.Roll(winner, tokens):
            return rolling.roll(state, winner, tokens, dice)
    raise AssertionError(f"{order} has phases but no rule")


_NEXT = {
    "purchase": battles.end_purchase,
    "battlefield": battles.end_battlefield,
    "deploy": battles.end_deploy,
    "engage": battles.end_engage,
    "resolve": outcomes.resolve,
}


def _start_overrun(state: GameState, opener: int | None, dice: Random) -> LogLines:
    fight = state.fight
    first = dice.choice(fight.seats) if opener is None else state.require_side(opener)
    for side in fight.battle.sides if fight.battle else ():
        side.units = []
    fight.overrun = Overrun(seats=(first, fight.other(first)), coin=opener is None)
    fight.phase = "overrun"
    yield overrun_rules.opening(fight.overrun)


def _in_overrun(state: GameState, game: Overrun, order: orders.Order) -> LogLines:
    yield from overrun_orders.play(game, order)
    if game.winner is not None and state.open_battle:
        yield from outcomes.settle_by_overrun(state, game, game.winner)
    elif game.winner is not None:
        state.fight.phase, state.fight.winner = "done", game.winner


def _settle_match(state: GameState, order: orders.Result) -> LogLines:
    if order.first_loss is not None:
        raise Refused("A match has no points to lose. Name only its winner, or none.")
    fight = state.fight
    winner = None if order.winner is None else state.require_side(order.winner)
    fight.phase, fight.winner, fight.overrun, fight.forfeited = "done", winner, None, False
    yield LogLine("overrun", f"Match {fight.id}: {match_result(fight.seats, winner)}.")


def match_result(players: tuple[int, int], winner: int | None) -> str:
    one, other = reversed(players) if winner == players[1] else players
    return (
        f"{player_placeholder(one)} and {player_placeholder(other)} both lose"
        if winner is None
        else f"{player_placeholder(one)} beats {player_placeholder(other)}"
    )
