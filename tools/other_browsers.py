"""Play the phones' page in WebKit and in Firefox, on an origin that is not secure."""

import json
import os
import shutil
import socket
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingTCPServer

from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules.new_game import new_campaign
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.saves_folder import Saves
from tools.phones import NAME, free_port, serving

FIND = """(query, text) => [...document.querySelectorAll(query)]
  .find((each) => each.getClientRects().length && each.textContent.includes(text))"""


MIDDLE = """const box = arguments[0].getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);"""


class Proxy(ThreadingTCPServer):
    """It knows one name, so the browsers can reach nothing else. It can drop like Wi-Fi."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.origin = port, f"http://{NAME}:{port}"
        self.is_down, self.connections = False, []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def drop(self):
        self.is_down = True
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class _Relay(StreamRequestHandler):
    def handle(self):
        proxy, line = self.server, self.rfile.readline()
        if proxy.is_down or f" {proxy.origin}/".encode() not in line:
            return
        proxy.connections.append(self.connection)
        with socket.create_connection(("127.0.0.1", proxy.port)) as server, suppress(OSError):
            server.sendall(line.replace(proxy.origin.encode(), b"") + b"Connection: close\r\n")
            threading.Thread(target=self._send_rest, args=[server], daemon=True).start()
            while data := server.recv(65_536):
                self.wfile.write(data)
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)

    def _send_rest(self, server):
        with suppress(OSError, ValueError):
            while data := self.rfile.read1():
                server.sendall(data)


@contextmanager
def webkit(proxy, link):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    options.proxy = webdriver.Proxy(proxy)
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    with webdriver.WebKitGTK(options, service) as browser:
        browser.get(link)
        yield browser


@contextmanager
def firefox(proxy, link):
    # The proxy is in the profile, so that it holds from Firefox's first moment.
    host, port = proxy["httpProxy"].split(":")
    prefs = {"network.proxy.type": 1}
    for scheme in ("http", "ssl"):
        prefs |= {f"network.proxy.{scheme}": host, f"network.proxy.{scheme}_port": int(port)}
    program = Path(shutil.which("firefox-esr")).resolve()
    log = str(Path.home() / "gecko.log")  # Marionette deletes whatever is at this path.
    browser = Marionette(
        bin=str(program), port=free_port(), headless=True, prefs=prefs, gecko_log=log
    )
    try:
        browser.start_session()
        browser.navigate(link)
        yield browser
    finally:
        browser.cleanup()


class Thumb:
    def __init__(self, browser):
        self.browser, self.is_firefox = browser, isinstance(browser, Marionette)
        self.wait = WebDriverWait(browser, 30, 0.1).until

    def find(self, query, text=""):
        script = f"return ({FIND})({json.dumps(query)}, {json.dumps(text)})"
        return self.wait(lambda browser: browser.execute_script(script), f"No {query} {text}")

    def tap(self, query, label=""):
        time.sleep(0.6)  # Sooner, it could be the second half of a double tap.
        uncovered = ":is(#sheet:modal, body:not(:has(#sheet:modal)))"
        target = self.find(f"{uncovered} {query}:not([data-cold])", label)
        # By place, since both drivers take a hex for something that cannot be clicked.
        x, y = self.browser.execute_script(MIDDLE, [target] if self.is_firefox else target)
        if self.is_firefox:
            self.browser.actions.sequence("pointer", "thumb").pointer_move(x, y).click().perform()
        else:
            pointer = ActionBuilder(self.browser, duration=0)
            pointer.pointer_action.move_to_location(x, y).click()
            pointer.perform()


def play(browser, game, proxy):
    def saved(order):
        ann.wait(
            lambda _: order in Game(game.saves, game.name, Viewer(0)).history.orders()[-1], order
        )

    ann = Thumb(browser)
    browser.set_window_rect(width=480, height=900)
    ann.tap("#sit")
    ann.find("body.live #head", "Ann")
    assert browser.execute_script("return isSecureContext") is False

    ann.tap('[data-hex="C2"]')
    ann.tap('[data-hex="C3"]')
    ann.tap("button", "Attack")
    saved("move C2 C3 6")

    ann.tap("button", "Fight")
    ann.tap('[data-digit="2"]')
    ann.tap('[data-digit="3"]')
    ann.tap("button", "Buy")
    saved("buy Ann 23")

    proxy.drop()
    ann.find("#offline", "No connection")
    game.give("as Bo roll")
    proxy.is_down = False
    ann.find("#dock", "Bo offers")

    ann.tap("button", "Accept")
    ann.find("main", "Rolled:")
    game.catch_up()
    assert game.state.battle.settled_by == "roll"


def main(saves):
    for launch in (webkit, firefox):
        setup = new_campaign(["Ann", "Bo"], seed=1, first=0)
        game = Game(saves, manage.create(saves, launch.__name__, setup))
        game.give("set C2 Ann 6")
        game.give("set C3 Bo 4")
        proxy = Proxy(free_port())
        address = "{}:{}".format(*proxy.server_address)
        settings = {"httpProxy": address, "sslProxy": address}
        with (
            serving(game.name, "--port", proxy.port, "--url", proxy.origin) as (_, links),
            launch(settings, links["Ann"]) as browser,
        ):
            play(browser, game, proxy)
            print(f"ok  {launch.__name__}: {browser.execute_script('return navigator.userAgent')}")


if __name__ == "__main__":
    if missing := [name for name in ("WebKitWebDriver", "firefox-esr") if not shutil.which(name)]:
        sys.exit(
            f"{missing[0]} is missing. Install webkit2gtk-driver, firefox-esr, xvfb and xauth."
        )
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"HEXFRONT_SAVES": scratch, "HOME": scratch}
        main(Saves(Path(scratch)))
