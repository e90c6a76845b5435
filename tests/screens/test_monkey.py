"""Random keys and clicks crash nothing, and leave saves that open."""

from itertools import cycle, product
from random import Random
from string import ascii_letters, digits, punctuation

import pytest

from hexfront_engine.games.game import Game
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.text import MARKS
from tests.helpers import (
    ATTACK,
    BOUGHT,
    DEPTH,
    ENGAGE,
    FIELDING,
    PLAY,
    PURCHASE,
    RESOLVE,
    box_of,
    is_taken,
    stock,
)
from tools.player import sensible_order

STAGES = {
    "start": None,
    "move": "",
    "choose": f"{ATTACK} set B1 Bo 1; move C1 B1; next",
    "purchase": PURCHASE,
    "battlefield": f"{BOUGHT} next",
    "deploy": f"{BOUGHT} next; next",
    "engage": ENGAGE,
    "resolve": RESOLVE,
    "bid": f"{PURCHASE} overrun Ann",
    "defenders": f"{PURCHASE} overrun Ann; {FIELDING}",
    "watchers": f"{PURCHASE} overrun Ann; {FIELDING} field 50; next",
    "play": PLAY,
    "over": "resign Bo",
    "planning": "",
    "tables": "set A2 Ann 9; set A3 Bo 8; move A2 A3; march; tables",
    "pairing": "",
    "matches": "pair; next",
}
KINDS = {
    "play": {"overrun": True},
    **{stage: {"players": 6, "together": True} for stage in ("planning", "tables")},
    **{
        stage: {"players": [f"P{n}" for n in range(11)], "event": True}
        for stage in ("pairing", "matches")
    },
}
SIZES = [(120, 40), (80, 24), (50, 24)]
RUNS = product(STAGES, SIZES) if DEPTH > 1 else zip(STAGES, cycle(SIZES))
NAMED_KEYS = ["enter", "escape", "tab", "shift+tab", "space", "backspace", "delete"]
MOVING_KEYS = ["up", "down", "left", "right", "pageup", "pagedown", "home", "end"]
EVERY_KEY = [
    *ascii_letters.replace("q", ""),
    *digits,
    *punctuation,
    "李",
    *NAMED_KEYS,
    *MOVING_KEYS,
]
STEPS = 30 if DEPTH == 1 else 12 * DEPTH


@pytest.mark.long
@pytest.mark.parametrize(("stage", "size"), list(RUNS), ids=str)
async def test_monkey(new, sit, saves, monkeypatch, stage, size):
    dice = Random(f"{stage}{size}" if DEPTH == 1 else None)
    stock(saves, "Ann", box_of(20))
    table = new(STAGES[stage] or "", **KINDS.get(stage, {}))
    viewer = dice.choice([Viewer(), Viewer(), Viewer(0), Viewer(1)])
    async with sit(None if stage == "start" else Game(saves, "war", viewer), size) as player:
        monkeypatch.setattr(player.app, "exit", lambda: None)
        for _ in range(STEPS):
            chance, screen = dice.random(), player.app.screen
            if chance < 0.15:
                await player.pilot.click(offset=(dice.randrange(size[0]), dice.randrange(size[1])))
            elif chance < 0.18 and "war" in saves.names():
                table = Game(saves, "war", Viewer(reveal=True))
                is_over = table.state.phase == "over"
                is_taken(table, "undo" if is_over else sensible_order(table.state, dice))
            elif chance < 0.35:
                await player.press(dice.choice(["enter", "escape", "y", "a", "1"]))
            elif chance < 0.8 and not screen.status_bar.is_asking:
                usable = screen.active_bindings.items()
                await player.press(
                    dice.choice(
                        [
                            k
                            for k, b in usable
                            if b.enabled and b.tooltip and k[0] != "q" and "ctrl" not in k
                        ]
                    )
                )
            else:
                # A path that is typed must stay inside the test's own folder.
                barred = "/~." if screen.status_bar.question else ()
                await player.press(dice.choice([key for key in EVERY_KEY if key not in [*barred]]))
            assert not {"\ufffd", *MARKS} & set(player.text), "A player's name was not put in."
        assert player.app.is_running
    for name in saves.names():
        assert Game(saves, name).history.points
