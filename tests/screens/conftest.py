from contextlib import asynccontextmanager

import pytest

from hexfront_tui.app import Hexfront
from tests.screens.screen_driver import ScreenDriver


@pytest.fixture
def sit(saves):
    """Opens the app, on a game or on the start screen."""

    @asynccontextmanager
    async def open_app(game=None, size=(120, 40), **options):
        app = Hexfront(saves, game, **options)
        async with app.run_test(size=size, notifications=True) as pilot:
            driver = ScreenDriver(pilot)
            await driver.settle()
            yield driver

    return open_app
