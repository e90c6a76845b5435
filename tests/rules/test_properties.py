"""Random games, on boards of odd shapes."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexfront_engine.errors import Refused
from hexfront_engine.games.game import Game
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign.amendments import record_of
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.play import start, try_out
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.views.summaries.position_json import position_json
from tests.helpers import DEPTH, dice, events, fresh_game, is_taken, odd_setup, odd_setups, shown
from tools.player import any_order

NOT_OF_THE_RULES = (orders.Accept(), orders.Decline(), orders.RollAll())
IN_A_FIGHT = {"next", "buy", "drop", "infiltrate", "destroy", "neuter", "restore", "concede"}
IN_A_FIGHT |= {"result", "roll", "retreat", "overrun", "bid", "pass", "field", "shrine"}
ON_THE_MAP = {
    "move",
    "battle",
    "set",
    "amend",
    "rule",
    "join",
    "resign",
    "computer",
    "finish",
    "note",
}


def resolved(state):
    return state.position.battles - bool(state.open_battle)


def played(setup, dice, steps=300):
    """Each accepted order, with the books before and after it."""
    state = GameState(setup, start(setup)[0])
    fought = {}
    for _ in range(steps):
        order, untouched = any_order(state, dice), state.position.model_dump()
        if state.phase == "resolve":
            fought[state.battle.number] = state.position
        if isinstance(order, orders.Amend) and order.battle <= resolved(state):
            order.fought = fought.get(order.battle)
        if isinstance(order, orders.Auto) and state.phase == "move":
            moves = [orders.Move(h, state.board.neighbours(h)[0]) for h in state.stacks_to_move()]
            order.plan = orders.PlannedTurn(state.position, moves, "")
        try:
            after = None if order in NOT_OF_THE_RULES else try_out(state, order)[0]
        except Refused:
            after = None
        assert state.position.model_dump() == untouched, "The rules are pure, refusing or not."
        if after:
            yield state, order, after
            state = after


def test_tokens_appear_and_vanish_only_as_the_rules_say():
    given_orders = Counter()

    @settings(max_examples=80 * DEPTH)
    @given(odd_setups().filter(lambda setup: setup.rows), dice)
    def check(setup, dice):
        count_tokens(setup, dice, given_orders)

    check()
    assert set(given_orders) == IN_A_FIGHT | ON_THE_MAP | {"turn", "auto"}
    assert given_orders["retreat"] >= 10


def count_tokens(setup, dice, given_orders):
    for before, order, after in played(setup, dice):
        given_orders[order.verb] += 1
        was, now = before.position, after.position
        expected = [before.tokens_of(seat) for seat in before.setup.seats]
        if isinstance(order, orders.SetHex):
            continue
        if isinstance(order, orders.Join):
            stacks = [n for seat, n in enumerate(expected) if not before.is_out(seat)] or [0]
            expected.append(sum(stacks) // len(stacks) if order.tokens is None else order.tokens)
        if isinstance(order, orders.Amend):
            old, new = (
                record_of(state, order.battle, order.fought).side(order.seat).outcome
                for state in (before, after)
            )
            assert new.lost_points == order.points
            expected[order.seat] += new.tokens_left - old.tokens_left
            assert all(after.movable(hex) <= before.movable(hex) for hex in now.tokens)
        if isinstance(order, orders.Finish) and not was.turn.has_moved:
            capital = before.board.capitals[was.active]
            at_home = was.tokens.get(capital, 0) if before.has_capital(was.active) else 0
            expected[was.active] -= min(was.turn.gained, at_home)
        if isinstance(order, orders.Resign):
            expected[order.seat] = 0
        if before.phase == "resolve" != after.phase:
            for side in before.battle.sides:
                assert (
                    0
                    <= side.outcome.tokens_left
                    <= side.tokens - (side.seat != before.battle.winner)
                )
                expected[side.seat] -= side.tokens - side.outcome.tokens_left
        ended = isinstance(order, orders.Next | orders.Auto) or order == orders.Resign(was.active)
        if (
            ended
            and now.phase == "move"
            and now.owners.get(after.board.capitals[now.active]) == now.active
        ):
            expected[now.active] += sum(
                hex.dots for hex in setup.board if now.owners.get(hex.name) == now.active
            )
        assert [after.tokens_of(seat) for seat in after.setup.seats] == expected, order
        assert all(tokens > 0 and hex in now.owners for hex, tokens in now.tokens.items())
        assert all(0 <= after.movable(hex) <= tokens for hex, tokens in now.tokens.items())


@given(odd_setups(), dice)
def test_no_game_gets_stuck(setup, dice):
    for _, _, state in played(setup, dice, 150):
        sides = state.sides
        ways_on = [
            orders.Next(),
            orders.Pass(),
            orders.Bid(1),
            orders.Field(1),
            *map(orders.Concede, sides),
        ]
        allowed = 0
        for order in ways_on:
            with suppress(Refused):
                allowed += bool(try_out(state, order))
        assert bool(allowed) != (state.phase == "over")


def test_played_together_tokens_appear_and_vanish_only_as_the_rules_say(saves):
    """It plays on until each order has come up, since rolls are beyond any seed."""
    wanted = {"move", "stay", "cover", "march", "tables", "raid", "close", "concede", "result"}
    wanted |= {"roll", "retreat", "roll all", "roll rest"}
    corrections = ("set", "amend", "join", "resign", "finish")
    for seed in range(200 * DEPTH):
        dice = Random(seed)
        game = Game(saves, fresh_game(saves, odd_setup(dice, True)).name, Viewer(reveal=True))
        for _ in range(250):
            before, order = game.state, any_order(game.state, dice)
            if not is_taken(game, order):
                continue
            while isinstance(order, orders.As | orders.At):
                order = order.order
            wanted.discard(order.verb)
            rolled = next(game.history.backwards()).entry.fought
            if order.verb not in corrections:
                assert tokens(game.state) == due(before, game.state, rolled), order
        if not wanted and seed >= 10 * DEPTH:
            return
    pytest.fail(f"These never came up: {wanted}")


def tokens(state):
    return [state.tokens_of(seat) for seat in state.setup.seats]


def due(before, after, rolled):
    """Return each player's tokens, less a battle's losses, plus a round's raids and gains."""
    expected, was = tokens(before), before.position
    resolving = [fight for fight in was.fights if fight.phase == "resolve"]
    for fight in [*rolled, *resolving]:
        if not after.position.fight(fight.id):
            for side in fight.battle.sides:
                expected[side.seat] -= side.tokens - side.outcome.tokens_left
    if was.phase == "fight" != after.position.phase:
        for seat in before.setup.seats:
            expected[seat] += 5 * (seat in was.turn.raid_winners and before.has_capital(seat))
            expected[seat] += before.income(seat) if after.phase == "move" else 0
    return expected


