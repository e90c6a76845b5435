"""Nothing that anyone else is shown depends on a hidden plan."""

import shutil

from hexfront_engine.games.game import Game
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.saves_folder import Saves
from hexfront_engine.views.reports import render
from hexfront_tui.app import Hexfront
from hexfront_tui.cli.position_text import position_as_text
from hexfront_tui.drawing.text_map import map_as_text
from hexfront_web.page import PhonePage
from tests.helpers import shown, why_not
from tests.screens.screen_driver import ScreenDriver

PLANS = (
    ["move B2 B3"],
    ["move B2 A2 4", "move A1 B1 2", "stay B2", "move B2 C2 1"],
)
OTHERS = (Viewer(1), Viewer(watching=True), Viewer())
PROBES = (
    "move B2 B3",
    "move B2 B3 99",
    "stay B2",
    "stay A1",
    "next",
    "set B2 Ann 3",
    "cover Ann",
    "redo",
)


async def test_games_that_differ_only_in_a_hidden_plan_look_alike_to_everyone_else(
    clock, new, saves, tmp_path
):
    new("set B2 Ann 9; set B3 Bo 8; as Bo move B3 C3 1", players=3, together=True)
    seen = []
    for number, plan in enumerate(PLANS):
        twin = Saves(shutil.copytree(saves.folder, tmp_path / f"twin {number}"))
        ann, shown_to_others = Game(twin, "war", Viewer(0)), []
        for order in [*plan, "next"]:
            ann.give(order)
        for viewer in OTHERS:
            game = Game(twin, "war", viewer)
            shown_to_others += [
                shown(game),
                game.history.orders(),
                [entry.says for _, entry in game.history.points],
                position_as_text("war", game.history, 100),
                [why_not(game, order) for order in PROBES],
                render("war", game.history, ".md", map_as_text),
            ]
            if not viewer.is_table:
                shown_to_others.append(PhonePage(LiveGame(game).view).whole())
            app = Hexfront(twin, game)
            async with app.run_test(size=(120, 40)) as pilot:
                player = ScreenDriver(pilot)
                for keys in ("gb2t", "h"):
                    await player.press(*keys)
                    shown_to_others.append(player.text)
        seen.append(shown_to_others)
    assert seen[0] == seen[1]
