"""Every feature of a phone's page: from a click until all that it asked for has been swapped in."""

from functools import partial

from benchmarks.sizes import print_side_by_side
from hexfront_engine.games.game import Game
from tools.phones import CHROMIUM, Phone, chromium, serving

# The page keeps the time, since driving it from here takes longer than it does.
_TIMED = """(element, text) => new Promise((done) => {
  let last = null;
  const changes = new MutationObserver(() => (last = performance.now()));
  changes.observe(document.body, {subtree: true, childList: true, characterData: true});
  const start = performance.now();
  if (text === null) element.click();
  else {
    element.value = text;
    element.dispatchEvent(new Event("input", {bubbles: true}));
  }
  const watch = setInterval(() => {
    if (!last || document.body.matches(".sending") || performance.now() - last < 450) return;
    clearInterval(watch);
    changes.disconnect();
    done(last - start);
  }, 50);
})"""


def every_page(bench):
    if CHROMIUM:
        with chromium() as browser:
            tours = {"Phone": partial(_tour, browser)}
            print_side_by_side("Every feature on a phone", tours, bench.clubs)


def _tour(browser, club):
    saves = club.fresh_saves()
    for name, player, steps in (
        ("war", club.attacker, _campaign),
        ("shrines", "Ann", _overrun),
        ("night", "Bo", _together),
        ("cup", "Ann", _event),
    ):
        with serving(name, "--port", 0, "--saves", saves.folder) as (_, links):
            phone = Phone(browser).sit(links[player])
            yield from steps(phone, Game(saves, name), club)
            phone.context.close()


def _timed(phone, what, shows, typed=None):
    taken = phone.warm(what).evaluate(_TIMED, typed)
    phone.see(shows)
    return taken


def _campaign(phone, table, club):
    timed, menu, close = partial(_timed, phone), "css=[data-sheet=menu]", "css=[aria-label=Close]"
    table.give("undo")
    phone.see("Your turn")
    phone.tap(menu)
    yield "The computer's idea", timed("What would the computer do?", "would")
    phone.tap(close, menu)
    yield "What to lay out", timed("What to lay out", "Owner")
    phone.tap(close)
    yield "The standings, records and charts", timed("css=#tabs [data-tab=standings]", "Records")
    yield "The log", timed("css=#tabs [data-tab=log]", "Show more")
    yield "The game as it stood", timed("css=#log .rows button", "Earlier")
    phone.tap(close)
    yield "Searching the log", timed("css=#log [name=words]", "claiming", typed="claim")
    phone.tab("Notes")
    phone.find("css=#note").fill("Hello")
    yield "A note", timed("Add", "Hello")
    phone.tab("Map")
    phone.hex("C2", "C3")
    yield "An attack", timed("Attack", "× C3")
    yield "Undo", timed("Undo", "can move")
    table.catch_up()
    table.give("redo")
    table.give("next")
    phone.see("Affordable")
    yield "Buying from a collection", timed("css=#fight .rows button:not(.dear)", "1/")
    yield "Proposing a fill", timed("Fill", "for")
    yield "Taking it", timed("css=.proposal", "0 of 400")
    phone.tap("Roll")
    yield "Offering a roll", timed("Offer a roll", "offers")
    table.catch_up()
    for order in (f"buy {club.defender} 7", "next", "next", "next"):
        table.give(order)
    phone.see("Engage", where=".phases [aria-current]")
    phone.tap("css=.force button")
    yield "Marking a unit", timed("Destroyed", "lost")
    phone.tap(menu)
    yield "Opening the collection", timed("My collection", "figures")
    phone.tap("Paste")
    pasted = club.list.read_text()
    yield "Previewing a paste of as many again", timed("css=#list", "would have", typed=pasted)
    yield "Importing it", timed("Import", "My collection")


def _overrun(phone, table, _):
    timed = partial(_timed, phone)
    phone.digits(200)
    yield "Overrun: a bid", timed("css=.keypad .go", "bid by")
    table.catch_up()
    for order in ("pass", "field atlas", "next", "next"):
        table.give(order)
    phone.tap("1113")
    yield "Overrun: a shrine", timed("Removed this turn", "went on turn 1")


def _together(phone, table, _):
    timed = partial(_timed, phone)
    phone.hex("B3", "B2")
    yield "Together: planning a move", timed("css=#sheet .go", "B2")
    table.catch_up()
    table.give("march")
    phone.tap("css=[data-sheet=menu]")
    yield "Together: every table", timed("Every table", "Ann")


def _event(phone, table, _):
    table.give("pair")
    table.give("next")
    phone.see("against")
    yield "An event: the standings", _timed(phone, "css=#tabs [data-tab=standings]", "Strength")