@pytest.mark.parametrize(
    "setups", [odd_setups(), odd_setups(together=True), events], ids=["turns", "together", "event"]
)
@settings(max_examples=5 * DEPTH)
@given(st.data(), dice)
def test_a_saved_game_reopens_undoes_redoes_browses_and_replays(saves, setups, data, dice):
    setup = data.draw(setups)
    game = Game(saves, fresh_game(saves, setup).name, Viewer(reveal=True))
    positions = [game.state.position]
    for _ in range(160):
        raw = saves.path(game.name).read_bytes()
        undoing = dice.random() < 0.08
        try:
            game.give(orders.Undo() if undoing else any_order(game.state, dice))
        except Refused:
            assert (saves.path(game.name).read_bytes(), game.state.position) == (raw, positions[-1])
            continue
        positions.pop() if undoing else positions.append(game.state.position)
        assert (
            Game(saves, game.name, game.viewer).state.position
            == game.state.position
            == positions[-1]
        )

    history = Game(saves, game.name, game.viewer).history
    assert [history.at(point.number).position for point in history.points] == positions
    replay = Game(saves, fresh_game(saves, setup).name, game.viewer)
    for line in history.orders():
        replay.give(line)
    assert shown(replay) == position_json(history.now).model_dump()

    for position in positions[-2::-1]:
        game.give("undo")
        assert game.state.position == position
    game = Game(saves, game.name, game.viewer)
    for position in positions[1:]:
        game.give("redo")
        assert game.state.position == position
