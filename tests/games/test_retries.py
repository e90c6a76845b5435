"""An order that is sent again counts once."""

from hexfront_engine.games.game import Game
from hexfront_engine.seats.viewer import Viewer


def test_an_order_with_an_id_counts_once_even_after_a_restart_or_an_undo(new, saves):
    new()
    for _ in range(2):
        reply = Game(saves, "war", Viewer(0)).give("move C1 C2 1", order_id="a")
    assert reply.says == ["That order was already given."]
    Game(saves, "war", Viewer(1)).give("note another seat's id", order_id="a")
    for _ in range(2):
        Game(saves, "war").give("undo", order_id="b")
    assert Game(saves, "war").history.orders() == ["move C1 C2 1"]
