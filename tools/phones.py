"""A served game and phones in Chromium, for tests, benchmarks and pictures. All on loopback."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tools.terminal import HEXFRONT

CHROMIUM = os.environ.get("HEXFRONT_CHROMIUM") or shutil.which("chromium")
NAME = "table.test"
"""Loopback counts as secure, which would hide what a page lacks over plain HTTP."""
PHONE = (390, 844)
_DOUBLE_TAP_SECONDS = 0.45


@contextmanager
def chromium():
    flags = ["--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server"]
    flags += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    flags += [f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    expect.set_options(timeout=10_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(name, *options):
    """`hexfront serve`, and its links by name."""
    command = [HEXFRONT, "serve", name, "--host", "127.0.0.1", *map(str, options)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            links = {}
            while "watch" not in links:
                holder, link = process.stdout.readline().rsplit(maxsplit=1)
                links[holder] = link
            yield process, links
        finally:
            process.terminate()


class Phone:
    """A player's thumb. It counts its taps, and notes what the page complains of."""

    def __init__(self, browser, size=PHONE, dark=False, touch=True, scale=1):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            is_mobile=touch,
            device_scale_factor=scale,
            color_scheme="dark" if dark else "light",
        )
        self.context.set_default_timeout(10_000)
        self.page = self.context.new_page()
        self.taps, self.errors = 0, []
        self._last = (0, 0, 0)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_violation)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def sit(self, link):
        self.page.goto(link)
        if "/j/" in self.page.url:
            self.page.locator("#sit").click()
        self.page.locator(".live").wait_for()
        return self

    def find(self, what):
        """A visible button by its label or, after "css=", anything. A sheet's come first."""
        query = what[4:] if what.startswith("css=") else f'button:has-text("{what}")'
        uncovered = self.page.locator("#sheet:modal, body:not(:has(#sheet:modal))")
        return uncovered.locator(query).locator("visible=true").first

    def warm(self, what):
        """Find a control, once it takes taps again after a change."""
        expect(target := self.find(what)).not_to_have_attribute("data-cold", re.compile("."))
        return target

    def tap(self, *things):
        for what in things:
            target = self.find(what)
            target.tap(
                trial=True
            )  # This scrolls to it, and tries again if it is swapped meanwhile.
            box = target.bounding_box()
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            last_x, last_y, when = self._last
            if abs(x - last_x) < 30 and abs(y - last_y) < 30:
                time.sleep(max(0, when + _DOUBLE_TAP_SECONDS - time.monotonic()))
            self.warm(what).tap()
            self.page.locator("body:not(.sending)").wait_for()
            self._last = (x, y, time.monotonic())
            self.taps += 1

    def hex(self, *names):
        self.tap(*(f'css=[data-hex="{name}"]' for name in names))

    def tab(self, label):
        self.tap(f'css=#tabs button:has-text("{label}")')

    def digits(self, number):
        self.tap(*(f'css=[data-digit="{digit}"]' for digit in str(number)))

    def see(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)
