from itertools import product

import pytest

from hexfront_engine.rules import orders
from hexfront_engine.rules.overrun import clock
from hexfront_engine.rules.overrun.designs import STANDARD_DESIGNS
from hexfront_engine.rules.overrun.tally import SHRINES
from hexfront_engine.rules.play import try_out
from tests.helpers import BOUGHT, FIELDING, PLAY, PURCHASE, give, refusal, shown


def test_every_triple_of_removal_turns_gives_the_formulas_winner(new):
    opening = new(PLAY, overrun=True).state
    for turns in product(range(1, 17), repeat=3):
        state = opening
        while (game := state.overrun).winner is None:
            now = [
                orders.Shrine(hex)
                for hex, turn in zip(SHRINES, turns, strict=True)
                if turn == game.turn
            ]
            for order in (*now, orders.Next()):
                state = try_out(state, order)[0]
        assert (game.winner == game.watchers) == (sum(turns) <= 16), turns


@pytest.mark.parametrize(
    ("played", "words"),
    [
        ("", "The next shrine is due by turn 5."),
        ("next; next; next; next", "Two shrines must go this turn."),
        ("next; next; next; next; shrine 1113", "One shrine must go this turn."),
        ("shrine 1113; shrine 1206", "The last shrine is due by turn 14."),
        ("shrine 1113; shrine 1206; shrine 1517", "No shrine stands: Bo is certain to win"),
        (
            "destroy Bo 1; destroy Bo 2; destroy Bo 3",
            "Every Watcher is destroyed: Ann is certain to win",
        ),
    ],
)
def test_the_clock_in_words(new, played, words):
    state = new(PLAY + played, overrun=True).state
    assert words in state.say(clock.in_words(state.overrun))


def test_where_to_stand():
    assert clock.approaches("1113") == [
        ("1112", "S"),
        ("1212", "SW"),
        ("1213", "NW"),
        ("1114", "N"),
        ("1013", "NE"),
        ("1012", "SE"),
    ]
    assert ("1306", "SW") in clock.approaches("1206")
    assert clock.approaches("1517") == [("1516", "S"), ("1416", "SE")]


@pytest.mark.parametrize(
    ("before", "order", "reason"),
    [
        ("", "bid 10000", "from 1 to 9,999 tons"),
        ("", "bid 0", "from 1 to 9,999 tons"),
        ("bid 5", "bid 1", "Bo must pass"),
        ("bid 100", "bid 96", "from 1 to 95 tons, at least 5 under the last bid of 100"),
        ("bid 100", "concede Ann", "use bid or pass"),
        (FIELDING, "field 176", "only 175 of the Winning Bid of 175 are left"),
        (FIELDING, "field Ost", "Ostscout OTT-7J (35 tons), Ostroc OSR-2C (60 tons) or Ostsol"),
        (FIELDING, "drop Bo 1", "The Watchers are always Chazaqiel, Ramiel and Armaros."),
        (PLAY, "neuter Bo 1", "no place in Overrun"),
        (PLAY, "shrine 1113 2", "It is turn 1"),
        (PLAY, "move A1 A2", "no place in Overrun"),
    ],
)
def test_refusals(new, before, order, reason):
    assert reason in refusal(new(before, overrun=True), order)


def test_under_twenty_tons_the_defenders_may_field_nothing(new):
    assert shown(new("bid 19; pass; next", overrun=True))["overrun"]["step"] == "watchers"


def test_conceding(new):
    position = shown(new(f"{PLAY} concede Ann", overrun=True))
    assert (position["phase"], position["winner"], position["overrun"]["turn"]) == ("over", "Bo", 1)
    assert set(position) == {"kind", "phase", "winner", "overrun"}


def test_overrun_discards_what_was_bought(new):
    assert shown(new(f"{BOUGHT} overrun"))["battle"]["attacker"]["units"] == []


def test_a_winner_who_fielded_nothing_loses_nothing(new):
    battle = shown(new(f"{PURCHASE} overrun Bo; bid 10; pass; next; next; concede Ann"))["battle"]
    assert (
        battle["winner"],
        battle["defender"]["tokens_left"],
        battle["attacker"]["lost_points"],
    ) == ("Bo", 4, 40)


def test_redo_brings_back_the_same_coin_flip(new):
    game, openers = new(PURCHASE), set()
    for _ in range(40):
        game.give("overrun")
        opener = shown(game)["overrun"]["bidder"]
        give(game, "undo; redo")
        assert shown(game)["overrun"]["bidder"] == opener
        assert game.history.orders()[-1] == f"overrun {opener}"
        openers.add(opener)
        game.give("undo")
    assert openers == {"Ann", "Bo"}


def test_the_standard_designs():
    assert (len(STANDARD_DESIGNS), STANDARD_DESIGNS["Hermes II HER-2S"]) == (55, 40)
