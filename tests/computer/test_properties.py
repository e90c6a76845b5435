from random import Random

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hexfront_engine.computer.player import STYLES, plan_in_style
from hexfront_engine.rules import play
from hexfront_engine.rules.position import LEVELS
from tests.computer.positions import scattered
from tests.helpers import DEPTH, dice, odd_setups

campaigns = odd_setups().filter(lambda setup: setup.kind == "campaign")
quick = settings(max_examples=120 * DEPTH, derandomize=DEPTH == 1, deadline=None)


def hasty_plan(state, level, dice):
    return plan_in_style(state, STYLES[level]._replace(effort=60), dice)


@quick
@given(campaigns, st.sampled_from(LEVELS), st.sampled_from(("any", "1", "3", "30")), dice)
def test_every_move_is_legal_and_planning_changes_nothing(setup, level, rounds, dice):
    setup = setup.model_copy(update={"rules": setup.rules.changed({"rounds": rounds})})
    state = scattered(setup, dice)
    before = state.position.draft()
    plan = hasty_plan(state, level, dice)
    assert state.position == before
    after, events = play.try_out(state, *plan.moves)
    assert len(events) == len(plan.moves)
    assert after.tokens_of(before.active) == state.tokens_of(before.active)
    assert state.say(plan.intent).startswith(setup.names[before.active]) or not plan.intent
    assert plan.intent.count(".") <= 2
    routes = [frozenset((move.start, move.end)) for move in plan.moves]
    assert len(set(routes)) == len(routes)


@settings(quick, max_examples=20 * DEPTH)
@given(campaigns, st.sampled_from(LEVELS), dice)
def test_the_same_dice_give_the_same_plan(setup, level, dice):
    state = scattered(setup, dice)
    assert hasty_plan(state, level, Random(1)) == hasty_plan(state, level, Random(1))


def steps_between(board, start, end):
    reached, steps = {start}, 0
    while end not in reached:
        reached |= {other for hex in reached for other in board.neighbours(hex)}
        steps += 1
    return steps


@settings(quick, max_examples=300 * DEPTH)
@given(campaigns, dice)
def test_guard_keeps_its_promise_at_every_move(setup, dice):
    state = scattered(setup, dice)
    seat, board = state.position.active, state.board
    home = board.capitals[seat]
    assume(state.stacks_to_move())
    for move in hasty_plan(state, "guard", dice).moves:
        owner = state.position.owners.get(move.end)
        if owner not in (None, seat):
            takes_back = (
                move.end in board.neighbours(home)
                and move.end not in state.position.tokens
                and move.end != board.capitals[owner]
            )
            nearer = steps_between(board, move.end, home) < steps_between(board, move.start, home)
            assert takes_back or (nearer and not state.has_capital(seat))
        play.apply(state, move, dice)
