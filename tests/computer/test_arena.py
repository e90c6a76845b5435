from hexfront_engine.computer.player import STYLES
from tools.arena import tuning
from tools.arena.campaigns import ARENA_SEEDS, campaign, dealt, in_style, player
from tools.arena.sparring import SCRIPTS

HASTY = in_style(STYLES["hard"]._replace(effort=100))


def test_the_arena_deals_no_board_that_tuning_meets():
    def boards(first_seed):
        return {tuple(dealt(3, first_seed + n).rows) for n in range(60)}

    assert not boards(0) & boards(ARENA_SEEDS)


def test_each_script_plays_legally_and_beats_a_player_who_never_moves():
    for name in SCRIPTS:
        assert campaign(dealt(2, 0), [player(name), lambda *_: []], 0).winner == 0, name


def test_it_finishes_a_won_game():
    assert campaign(dealt(2, 0), [HASTY, player("novice")], 0, last_round=12).winner == 0


def test_easy_plays_to_win():
    assert campaign(dealt(2, 0), [player("easy"), lambda *_: []], 0, last_round=15).winner == 0


def test_a_nudge_keeps_every_share_within_one():
    weights = STYLES["hard"].duel
    nudged = tuning.nudged(weights, [1] * len(weights), 5)
    assert nudged.income > weights.income
    assert {getattr(nudged, name) for name in tuning.SHARES} == {1}
