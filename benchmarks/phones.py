"""Phones in Chromium, on a game that is served on loopback."""

import time
from contextlib import contextmanager
from statistics import median

from benchmarks.games import invented_figures
from benchmarks.screen import BOARD_IS_UP
from benchmarks.timing import heading, p95, row, until_shown
from hexfront_engine.collection import editing, importers
from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules.new_game import new_campaign
from hexfront_engine.storage.collections import Collections
from tools.phones import CHROMIUM, Phone, chromium, serving
from tools.terminal import HEXFRONT, Terminal

LOADS, TAPS = 15, 60
# The pages keep their own time, since driving them from here takes longer than they do.
CLOCKS = """
const clock = () => performance.timeOrigin + performance.now();
window.times = {};
new MutationObserver(() => {
  if (document.body?.classList.contains("live")) times.live ??= performance.now();
  if (times.version !== document.body?.dataset.version) times.news = clock();
  times.version = document.body?.dataset.version;
}).observe(document, {subtree: true, attributeFilter: ["class", "data-version"]});
addEventListener("click", () => (times.tap = clock()), true);
"""
# Playwright's own tap and its polling would share the cores with what is being timed.
PRESS_SOON = "(button) => { setTimeout(() => button.click(), 200); }"
LOADED = """() => performance.getEntries()
  .filter((each) => each.encodedBodySize && !each.name.includes("/events"))
  .reduce((sum, each) => sum + each.encodedBodySize, 0) / 1000"""
SEARCH = """async (text) => {
  const box = document.querySelector("#find"), started = performance.now();
  box.value = text;
  box.dispatchEvent(new Event("input", {bubbles: true}));
  const answer = new PerformanceObserver(() => done());
  let done;
  await new Promise((resolve) => { done = resolve; answer.observe({type: "resource"}); });
  answer.disconnect();
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - started;
}"""


def serving_phones(bench):
    heading("Phones")
    if not CHROMIUM:
        print("| Chromium is not installed | | | |")
        return
    with chromium() as browser:
        _loading(bench, browser)
        _tapping(bench, browser)
        _buying(bench, browser)


@contextmanager
def seated(browser, link):
    phone = Phone(browser)
    phone.context.add_init_script(CLOCKS)
    try:
        yield phone.sit(link)
    finally:
        phone.context.close()


def _loading(bench, browser):
    short, long = bench.copy("19-100"), bench.copy("19-10000")
    with (
        serving(short, "--port", 0) as (_, short_links),
        serving(long, "--port", 0) as (_, long_links),
        seated(browser, short_links["Ann"]) as early,
        seated(browser, long_links["Ann"]) as late,
    ):
        times = {early: [], late: [], "terminal": []}
        for _ in range(LOADS):  # In turns, so that a busy moment hits all alike.
            for phone in (early, late):
                phone.sit(phone.page.url)
                times[phone].append(phone.page.evaluate("times.live"))
            with Terminal([HEXFRONT, "play", short]) as terminal:
                times["terminal"].append(until_shown(terminal, *BOARD_IS_UP))
        row("All that the page loads, 19 hexes", late.page.evaluate(LOADED), "kB", most=50)
    took = {name: median(values) for name, values in times.items()}
    terminal = "the terminal's start-up", took["terminal"]
    row("From opening the address to a live board", took[early], beside=terminal, ratio=0.5)
    row("The same at 10,000 orders", took[late], beside=("at 100", took[early]), ratio=1.25)


def _tapping(bench, browser):
    game = Game(bench.saves, bench.copy("19-1000"))
    state = game.state
    capital = state.board.capitals[state.position.active]
    name, other = (
        state.setup.names[seat] for seat in state.seats_after(state.position.active)[::-2]
    )
    game.give(f"set {capital} {name} 500")
    with (
        serving(game.name, "--port", 0) as (_, links),
        seated(browser, links[name]) as mover,
        seated(browser, links[other]) as onlooker,
    ):
        times = []
        for number in range(TAPS):
            before = onlooker.page.evaluate("times.version")
            if number % 2 == 0:
                mover.hex(capital, state.board.neighbours(capital)[0])
            mover.warm("Undo" if number % 2 else "css=#sheet .go").evaluate(PRESS_SOON)
            time.sleep(0.7)
            onlooker.page.wait_for_function(
                "(was) => times.version !== was", arg=before, polling=50
            )
            times.append(onlooker.page.evaluate("times.news") - mover.page.evaluate("times.tap"))
    row("From a tap, saved, to another phone: median", median(times), most=50)
    row("The same: 95th percentile", p95(times), most=100)


def _buying(bench, browser):
    setup = new_campaign(["Flo", "Gus"], seed=1, first=0)
    game = Game(bench.saves, manage.create(bench.saves, "buying by phone", setup))
    for order in ("set C2 Flo 30", "set C3 Gus 30", "move C2 C3", "next"):
        game.give(order)
    figures = importers.read_text(invented_figures(5_000, bench.dice))
    editing.import_lists(Collections(bench.saves), "Flo", [figures])
    with serving(game.name, "--port", 0) as (_, links), seated(browser, links["Flo"]) as flo:
        flo.see("Affordable")
        row("All that the page loads, while buying", flo.page.evaluate(LOADED), "kB", most=50)
        words = ("storm ridge tank", "embr walkr", "x4321")
        typed = [word[:length] for word in words for length in range(1, len(word) + 1)]
        times = [flo.page.evaluate(SEARCH, text) for text in typed]
        row("A search key in 5,000 figures: median", median(times))
        row("The same: 95th percentile, against fast typing", p95(times), most=100)
        for order in ("buy Flo 13 Storm Ridge Rifles", "buy Gus 13 Storm Ridge Rifles"):
            game.give([game.state.order_from(order)] * 22)
        for _ in range(3):
            game.give("next")
        flo.sit(flo.page.url)
        row(
            "All that the page loads, with two forces of 22",
            flo.page.evaluate(LOADED),
            "kB",
            most=50,
        )
