from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.views.summaries import board_setup
from tests.helpers import board


def test_a_board_from_one_catan_box_gets_exactly_its_chips():
    box = board("catan-box")
    numbers = board_setup.catan_numbers(box)
    assert sorted(numbers.values()) == [2, 3, 3, 4, 4, 5, 5, 6, 6, 8, 8, 9, 9, 10, 10, 11, 11, 12]
    assert all(6 - abs(7 - number) == box.hexes[hex].dots for hex, number in numbers.items())
    assert board_setup.chips_lacking(box) is None


def test_chips_that_no_box_has_are_named():
    odd = Board(["5a 1 1 1 7 0 5b"])
    assert board_setup.catan_numbers(odd) == {"A1": 6, "A2": 2, "A3": 12, "A4": 2, "A7": 8}
    assert board_setup.chips_lacking(odd).endswith("1 more of 1 dot and 1 more of 7 dots.")


def test_every_token_is_listed_with_the_battles(new):
    state = new(
        "set C2 Ann 6; set C3 Bo 4; set B2 Bo 1; move C2 C3 3; move C2 B2 2; next; battle C3"
    ).state
    listed = sum(tile.tokens + sum(tile.attackers.values()) for tile in board_setup.tiles(state))
    assert listed == state.tokens_of(0) + state.tokens_of(1)
    assert [state.say(text) for text in board_setup.open_battles(state)] == [
        "B2: Ann's 2 against Bo's 1, waiting.",
        "C3: Ann's 3 against Bo's 4, in purchase.",
    ]
