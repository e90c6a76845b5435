"""Pairing against brute force, leagues, and what an event loads."""

import re
import subprocess
import sys
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given

from hexfront_engine.rules import orders, play
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.new_game import new_event
from hexfront_engine.views.reports import render
from hexfront_engine.views.summaries.matches import bid_bands, matches
from tests.helpers import dice


def event(players, seed, rounds="any"):
    setup = new_event([f"P{n}" for n in range(players)], seed, {"rounds": str(rounds)})
    return GameState(setup, play.start(setup)[0])


def pair(state, dice):
    for order in play.steps(state, orders.PairAll(), dice):
        play.apply(state, order, dice)
    return [*state.position.pairs, *((seat,) for seat in state.position.sitting_out)]


def fight(state, dice):
    play.apply(state, orders.Next(), dice)
    for each in state.position.fights:
        play.apply(state.at(each), orders.Result(dice.choice((*each.seats * 4, None))), dice)
    play.apply(state, orders.Next(), dice)


def every_pairing(seats):
    if len(seats) % 2:
        for bye in seats:
            yield from ([(bye,), *rest] for rest in every_pairing([s for s in seats if s != bye]))
    elif seats:
        for other in seats[1:]:
            left = [seat for seat in seats[1:] if seat != other]
            yield from ([(seats[0], other), *rest] for rest in every_pairing(left))
    else:
        yield []


def cost_in(position):
    """Work the aims out afresh, from the matches and the byes alone."""
    met = [set(match.players) for match in position.matches]
    wins = Counter(
        [*(match.winner for match in position.matches), *(seat for _, seat in position.byes)]
    )

    def cost(tables):
        pairs = [table for table in tables if len(table) == 2]
        byes = [table[0] for table in tables if len(table) == 1]
        return (
            sum(set(table) in met for table in pairs),
            [(-sum(seat in match for match in met), wins[seat]) for seat in byes],
            sum((wins[one] - wins[other]) ** 2 for one, other in pairs),
        )

    return cost


@given(dice)
def test_pairing_is_as_good_as_brute_force_with_joins_and_drops(dice):
    state = event(dice.randint(3, 9), dice.randrange(99))
    for _ in range(6):
        present = state.unresigned_seats()
        if dice.random() < 0.25 and len(present) > 3:
            play.apply(state, orders.Resign(dice.choice(present)), dice)
        elif dice.random() < 0.3 and len(present) < 10:
            seat = dice.choice([*state.position.resigned, len(state.setup.names)])
            play.apply(state, orders.Enter(f"P{seat}"), dice)
        present, cost = state.unresigned_seats(), cost_in(state.position)
        tables = pair(state, dice)
        assert sorted(seat for table in tables for seat in table) == present
        assert cost(tables) == min(map(cost, every_pairing(present)))
        fight(state, dice)


@pytest.mark.parametrize("players", range(3, 13))
def test_in_a_league_everyone_meets_everyone_once(players):
    state, dice = event(players, players, rounds=players - 1 + players % 2), Random(players)
    while state.phase != "over":
        pair(state, dice)
        fight(state, dice)
    met = sorted(tuple(sorted(match.players)) for match in state.position.matches)
    assert met == list(combinations(range(players), 2))
    assert sorted(seat for _, seat in state.position.byes) == list(range(players * (players % 2)))


@pytest.mark.parametrize(("order", "loads"), [("note Hello", False), ("pair", True)])
def test_networkx_is_loaded_only_to_pair(new, order, loads):
    new(players=6, event=True)
    command = [sys.executable, "-X", "importtime", "-m", "hexfront_tui", "do", "war", order]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert ("networkx" in imported) == loads


@pytest.mark.parametrize("suffix", [".html", ".md"])
def test_the_report_has_the_pairings_by_name_a_cross_table_and_the_bids(new, suffix):
    game = new(
        "pair Di Ann; pair Bo Cy; pair Ed none; next; result Cy; overrun Di; bid 180; pass; "
        "field 100; next; next;"
        "concede Ann; next; amend 2 Bo; pair",
        players=5,
        event=True,
    )
    text = " ".join(
        re.sub(r"<[^>]*>|[|*\\]", " ", render("Cup", game.history, suffix, None).decode()).split()
    )
    wanted = (
        "Round 2, by name",
        "Cross-table",
        "175 to 199 1 1",
        "Winning Bid of 180 tons",
        "Amended: Bo beats Cy",
        "had a bye",
    )
    assert [each for each in wanted if each not in text] == []


def test_each_match_is_told_once_however_many_turns_it_had(new):
    game = new(
        "pair Ann Bo; pair Cy Di; next; result Cy; overrun Ann; bid 180; pass; field 100;"
        "next; next; next; next; concede Bo; next; pair; next; result Ann; result none; finish",
        players=4,
        event=True,
    )
    stories = matches(game.history)
    assert [(story.number, story.round) for story in stories] == [(1, 1), (2, 1), (3, 2), (4, 2)]
    assert bid_bands(stories) == [("175 to 199", 1, 1)]
