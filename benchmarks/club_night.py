"""A campaign played together and an event: the march, the pairing, and many phones at once."""

import time
from contextlib import ExitStack
from random import Random
from statistics import median

from benchmarks.phones import seated
from benchmarks.timing import heading, p95, row, timed
from hexfront_engine.games.game import Game
from hexfront_engine.rules import orders
from hexfront_engine.rules.play import try_out
from tools.phones import CHROMIUM, chromium, serving

TAPS = 60

# A button of the page's own kind, since a sheet would take two taps and a wait for each order.
PRESS_SOON = """([order, ms]) => {
  const button = Object.assign(document.createElement("button"), {hidden: true});
  button.dataset.order = order;
  setTimeout(() => {
    document.body.append(button);
    button.dispatchEvent(new MouseEvent("click", {bubbles: true, clientX: Math.random() * 1e6}));
    button.remove();
  }, ms);
}"""


def club_night(bench):
    heading("A club's night")
    _march(bench)
    _pairing(bench)
    if CHROMIUM:
        with chromium() as browser:
            _tapping(bench, browser, _raids(bench), "8 phones at 4 tables", every=5)
            _tapping(bench, browser, _matches(bench), "32 phones at 16 tables", every=30)


def _march(bench):
    game = Game(bench.saves, bench.copy("night-8"))
    for hex in game.state.stacks_to_move():
        game.give(orders.Move(hex, bench.dice.choice(game.state.board.neighbours(hex))))
    moves = sum(len(plan.moves) for plan in game.state.position.plans.values())
    march = timed(lambda: try_out(game.state, orders.March()), 30)
    row(f"The march of 8 players and {moves} moves", march, most=20)
    row("The same, saved and undone", timed(lambda: (game.give("march"), game.give("undo")), 10))


def _pairing(bench):
    game = Game(bench.saves, bench.copy("cup-32"))

    def pair():
        game.give("pair")
        game.give("undo")

    row("Pairing 32 players, with networkx to load", timed(pair, 1), most=500)
    row("The same again", timed(pair, 10), most=500)


def _raids(bench):
    game = Game(bench.saves, bench.copy("night-8"))
    game.give("march")
    game.give("tables")
    for fight in game.state.position.fights:
        for seat in fight.seats:
            game.give([orders.Buy(seat, 9, "Storm Ridge Rifles")] * 10)
        for _ in ("purchase", "battlefield", "deploy"):
            game.give(orders.At(fight.seats[0], orders.Next()))
    return game


def _matches(bench):
    game = Game(bench.saves, bench.copy("cup-32"))
    game.give("pair")
    game.give("next")
    for fight in game.state.position.fights:
        name = game.state.setup.names[fight.seats[0]]
        for order in ("overrun", "bid 200", "pass", "field 50", "field 50", "next", "next"):
            game.give(f"at {name} {order}")
    return game


def _tapping(bench, browser, game, label, every):
    """Each player marks a unit and takes the mark off, about once in `every` seconds."""
    names, dice = game.state.setup.names, Random(bench.dice.random())
    rival = {a: b for f in game.state.position.fights for a, b in (f.seats, f.seats[::-1])}
    marks = dict.fromkeys(rival, 0)

    def tap_soon(seat, ms):
        verb = "restore" if marks[seat] % 2 else "destroy"
        phones[seat].page.evaluate(PRESS_SOON, [f"{verb} {names[seat]} 1", ms])
        marks[seat] += 1

    with serving(game.name, "--port", 0) as (_, links), ExitStack() as stack:
        phones = {seat: stack.enter_context(seated(browser, links[names[seat]])) for seat in rival}
        time.sleep(2)
        times = []
        for seat in dice.choices(list(rival), k=TAPS):
            tap_soon(seat, 100)
            time.sleep(every / len(rival))
            sent = phones[seat].page.evaluate("times.tap")
            theirs = phones[rival[seat]].page
            theirs.wait_for_function("(sent) => times.news > sent", arg=sent, polling=50)
            times.append(theirs.evaluate("times.news") - sent)
        row(f"{label}: a tap, saved, to the opponent's phone", median(times), most=50)
        row("The same: 95th percentile", p95(times))

        game.catch_up()
        wanted, at = game.history.journal.done + len(rival), time.time() + 2
        for seat in rival:
            tap_soon(seat, 1000 * (at - time.time()))
        while game.history.journal.done < wanted:
            assert time.time() < at + 20, "An order was lost or refused."
            time.sleep(0.02)
            game.catch_up()
        row("Everyone taps at once: until all are saved", 1000 * (time.time() - at))
