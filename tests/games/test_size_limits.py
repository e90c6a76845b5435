"""No order takes a save past its limit, and no seat can fill one."""

import pytest

from hexfront_engine import limits
from hexfront_engine.errors import Refused
from hexfront_engine.games.game import Game
from tests.helpers import PURCHASE, give, refusal


def test_an_order_that_would_pass_the_size_limit_is_refused_first(new, saves, monkeypatch):
    game = new()
    monkeypatch.setattr(limits, "SAVE_BYTES", saves.path("war").stat().st_size + 1_000)
    assert "would grow past" in refusal(game, "note " + "x" * 900)
    game.give("next")
    assert Game(saves, "war").history.orders() == ["next"]


@pytest.mark.parametrize(
    ("before", "loop", "why"),
    [
        ("", "note {n}", "cannot add a note"),
        ("", "note {n}; undo", "notes and undone orders"),
        ("set C1 Ann 999", "move C1 C2 {n}; undo", "cannot undo"),
        (PURCHASE, "buy Ann 5; drop Ann 1", "more orders in this round"),
    ],
)
def test_a_seat_cannot_fill_a_save_and_the_table_goes_on(new, seat, monkeypatch, before, loop, why):
    monkeypatch.setattr(limits, "SEAT_ASIDE_BYTES", 5_000)
    monkeypatch.setattr(limits, "SEAT_ROUND_BYTES", 10_000)
    table = new(before)
    with pytest.raises(Refused, match=why):
        [give(seat(0), loop.format(n=n)) for n in range(1, 100)]
    assert seat(1).give("note from another seat").says
    assert give(table, "undo; note from the table; set A1 Bo 1").says
