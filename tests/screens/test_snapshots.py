"""A few pictures, beside the tests that assert on the position."""

import pytest

from hexfront_tui.app import Hexfront
from tests.helpers import BOUGHT, ENGAGE, PLAY, RESOLVE
from tests.screens.screen_driver import ScreenDriver

FRONT = "set B1 Ann 3; set B2 Ann 12; set C3 Bo 4; set C4 Bo 0; set D2 Cy 120; move A1 B2 2;"
MARCHED = """set A2 Ann 9; set A3 Bo 8; set E6 Cy 9; set F5 Di 8; set F1 Ed 9; set E1 Flo 1;
move A2 A3; move A3 A2 3; move E6 F5; move F1 E1; move D7 D6; next;"""
PICTURES = {
    "move-120x40": (FRONT, {"players": 3}, (120, 40), "gb2m"),
    "move-80x24": (FRONT, {"players": 3}, (80, 24), ""),
    "move-50x24": (FRONT, {"players": 3}, (50, 24), "t"),
    "37-hexes-80x24": (
        "move A1 B2 3; set B1 Bo 7; move A1 B1 1",
        {"players": 6},
        (80, 24),
        "t" * 2,
    ),
    "march-120x40": (MARCHED, {"players": 6, "together": True}, (120, 40), ""),
    "tables-120x40": (
        f"{MARCHED} battle A3; battle F5",
        {"players": 6, "together": True},
        (120, 40),
        "]",
    ),
    "event-120x40": ("pair; next; result Ann", {"players": 7, "event": True}, (120, 40), "]"),
    "purchase-120x40-light": (BOUGHT, {}, (120, 40), "D"),
    "engage-50x24": (ENGAGE, {}, (50, 24), "d"),
    "resolve-80x24": (RESOLVE, {}, (80, 24), ["escape"]),
    "bidding-80x24": ("bid 200; bid 180", {"overrun": True}, (80, 24), "b"),
    "overrun-120x40": (
        PLAY + "next; next; shrine 1206; next; destroy Bo 2",
        {"overrun": True},
        (120, 40),
        "",
    ),
}


@pytest.mark.parametrize(("orders", "options", "size", "keys"), PICTURES.values(), ids=PICTURES)
def test_picture(clock, snap_compare, new, saves, orders, options, size, keys):
    app = Hexfront(saves, new(orders, **options))
    assert snap_compare(
        app, terminal_size=size, run_before=lambda pilot: ScreenDriver(pilot).press(*keys)
    )
