from contextlib import suppress
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from hexfront_engine.errors import HexfrontError
from hexfront_engine.views.history.chronicle import chronicle
from hexfront_engine.views.history.records import records
from hexfront_engine.views.history.turning_points import MOST, turning_points
from hexfront_engine.views.reports import render
from hexfront_engine.views.style.axes import apart
from tests.helpers import DEPTH, RESOLVE, dice, fresh_game, odd_setups
from tools.player import any_order

# Ann wins at C3, and Bo retakes it against the odds. Then Ann walks into Bo's capital.
WAR = (
    f"{RESOLVE} next; set C4 Bo 2; move C4 C3; next; result Bo 0; next;"
    "set C4 Ann 9; set C5 Bo 0; move C4 C5; next"
)


def test_a_lead_is_said_to_have_lasted_only_at_the_ends_of_rounds(new):
    game = new("move C1 C2; next; next; next; next; finish")
    told = [game.state.say(text) for _, text in turning_points(game.history)]
    (lead,) = (text for text in told if "took the lead" in text)
    assert lead.endswith(", and led after each later round.")


def test_the_turning_points_come_in_order(new):
    game = new(WAR)
    assert [(round, game.state.say(text)) for round, text in turning_points(game.history)] == [
        (1, "War broke out: Ann attacked Bo at C3."),
        (1, "Bo routed Ann at C3, destroying 3 tokens and losing none."),
        (2, "Ann walked into Bo's empty capital, C5."),
        (2, "Ann took the lead, ahead of Bo by holding their own capital."),
        (2, "Ann broke through, taking 2 hexes worth 7 dots."),
    ]


def test_a_capital_that_falls_and_is_retaken_in_one_round_is_told(new):
    game = new(
        "set C4 Ann 9; set C5 Bo 3; set B4 Bo 20; move C4 C5; next; result Ann 0; next;"
        "move B4 C5; next; result Bo 0; next",
        rules={"last-stand": "on"},
    )
    told = [game.state.say(text) for _, text in turning_points(game.history)]
    assert [text for text in told if "capital" in text] == [
        "Ann stormed Bo's capital, C5.",
        "Bo retook their capital, C5.",
    ]


def test_the_records_name_their_holders(new):
    game = new(WAR)
    held = {title: (figure, game.state.say(who)) for title, figure, who in records(game.history)}
    assert held["Largest battle"] == ("10 tokens", "Ann against Bo at C3, round 1")
    assert held["Greatest upset"] == ("2 beat 3", "Bo over Ann at C3, round 1")
    assert held["Most fought over"] == ("2 battles", "C3, now Bo's")
    assert "Winning streak" not in held


def test_a_concession_is_no_upset_and_a_new_game_has_no_records(new):
    assert records(new().history) == turning_points(new(name="other").history) == []
    game = new("set C2 Ann 1; set C3 Bo 9; move C2 C3; next; concede Bo; next", name="third")
    assert [record.title for record in records(game.history)] == ["Largest battle"]


@settings(max_examples=10 * DEPTH)
@given(odd_setups(), dice)
def test_any_game_is_told_whole(saves, setup, dice):
    game = fresh_game(saves, setup)
    for _ in range(70):
        with suppress(HexfrontError):
            game.give(any_order(game.state, dice))
    history = game.history
    told = [
        happening
        for _, chapters in chronicle(history)
        for chapter in chapters
        for happening in chapter.happenings
    ]
    battles = [each for each in told if each.kind == "battle"]
    remarks = [*told, *(remark for battle in battles for remark in battle.remarks)]
    numbers = [battle.state.battle.number for battle in battles]
    assert numbers == list(range(1, game.state.position.battles + 1))
    assert sum(each.kind == "note" for each in remarks) == len(list(history.notes()))
    assert setup.kind == "overrun" or len(turning_points(history)) <= MOST
    for suffix, last_evening in ((".html", False), (".md", False), (".md", True)):
        text = render("war", history, suffix, lambda *_: "", last_evening=last_evening).decode()
        assert not any("\ue000" <= character <= "\ue007" for character in text)


@given(st.lists(st.integers(0, 30), max_size=8))
def test_places_are_moved_apart_in_their_order_and_only_when_crowded(places):
    moved = apart(places, 3)
    in_order = [moved[at] for at in sorted(range(len(places)), key=places.__getitem__)]
    assert all(b - a > 2.999 for a, b in pairwise(in_order))
    assert apart(sorted({3 * place for place in places}), 3) == sorted({3 * p for p in places})
