"""Games played at random, for properties, fixtures and benchmarks."""

from random import Random

from hexfront_engine.errors import Refused
from hexfront_engine.games.game import Game
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight import outcomes
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import SHRINES

UNITS = ("Levy Rifles", "Fen Scouts", "Dune Skimmer", "Anvil Tank", "Quarry Walker", "Heron", "")
NEWCOMERS = ("Ivy", "Jo Jo", "Kit", "ann")
RULES = (
    ("rounding", "remainder"),
    ("beaten", "lost"),
    ("beaten", "half"),
    ("token-points", "1"),
    ("token-points", "25"),
    ("battle-size", "10"),
    ("battle-size", "any"),
    ("rounds", "7"),
)
NOTES = ("Pizza break.", "That was a lucky roll.", "A truce until next week, they say.")


def sensible_order(state: GameState, dice: Random) -> orders.Order:
    """Something that a player might do now. It is nearly always allowed."""
    position = state.position
    if dice.random() < 0.01:
        return orders.Note(dice.choice(NOTES))
    if state.open_fight:
        return _in_fight(state, dice)
    if fights := [f for f in position.fights if f.is_open or (f.players and f.phase != "done")]:
        fight = dice.choice(fights)
        return orders.At(dice.choice(fight.seats), _in_fight(state.at(fight), dice))
    if state.phase == "pairing":
        return orders.Next() if position.pairs and dice.random() < 0.7 else orders.PairAll()
    if state.phase != "move" and (waiting := state.waiting_battles()):
        at_once = (orders.Tables(), orders.RollAll()) if state.setup.together else ()
        return dice.choice((orders.OpenBattle(dice.choice(waiting)), *at_once))
    stacks = state.stacks_to_move()
    if not stacks or ((position.turn.has_moved or position.plans) and dice.random() < 0.12):
        return orders.Next()
    start = dice.choice(stacks)
    ends = state.board.neighbours(start)
    abroad = [hex for hex in ends if position.owners.get(hex) != position.owners[start]]
    end = dice.choice(abroad if abroad and dice.random() < 0.6 else ends)
    return orders.Move(
        start, end, dice.randint(-(-state.movable(start) // 3), state.movable(start))
    )


def _in_fight(state, dice):
    if state.phase == "waiting":
        return (
            orders.StartOverrun()
            if dice.random() < 0.5
            else orders.Result(dice.choice(state.sides))
        )
    if state.phase == "overrun":
        return _in_overrun(state.overrun, dice)
    return _in_battle(state, dice) if state.open_battle else orders.Next()


def _in_battle(state, dice):
    battle, phase = state.battle, state.phase
    side, chance = dice.choice(battle.sides), dice.random()
    if phase == "purchase":
        if chance < 0.01:
            return orders.StartOverrun()
        if chance < 0.04:
            return orders.Result(side.seat, dice.randrange(side.budget))
        if chance < 0.08:
            return orders.Concede(side.seat)
        for buyer in battle.sides:
            if buyer.points_left and len(buyer.units) < 4 and buyer.spent < buyer.budget * 0.8:
                cost = dice.randint(min(buyer.points_left, buyer.budget // 4), buyer.points_left)
                return orders.Buy(buyer.seat, cost, dice.choice(UNITS))
    if phase == "engage" and chance < 0.05 and side.units:
        return orders.Restore(side.seat, dice.randint(1, len(side.units)))
    if phase == "engage" and all(each.stands for each in battle.sides):
        place = dice.choice([n for n, unit in enumerate(side.units, 1) if unit.status == "active"])
        return (orders.Destroy if chance < 0.8 else orders.Neuter)(side.seat, place)
    if phase == "resolve" and side.outcome.retreat and chance < 0.7:
        return orders.Retreat(side.seat, dice.choice(outcomes.retreats(state, side.seat)))
    return orders.Next()


def _in_overrun(game, dice):
    if game.step == "bid":
        if game.bids and (game.highest_bid < 60 or dice.random() < 0.3):
            return orders.Pass()
        return orders.Bid(min(250, game.highest_bid) - 5 * dice.randrange(5))
    if game.step == "defenders" and game.tons_left >= 20:
        return orders.Field(min(game.tons_left, dice.choice((20, 50, 75))), dice.choice(UNITS))
    if game.step == "play" and game.standing and dice.random() < 0.35:
        return orders.Shrine(dice.choice(game.standing))
    if game.step == "play" and dice.random() < 0.2:
        return orders.Destroy(dice.choice(game.seats), dice.randint(1, 3))
    return orders.Next()


def wild_order(state: GameState, dice: Random) -> orders.Order:
    """Any order at all, with details that are plausible but often wrong."""
    position = state.position
    seat = dice.choice([*state.sides, *state.sides, *state.setup.seats])
    other = dice.choice(state.setup.seats)
    hexes = [*(hex.name for hex in state.setup.board), *state.waiting_battles() * 2, "Z9"]
    hex, place = dice.choice(hexes), dice.randint(0, 3)
    number = dice.choice((0, 1, 2, 5, 9, 10, 23, 40, 99))
    own = [None, *state.hexes_of(seat)]
    some = dice.choice((None, number))
    return dice.choice(
        [
            orders.Move(hex, dice.choice(hexes), some),
            orders.Next(),
            orders.OpenBattle(hex),
            orders.Buy(seat, number, dice.choice(UNITS)),
            *(kind(seat, place) for kind in orders.UnitOrder.__subclasses__()),
            orders.Concede(seat),
            orders.Result(dice.choice((None, seat)), *[number, some][: dice.randint(0, 2)]),
            orders.Retreat(seat, hex),
            orders.Resign(seat) if dice.random() < 0.2 else orders.Accept(),
            orders.StartOverrun(dice.choice((None, seat))),
            orders.Bid(number),
            orders.Pass(),
            orders.Field(number),
            orders.Shrine(dice.choice(SHRINES), dice.choice((None, place))),
            orders.SetHex(hex, seat, number),
            orders.SetHex(hex, None),
            orders.SetTurn(seat, some),
            orders.Roll(),
            orders.Roll(seat, number),
            orders.Amend(dice.randint(0, position.battles), seat, number, dice.choice(own)),
            orders.Amend(max(1, position.battles - place), seat, number, dice.choice(own)),
            orders.SetRule(*dice.choice(RULES)),
            orders.Finish() if dice.random() < 0.1 else orders.Auto(),
            orders.Join(dice.choice(NEWCOMERS), hex, some),
            orders.Computer(seat, dice.choice(("guard", None))),
            orders.Accept(),
            orders.Decline(),
            orders.RollAll(),
            *(_at_tables(state, seat, other, hex, dice) if state.setup.has_tables else ()),
        ]
    )


def _at_tables(state, seat, other, hex, dice):
    either = dice.choice((None, other, other))
    if state.setup.kind == "event":
        return [
            orders.Pair(seat, either),
            orders.Unpair(),
            orders.AmendMatch(dice.randint(1, 4), either),
            orders.Enter(dice.choice(NEWCOMERS)),
        ] * 4
    return [
        orders.Stay(hex),
        orders.Cover(seat),
        orders.Raid(seat, other),
        *(kind() for kind in (orders.March, orders.Close, orders.Tables, orders.RollRest)),
    ] * 2


def any_order(state: GameState, dice: Random) -> orders.Order:
    order = (wild_order if dice.random() < 0.4 else sensible_order)(state, dice)
    if state.setup.has_tables and dice.random() < 0.15:
        return orders.As(dice.choice(state.setup.seats), order)
    return order


def play_on(game: Game, dice: Random, entries: int = 10**9, rounds: int = 10**9) -> None:
    """Play a long war, in which nobody is let into another's capital."""
    while game.history.journal.done <= entries and game.state.position.round <= rounds:
        state = game.state
        order = sensible_order(state, dice)
        if isinstance(order, orders.Move) and order.end in state.board.capitals.values():
            continue
        try:
            game.give(order)
        except Refused:
            continue
