"""The records, and how Overrun's ending is told."""

import re
from contextlib import suppress
from random import Random

import pytest

from hexfront_engine.errors import Refused
from hexfront_engine.views.history import records
from hexfront_engine.views.reports import render
from hexfront_tui.drawing.text_map import map_as_text
from tests.helpers import PLAY, PURCHASE, shown
from tools.player import sensible_order


def peaks(game):
    found = {record.title: record.figure for record in records.records(game.history)}
    titles = ("Highest income", "Largest army", "Widest realm")
    return [int(found.get(title, "0").split()[0]) for title in titles]


def test_no_record_goes_down_and_the_highest_income_was_really_gained(new):
    game, dice, best = new(), Random(4), [0, 0, 0]
    gains = [5]
    while game.state.position.round < 6 and game.state.phase != "over":
        with suppress(Refused):
            game.give(sensible_order(game.state, dice))
        gains.append(game.state.position.turn.gained)
        before, best = best, peaks(game)
        assert all(now >= then for now, then in zip(best, before, strict=True))
        assert best[0] in (0, max(gains))
    assert best[0] > 5


def test_a_gain_that_finish_takes_back_sets_no_record(new):
    assert peaks(new("move C1 C2; next; next; finish"))[:2] == [5, 5]


@pytest.mark.parametrize(
    ("orders", "ending"),
    [
        ("next;" * 5, "The Defenders have 15 points. Ann wins as the Defenders, against Bo."),
        (
            "destroy Bo 1; destroy Bo 2; destroy Bo 3; next",
            "Every Watcher is destroyed. Ann wins as the Defenders, against Bo.",
        ),
        (
            "shrine 1113; shrine 1206; shrine 1517; next",
            "No shrine stands. Bo wins as the Watchers, against Ann.",
        ),
        ("concede Ann", "Ann conceded. Bo wins as the Watchers, against Ann."),
    ],
)
@pytest.mark.parametrize("alone", [True, False])
def test_every_report_says_why_overrun_ended(new, alone, orders, ending):
    game = new(f"{'' if alone else f'{PURCHASE} overrun Ann;'} {PLAY} {orders}", overrun=alone)
    for suffix, chat in ((".html", False), (".md", False), (".md", True)):
        text = render("war", game.history, suffix, map_as_text, last_evening=chat).decode()
        assert ending in re.sub("<[^>]*>", "", text)


def test_a_result_replaces_a_finished_overrun(new):
    position = shown(new(f"{PURCHASE} overrun Ann; {PLAY} concede Ann; result Ann"))
    assert (position["battle"]["winner"], position["overrun"]) == ("Ann", None)
