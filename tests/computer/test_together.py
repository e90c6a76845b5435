"""The computer in a campaign played together."""

from random import Random

import pytest

from hexfront_engine.games.computer_turn import plan_for, suggestion
from hexfront_engine.rules import orders
from hexfront_engine.rules.play import try_out
from hexfront_engine.rules.position import LEVELS
from hexfront_engine.seats import consent

FRONT = "set B2 Ann 9; set B3 Bo 8; set C3 Bo 3; set D2 Cy 6;"


@pytest.mark.parametrize("level", LEVELS)
def test_it_never_sees_a_plan(new, level):
    seen = []
    for name, plan in (("one", "move B2 B3"), ("other", "move B2 A2 4; move A1 B1")):
        game = new(f"{FRONT} computer Bo {level}; {plan}", name, players=3, together=True)
        advice = suggestion(game.state, 1)
        applied = consent.give(
            game.state,
            None,
            [orders.March()],
            Random(3),
            lambda state, seat, dice: plan_for(state, seat, level, dice),
        )
        seen.append((advice, [order for order in applied.replay if isinstance(order, orders.Move)]))
    assert seen[0] == seen[1]
    assert seen[0][1]


def test_it_mixes_its_plans(new):
    state = new(FRONT, players=3, together=True).state
    assert len({str(plan_for(state, 1, "hard", Random(seed))) for seed in range(6)}) > 3


@pytest.mark.parametrize("seed", range(4))
def test_it_allows_for_a_storm_on_its_capital(new, seed):
    state = new("set C1 Ann 20; set C2 Bo 12; set C5 Bo 30", together=True).state
    after = try_out(
        state, *plan_for(state, 0, "hard", Random(seed)), orders.Move("C2", "C1"), orders.March()
    )[0]
    assert after.stacks("C1").get(0, 0) > after.stacks("C1").get(1, 0) or 1 not in after.stacks(
        "C1"
    )


@pytest.mark.parametrize("seed", range(4))
def test_guard_keeps_its_promise(new, seed):
    state = new(f"{FRONT} set C2 Cy 1; set D1 Ann 0; set D3 Bo 1", players=3, together=True).state
    home_ring = state.board.neighbours(state.board.capitals[2])
    for move in plan_for(state, 2, "guard", Random(seed)):
        is_open = move.end in home_ring and not state.is_held_by_enemy(move.end, of=2)
        assert state.position.owners.get(move.end) in (None, 2) or is_open
