import os

import pytest

from tests.web.served import Served
from tools.phones import CHROMIUM, NAME, Phone, chromium, free_port


@pytest.fixture
def serve(home):
    """With `named`, under a name that the browser does not take for a secure one."""
    running = []

    def start(game, named=False, **options):
        if named:
            options["port"] = free_port()
            options["url"] = f"http://{NAME}:{options['port']}"
        running.append(Served(game, **options))
        return running[-1]

    yield start
    for served in running:
        served.stop()
    assert not "".join(crash for served in running for crash in served.crashes)


# Not for the whole session: while Playwright runs, no other event loop can in this thread.
@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM and not os.environ.get("HEXFRONT_NEEDS_BROWSER"):
        pytest.skip("Chromium is not installed, so the phones' page was not tried in a browser.")
    with chromium() as launched:
        yield launched


@pytest.fixture
def phone(browser):
    opened = []

    def open_phone(link=None, **options):
        opened.append(Phone(browser, **options))
        return opened[-1].sit(link) if link else opened[-1]

    yield open_phone
    for each in opened:
        each.context.close()
    assert not [error for each in opened for error in each.errors]
