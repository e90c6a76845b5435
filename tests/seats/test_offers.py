"""How an offer ends, and who is told."""

import pytest

from hexfront_engine.views.options import Options
from tests.helpers import BOUGHT, ENGAGE, PLAY, PURCHASE, give, refusal, shown

ANN, BO, CY = range(3)
# Bo plays the Watchers, and removed a shrine on turn 1 without saying so.
FORGOTTEN = f"{PLAY} next; next; as Bo shrine 1113 1;"


def guide(game):
    return game.state.say(Options(game.history).guide)


def log(game):
    return [game.state.say(e.text) for _, entry in game.history.points for e in entry.says]


@pytest.mark.parametrize(
    ("ending", "news"),
    [
        ("as Bo decline", "Bo declined Ann's offer"),
        ("decline", "The table declined Ann's offer"),
        ("as Bo next", "Bo declined Ann's offer"),
        ("as Ann decline", "Ann's offer was withdrawn"),
        ("as Ann buy Ann 1 Secret", "Ann's offer was withdrawn"),
        ("next", "Ann's offer has lapsed"),
        ("as Bo concede Bo", "Ann's offer has lapsed"),
        ("computer Bo guard", "Ann's offer has lapsed"),
    ],
)
def test_both_sides_and_the_log_are_told_when_an_offer_ends(new, seat, ending, news):
    table = new(f"{BOUGHT} as Ann roll; {ending}")
    assert shown(table)["offer"] is None
    for game in (table, seat(ANN), seat(BO)):
        assert guide(game).startswith(f"{news}: roll for it.")
        assert f"{news}: roll for it." in log(game)
    assert "Secret" not in str(log(seat(BO)) + seat(BO).history.orders())


def test_a_second_offer_tells_that_the_first_is_gone(new):
    game = new(f"{PURCHASE} as Ann roll; as Bo result Bo 10 45")
    assert log(game)[-2:] == [
        "Bo offered: Bo wins, with Bo losing 10 points and Ann 45.",
        "Ann's offer has lapsed: roll for it.",
    ]


@pytest.mark.parametrize("taking_up", ["as Bo accept", "roll", "roll Ann 2"])
def test_an_offer_that_is_carried_out_is_no_news(new, taking_up):
    assert "offer" not in guide(new(f"{PURCHASE} as Ann roll; {taking_up}"))


def test_only_a_side_declines_and_only_what_is_on_offer(new, seat):
    table = new(PURCHASE, players=3)
    assert refusal(seat(BO), "decline") == "Nothing is on offer."
    table.give("as Ann roll")
    assert refusal(seat(CY), "decline") == "Cy is not in this battle, which is Ann against Bo."


def test_a_mark_ends_an_offer_of_a_result(new):
    game = new(f"{ENGAGE} as Ann result Ann; as Bo destroy Ann 1")
    assert guide(game).startswith("Ann's offer has lapsed: Ann wins")


def test_a_forgotten_shrine_outlasts_marks_and_other_shrines(new, seat):
    new(f"{FORGOTTEN} as Ann destroy Bo 1; as Bo restore Bo 1; as Bo shrine 1206", overrun=True)
    ann = seat(ANN)
    for order in ("next", "shrine 1517 1"):
        assert refusal(ann, order) == (
            "First accept or decline that the shrine in 1113 went on turn 1."
        )
    ann.give("accept")
    assert shown(ann)["overrun"]["shrines"] == {"1113": 1, "1206": 3, "1517": None}


@pytest.mark.parametrize("ending", ["as Ann decline", "next", "as Ann shrine 1113"])
def test_a_forgotten_shrine_never_goes_without_a_word(new, seat, ending):
    new(f"{FORGOTTEN} {ending}", overrun=True)
    assert shown(seat(BO))["overrun"]["offer"] is None
    assert "the shrine in 1113 went on turn 1." in guide(seat(BO))


def test_two_seats_ready_with_nothing_bought_both_lose_readiness_and_are_told(new, seat):
    table = new(PURCHASE)
    assert refusal(table, "next").startswith("Neither side has bought anything")
    give(table, "as Ann next; as Bo next")
    assert (shown(table)["phase"], shown(table)["ready"]) == ("purchase", [])
    for side in (ANN, BO):
        assert guide(seat(side)).startswith("Neither side has bought anything, so neither is ready")
