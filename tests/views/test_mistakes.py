from hexfront_engine.rules import orders
from hexfront_engine.views.guidance import mistakes
from tests.helpers import BOUGHT, PLAY, PURCHASE, give, refusal, shown


def asked(game, after_ms=0, last_tap_ms=None):
    at = next(game.history.backwards()).entry.at
    last_tap = 0 if last_tap_ms is None else at + last_tap_ms
    mistake = mistakes.before_next(game.history, at + after_ms, last_tap)
    return mistake and game.state.say(mistake.question)


def test_only_an_empty_force_that_is_the_viewers_to_fill_is_asked_about(new, seat):
    table = new(PURCHASE + "buy Ann 5")
    assert asked(table).startswith("Bo has bought nothing, and would be beaten.")
    assert (asked(seat(0)), asked(seat(1))) == (None, asked(table))
    give(seat(1), "buy Bo 5; drop Bo 1")
    table.catch_up()
    assert asked(table) is None


def test_a_second_overrun_turn_is_asked_about_only_in_a_hurry(new):
    game = new(PLAY, overrun=True)
    assert asked(game) is None
    game.give("next")
    assert asked(game, 999) == "Turn 1 was scored just now. End turn 2 as well?"
    assert asked(game, 1_000) is None
    assert asked(game, 5_000, last_tap_ms=4_970), "The key is being held."
    game.give("shrine 1113")
    assert asked(game) is None


def test_a_covered_force_is_hidden_from_the_table_until_purchase_ends(new, seat):
    table = new(BOUGHT + "cover Ann")
    assert shown(table)["battle"]["attacker"]["units"] is None
    assert "Scout" not in "".join(table.history.orders())
    assert mistakes.before_undo(table.history, orders.Undo()).answer == "Uncover"
    assert "already hidden" in refusal(table, "cover Ann")
    assert "Only the table can cover" in refusal(seat(1), "cover Bo")
    table.give("next")
    assert shown(table)["battle"]["attacker"]["spent"] == 44


def test_an_empty_force_cannot_be_covered(new):
    assert refusal(new(PURCHASE), "cover Bo") == "Bo has bought nothing to cover."
