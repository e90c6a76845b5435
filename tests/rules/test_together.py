"""Properties of the march, and of fights that are settled side by side."""

from collections import Counter

import pytest
from hypothesis import given, settings

from hexfront_engine.rules import orders, play
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders.grammar import spell
from hexfront_engine.rules.play import try_out
from tests.helpers import DEPTH, NAMES, dice, fresh_game, give, is_taken, make_setup
from tools.player import sensible_order

WHEEL = "5a 3 5b/3 2 2 3/5f 2 4 2 5c/3 2 2 3/5e 3 5d"


def planned(dice, players=6):
    """Return a position with stacks all over a six-fold board, and plans for them."""
    setup = make_setup(players=players, rows=WHEEL, together=True)
    state = GameState(setup, play.start(setup)[0])
    for hex in state.board.hexes:
        if dice.random() < 0.8:
            state.put(hex, dice.randrange(players), dice.choice((0, 1, 2, 5, 5, 9)))
    moves = []
    for hex, tokens in state.position.tokens.items():
        while tokens and dice.random() < 0.7:
            moves.append(
                orders.Move(hex, dice.choice(state.board.neighbours(hex)), dice.randint(1, tokens))
            )
            tokens -= moves[-1].tokens
    return state, moves


def marched(state, moves):
    return try_out(state, *moves, orders.March())[0]


def stacks(state):
    return {hex: state.stacks(hex) for hex in state.board.hexes}


@settings(max_examples=100 * DEPTH)
@given(dice)
def test_the_march_conserves_tokens_crowds_no_hex_and_ignores_the_order_of_plans(dice):
    state, moves = planned(dice)
    after = marched(state, moves)
    for seat in state.setup.seats:
        assert sum(there.get(seat, 0) for there in stacks(after).values()) == state.tokens_of(seat)
    arrived = {hex: Counter(there) for hex, there in stacks(state).items()}
    for move in (move for move in after.position.march if not move.turned_back):
        arrived[move.start][move.seat] -= move.tokens
        arrived[move.end][move.seat] += move.tokens
    assert {hex: dict(+there) for hex, there in arrived.items()} == stacks(after)
    assert max(map(len, stacks(after).values())) <= 2
    assert marched(state, dice.sample(moves, len(moves))).position == after.position


@given(dice)
def test_turning_the_board_and_its_plans_turns_the_stacks(dice):
    state, moves = planned(dice)
    places = {(hex.x, hex.y - 2): hex.name for hex in state.board}
    turn = {name: places[(x - 3 * y) // 2, (x + y) // 2] for (x, y), name in places.items()}
    turned = state.draft()
    for hex, to in turn.items():
        owner = state.position.owners.get(hex)
        turned.put(
            to, None if owner is None else (owner + 1) % 6, state.position.tokens.get(hex, 0)
        )
    after = marched(turned, [orders.Move(turn[m.start], turn[m.end], m.tokens) for m in moves])
    for hex, there in stacks(marched(state, moves)).items():
        assert after.stacks(turn[hex]) == {(seat + 1) % 6: n for seat, n in there.items()}


@given(dice)
def test_the_order_of_the_battles_never_matters(dice):
    state = marched(*planned(dice))
    results = {
        fight.battle.hex: orders.Result(dice.choice((None, *fight.seats)), 0, dice.choice((0, 7)))
        for fight in state.position.fights
    }
    ends = []
    for _ in range(2):
        draft = state.draft()
        for hex in dice.sample(list(results), len(results)):
            play.apply(draft, orders.OpenBattle(hex), dice)
            table = draft.at(draft.position.fight_at(hex))
            for order in (results[hex], orders.Next()):
                play.apply(table, order, dice)
        ends.append((draft.position.owners, draft.position.tokens))
    assert ends[0] == ends[1]


TABLES = """set A2 Ann 9; set A3 Bo 8; set E6 Cy 9; set F5 Di 8; move A2 A3; move E6 F5; march;
battle A3; battle F5; raid Ed Flo"""


@settings(max_examples=6 * DEPTH)
@given(dice)
def test_any_interleaving_gives_each_table_what_it_would_have_had_alone(saves, dice):
    def started():
        game = fresh_game(saves, make_setup(players=6, together=True))
        give(game, TABLES)
        return game

    scripts, alone = [], []
    for at in range(3):
        game, script = started(), []
        while (
            len(script) < 10
            and (table := game.state.at(game.state.position.fights[at])).phase != "resolve"
        ):
            seat, order = dice.choice(table.sides), sensible_order(table, dice)
            order = orders.At(seat, dice.choice([order] * 5 + [orders.Undo(), orders.Accept()]))
            line = table.as_typed(spell(dice.choice((order, orders.As(seat, order)))))
            if order.order != orders.StartOverrun() and is_taken(game, line):
                script.append(line)
        scripts.append(script)
        alone.append(game.state.position.fights[at])
    game = started()
    while any(scripts):
        game.give(dice.choice([script for script in scripts if script]).pop(0))
    assert game.state.position.fights == alone


@settings(max_examples=8 * DEPTH)
@given(dice)
def test_seats_and_computers_alone_can_always_end_a_round(saves, dice):
    state, moves = planned(dice)
    table = fresh_game(saves, state.setup)
    table.give(
        [
            orders.SetHex(hex, seat, state.position.tokens.get(hex, 0))
            for hex, seat in state.position.owners.items()
        ]
    )
    for seat in dice.sample(state.setup.seats, dice.randint(0, 5)):
        table.give(orders.Computer(seat, "easy"))
    for move in moves:
        table.give(move)
    tries = ("accept", "next", "roll", "battle {hex}", "at {side} roll", "at {side} next")
    for _ in range(500):
        position = table.state.position
        if position.round > 1 or position.phase == "over":
            return
        fights = [f for f in position.fights if f.is_open] or position.fights
        where = (
            {"hex": fights[0].battle.hex, "side": NAMES[fights[0].seats[0]]}
            if fights
            else {"hex": "A1", "side": "Ann"}
        )
        given = (
            f"as {name} {order.format(**where)}"
            for order in tries
            for name in dice.sample(NAMES[:6], 6)
        )
        is_buying = bool(fights) and fights[0].phase == "purchase"
        assert any(is_taken(table, o) for o in given if not (is_buying and o.endswith("next")))
    pytest.fail("The round never ended.")
