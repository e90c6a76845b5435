from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexfront_engine.errors import Malformed, Refused
from hexfront_engine.rules.board import dealing, editing, fairness, files
from hexfront_engine.rules.new_game import new_campaign
from hexfront_engine.storage.player_files import read_board
from tests.helpers import DEPTH, FIXTURES, NAMES, board

CLEAN = (FIXTURES / "boards/two.txt").read_text()


def test_the_centre_touches_its_six_neighbours():
    assert board("two").neighbours("C3") == ["B2", "B3", "C2", "C4", "D2", "D3"]
    assert board("two").neighbours("A1") == ["A2", "B1", "B2"]


def test_a_gap_keeps_its_number_and_counts_for_distance():
    ring = files.parse("1 1\n5a . 5b\n1 1")
    assert list(ring.hexes) == ["A1", "A2", "B1", "B3", "C1", "C2"]
    assert ring.distance("B1", "B3") == 2


@given(st.sampled_from([2, 3, 4, 6]), st.integers())
def test_every_dealt_board_is_fair(players, seed):
    dealt = files.check(dealing.deal(players, Random(seed)))
    corners = {2: "C1 C5", 3: "A1 C5 E1", 4: "A1 A4 G4 G1", 6: "A1 A4 D7 G4 G1 D1"}[players]
    assert [dealt.capitals[seat] for seat in range(players)] == corners.split()
    assert len(dealt.hexes) == (19 if players < 4 else 37)
    assert dealt.hexes["C3" if players < 4 else "D4"].dots == 5
    assert all(1 <= hex.dots <= 5 for hex in dealt)
    assert fairness.is_even(dealt)
    assert len(fairness.spoke_totals(dealt)) == 6
    outlooks = []
    for capital in dealt.capitals.values():
        assert dealt.hexes[capital].dots == 5
        assert sorted(dealt.hexes[name].dots for name in dealt.neighbours(capital)) == [2, 3, 3]
        outlooks.append(
            sorted(
                (
                    dealt.distance(capital, hex.name),
                    hex.dots,
                    sorted(dealt.hexes[n].dots for n in dealt.neighbours(hex.name)),
                )
                for hex in dealt
            )
        )
    assert all(outlook == outlooks[0] for outlook in outlooks)


def test_a_seed_deals_the_same_board_in_every_release():
    setup = new_campaign(NAMES[:3], seed=3)
    assert setup.rows == ["5a 3 3", "3 2 4 3", "3 4 5 2 5b", "3 2 4 3", "5c 3 3"]
    assert new_campaign(NAMES[:3], seed=3, first=2).rows == setup.rows


def test_five_players_get_the_fixed_board():
    five = new_campaign(NAMES[:5], seed=1).board
    assert five.rows == board("five").rows
    assert {share.nearest for share in fairness.shares(five).values()} == {19}


def assert_loosely_fair(dealt):
    capitals = list(dealt.capitals.values())
    assert {dealt.hexes[capital].dots for capital in capitals} == {5}
    assert len({sum(dealt.hexes[n].dots for n in dealt.neighbours(c)) for c in capitals}) == 1
    nearest = dict.fromkeys(capitals, Fraction())
    for hex in dealt:
        least = min(dealt.distance(hex.name, capital) for capital in capitals)
        tied = [capital for capital in capitals if dealt.distance(hex.name, capital) == least]
        for capital in tied:
            nearest[capital] += Fraction(hex.dots, len(tied))
    assert max(nearest.values()) - min(nearest.values()) <= 2


@given(st.sampled_from([2, 3]), st.integers())
def test_a_catan_deal_uses_exactly_one_box(players, seed):
    dealt = new_campaign(NAMES[:players], seed, catan=True).board
    assert Counter(hex.dots for hex in dealt) == {0: 1, 1: 2, 2: 4, 3: 4, 4: 4, 5: 4}
    assert dealt.capitals == new_campaign(NAMES[:players], seed).board.capitals
    assert_loosely_fair(files.check(dealt))


def test_one_catan_box_is_too_small_for_four():
    with pytest.raises(Refused, match="for 2 or 3 players, not 4"):
        new_campaign(NAMES[:4], seed=1, catan=True)


@settings(max_examples=10 * DEPTH)
@given(st.sampled_from([7, 8]), st.integers())
def test_seven_or_eight_are_spread_round_the_rim_of_61_hexes(players, seed):
    dealt = files.check(new_campaign(NAMES[:players], seed).board)
    seats = {7: "A1 A4 D8 G7 I3 H1 D1", 8: "A1 A4 C7 F8 I5 I2 G1 D1"}[players]
    assert [dealt.capitals[seat] for seat in range(players)] == seats.split()
    assert len(dealt.hexes) == 61
    assert all(1 <= hex.dots <= 5 for hex in dealt)
    assert_loosely_fair(dealt)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("   ", "\t").encode(),
        CLEAN.upper().encode(),
        f"Our Catan board, 2 players\n\n{CLEAN}\n\n".encode(),
        CLEAN.replace("Two", "Zoë’s two").encode("cp1252"),
        b"4,1,4,,\n3,3,3,3,\n5a,2,5,2,5b\n3;3;3;3\n4, 1, 4 # south",
    ],
)
def test_a_board_as_people_save_it_reads_as_the_clean_one(saved, home):
    (home / "board.txt").write_bytes(saved)
    assert read_board(home / "board.txt").rows == board("two").rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no hexes"),
        ("5a 1 5b\n1 x", "Line 2 of the board: 'x' is not a cell"),
        ("10 11\n5a 1 5b", "'10' is not a cell"),
        ("5a 1 5b\n1 1 1", "differ in length by an odd number"),
        ("5a 1 1", "seat b"),
        ("5a 5a 5b", "seat a, such as 5a, and has 2"),
        ("5a 1 5c", "seat b"),
        ("5a . 5b", "A3 cannot be reached"),
        ("5a,,5b", "a cell is empty"),
        ("5a 5b" + " 1" * 25, "at most 26"),
        ("5a 5b\n" + "1\n1 1\n" * 13, "at most 26"),
    ],
)
def test_a_bad_board_is_refused_with_the_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        files.parse(text)


def test_a_written_board_reads_back():
    assert files.parse(files.write(board("five"))).rows == board("five").rows


def test_growing_and_shrinking_a_board():
    bigger = editing.grown(board("two"))
    assert (len(bigger.hexes), bigger.capitals[0]) == (37, "D2")
    assert editing.shrunk(bigger).rows == board("two").rows
