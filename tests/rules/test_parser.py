import pytest
from hypothesis import given

from hexfront_engine.errors import Ambiguous, Malformed
from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.orders.grammar import spell
from hexfront_engine.rules.orders.parser import parse
from hexfront_engine.rules.play import start
from hexfront_engine.rules.player_names import player_names
from hexfront_engine.views.guidance.completion import complete
from tests.helpers import dice, make_setup
from tools.player import wild_order

PLAYERS = ["Ann", "Anna", "Bo Peep", "Nora", "Зоя"]


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("  MOVE\tc1   c2 ", orders.Move("C1", "C2")),
        ('buy ann 23  Bannson\'s  "best" [/]', orders.Buy(0, 23, 'Bannson\'s  "best" [/]')),
        ('buy "bo  peep" VV1 Ranger', orders.Buy(2, None, "VV1 Ranger")),
        ("concede b", orders.Concede(2)),
        ("concede зо", orders.Concede(4)),
        ("result NONE 1,200", orders.Result(None, 1200)),
        ("result no", orders.Result(3)),
        ("set c3 none", orders.SetHex("C3", None)),
        ("buy Ann 007", orders.Buy(0, None, "007")),
        ("field 60", orders.Field(60)),
        ("note # not a comment", orders.Note("# not a comment")),
        ("as Nora bid 50", orders.As(3, orders.Bid(50))),
    ],
)
def test_orders_as_players_type_them(line, order):
    assert parse(line, PLAYERS) == order


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mvoe C1 C2", "Did you mean 'move'"),
        ("move C1", "Write it as: move FROM TO"),
        ("next please", "'please' is too much"),
        ("move C1 C2 -1", "'-1' is not a whole number"),
        ("buy Ann 2.5 Foot", "'2.5' is not a whole number"),
        ("bid " + "9" * 3000, "not a whole number"),
        ("set C1 Ann", "set HEX PLAYER TOKENS"),
        ("set C1 none 3", "set HEX PLAYER TOKENS"),
        ("concede Zed", "Nobody here is called 'Zed'"),
        ("note a\x1b[2J", "control character"),
        ("note \ue000", "control character"),
        ("note \uffff", "control character"),
        ("note caf\udce9", "must be in UTF-8"),
        ("note " + "x" * 5000, "at most 4,000"),
        ("as Ann as Nora next", "only one player"),
    ],
)
def test_malformed_orders(line, cause):
    with pytest.raises(Malformed, match=cause):
        parse(line, PLAYERS)


def test_a_start_that_fits_two_players_is_ambiguous():
    with pytest.raises(Ambiguous, match="Ann or Anna"):
        parse("concede an", PLAYERS)


@given(dice)
def test_a_spelled_order_parses_to_itself(dice):
    setup = make_setup(PLAYERS[:3])
    state = GameState(setup, start(setup)[0])
    for _ in range(30):
        order = wild_order(state, dice)
        assert parse(state.as_typed(spell(order)), setup.names) == order


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["Ann"], "2 to 8 players, not 1"),
        (["Ann", "ANN"], "Two players are called"),
        (["Ann", " "], "cannot be empty"),
        (["Ann", "None"], "cannot be called 'none'"),
        (["Ann", 'B"o'], "a comma or a double quote"),
        (["Ann", "x" * 25], "at most 24 characters"),
        (["Ann", "B\no"], "control character"),
        (["Zoë", "Zoe\u0308"], "Two players are called"),
        ([*"abcdefghi"], "2 to 8 players, not 9"),
    ],
)
def test_illegal_players(names, cause):
    with pytest.raises(Malformed, match=cause):
        player_names(names)


def test_names_in_any_script_are_legal():
    names = ["李小龙", "مریم\u200cخانم", "[/] & <b>", "👩\u200d🚀", "x" * 24]
    assert player_names(names) == names


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("mo", "move"),
        ("move C1 d", "move C1 d1"),
        ("result non", "result none"),
        ("buy Ann sc", "buy Ann scout Car"),
        ("concede b", 'concede "Bo Peep"'),
        ("shrine 15", "shrine 1517"),
        ("move C1 ", None),
        ("buy Ann 2", None),
    ],
)
def test_completion(typed, completed):
    assert complete(typed, PLAYERS, ["C1", "D1"], ["Scout Car"]) == completed
