"""The page by touch, in Chromium at a phone's size, over plain HTTP."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from hexfront_engine.games.game import Game
from tests.helpers import ATTACK, PURCHASE, box_of, give, stock
from tests.web.served import LONG_NAMES, orders_of
from tools.phones import free_port
from tools.terminal import HEXFRONT, Terminal

SMALL_TARGETS = """() => [...document.querySelectorAll(
    "button, summary, select, [data-hex], input:not([type=checkbox])")]
  .map((each) => [each.outerHTML.slice(0, 90), each.getBoundingClientRect()])
  .filter(([, box]) => box.width && Math.min(box.width, box.height) < 43.9)
  .map(([html]) => html)"""
TOO_WIDE = """() => [...document.querySelectorAll("html, section, dialog, #dock")]
  .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.id)"""
SLEEP = """(hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
BLOCK_STORAGE = """Object.defineProperty(window, "sessionStorage", {
  get() { throw new DOMException("Access is denied.", "SecurityError"); },
});"""


@contextmanager
def taps(phone, most):
    before = phone.taps
    yield
    assert phone.taps - before <= most


def assert_fits(phone):
    assert phone.page.evaluate(SMALL_TARGETS) == []
    assert phone.page.evaluate(TOO_WIDE) == []


def both_ready(sides, *guides):
    for guide in guides:
        for side in sides:
            side.see(guide, "#dock")
            side.tap("Ready")


@pytest.mark.long
def test_three_phones_play_a_campaign_to_its_end_while_the_terminal_follows(
    new, serve, saves, phone
):
    game = new("set B1 Cy 2; set B2 Bo 3; set A2 Bo 1; set A1 Ann 18", players=3)
    stock(saves, "Ann", box_of(30))
    served = serve(game, named=True)
    ann, bo, cy = (phone(served.link(seat)) for seat in range(3))
    assert not ann.page.evaluate("isSecureContext")
    assert (ann.page.title(), bo.page.title()) == ("● Your turn · war", "war · round 1, Ann's turn")
    with Terminal([HEXFRONT, "play", "war"]) as terminal:
        ann.hex("A1", "A2")
        ann.tap("css=[data-step='-1']")
        ann.see("Attack: 170 points against Bo's 10, 1 command point. Income: Ann +3", "#sheet")
        ann.page.get_by_label("Tokens", exact=True).fill("8")
        ann.tap("Attack")
        ann.hex("A1", "B1")
        ann.page.get_by_label("Tokens", exact=True).fill("2")
        ann.tap("Attack")
        with taps(ann, 3):
            ann.hex("A1", "B2")
            ann.tap("Attack")
        ann.tap("Fight", "End it", "Open B2")

        # A secret purchase, and a fight.
        ann.page.get_by_label("Search the collection").fill("foot 3")
        ann.see("Foot 3", "#fight .rows > :first-child")
        with taps(ann, 1):
            ann.tap("Foot 3")
        with taps(ann, 2):
            ann.tap("Fill", "Fewest")
        ann.see("0 of 80 points left")
        with taps(bo, 2 + 1):
            bo.digits(27)
            bo.tap("Buy")
        with taps(ann, 1):
            ann.tap("Ready")
        terminal.wait_for("Ann is ready")
        cy.see("Ann is ready")
        bo.see("Ann is ready")
        assert "Foot" not in bo.page.content() + cy.page.content() + terminal.text
        bo.tap("Ready", "Deploy", "Engage")
        with taps(ann, 2):
            ann.tap("27-point unit", "Destroyed")
        bo.see("27 lost → 3 tokens")
        with taps(ann, 1):
            ann.tap("Undo")
        ann.see("Took back", "#toast")
        bo.tap("27-point unit", "Neutered")
        both_ready((ann, bo), "no active unit", "Ann wins B2")

        # A roll.
        ann.tap("Open A2")
        with taps(ann, 2):
            ann.tap("css=[data-sheet=roll]", "Offer a roll")
        with taps(bo, 1):
            bo.tap("Accept")
        both_ready((ann, bo), "wins A2")

        # An Overrun.
        cy.tap("css=#by-sides", "css=[data-sheet=overrun]", "Cy opens")
        ann.tap("Accept")
        with taps(cy, 2 + 1):
            cy.digits(95)
            cy.tap("Bid")
        ann.tap("Drop out")
        cy.tap("Locust", "Go on", "css=[data-sure]")
        ann.tap("Start turn 1")
        for shrine in ("1113", "1206", "1517"):
            with taps(ann, 2):
                ann.tap(shrine, "Removed this turn")
        both_ready((ann, cy), "certain to win", "Ann wins B1")

        for loser in (bo, cy):
            loser.see(f"{'Bo' if loser is bo else 'Cy'}’s turn", "#head")
            loser.tap("css=[data-sheet=menu]", "Resign", "css=[data-order^=resign]")
        terminal.wait_for("Ann has won")
    for each in (ann, bo, cy):
        each.see("Ann has won", "#standings:visible")
    settled = [fight.battle.settled_by for fight in Game(saves, "war").history.battles]
    assert settled == ["fight", "roll", "overrun"]


@pytest.mark.long
def test_a_phone_comes_back_to_the_right_position_with_each_order_counted_once(new, serve, phone):
    game = new(PURCHASE)
    stock(game.saves, "Ann", "name,points,copies\nScout,5,9")
    served = serve(game, named=True)
    ann = phone()

    def lose_reply(route):
        """The laptop gets the request, and the phone no answer."""
        served.ask(route.request.url, route.request.post_data.encode())
        route.abort()

    ann.page.goto(served.link(0))
    ann.page.route("**/j/*", lose_reply, times=1)
    ann.tap("Sit as Ann")
    ann.see("Press it again")
    ann.page.locator("#sit").click()

    # It taps twice.
    scout = ann.find("css=.rows button:not([data-cold])")
    scout.dblclick(position={"x": 99, "y": 9})
    ann.see("55 of 60")

    # It loses the reply, and the server is restarted before the next try.
    def lose_reply_and_server(route):
        served.ask(route.request.url, route.request.post_data.encode())
        served.stop()
        route.abort()

    ann.page.route("**/tap", lose_reply_and_server, times=1)
    scout.click(position={"x": 9, "y": 9})
    ann.see("No connection to the laptop", "#offline")
    game.give("note While you were out")
    served.start()
    ann.see("50 of 60")
    ann.page.locator("body:not(.sending, .offline)").wait_for()

    # It loses the network before the order leaves, and is reloaded meanwhile.
    ann.page.route("**/tap", lambda route: route.abort())
    scout.click(position={"x": 250, "y": 9})
    ann.see("Waiting to be sent")
    ann.page.reload()
    ann.see("50 of 60")
    ann.page.unroute("**/tap")
    ann.see("45 of 60")

    # It sleeps.
    ann.page.evaluate(SLEEP, True)
    while served.room.connected(0):
        ann.page.wait_for_timeout(20)
    game.give("concede Bo")
    ann.page.evaluate(SLEEP, False)
    ann.see("Ann wins C3")
    assert orders_of(game).count("buy Ann 5 Scout") == 3

    served.keys.withdraw(0)
    ann.see("The table has withdrawn this screen.")


def test_a_phone_waits_while_another_game_has_its_port(new, serve, phone):
    port = free_port()
    served = serve(new(), port=port)
    ann = phone().sit(served.link(0))
    served.stop()
    other = serve(new(name="another"), port=port)
    ann.see("serving another game")
    assert "Ann" not in ann.page.content()
    other.stop()
    served.start()
    ann.see("Ann has 5 tokens")


@pytest.mark.long
def test_others_orders_leave_alone_what_is_typed_and_aimed(new, serve, phone):
    game = new()
    ann = phone(serve(game, named=True).link(0))
    ann.hex("C1", "C2")
    ann.tap("css=[data-step='-1']")
    where = ann.find("css=.to").bounding_box()
    give(game, "note <img src=x onerror=alert(1)>; set C2 Bo 2; computer Bo easy")
    ann.see("Attack: 40 points against Bo's 20", "#sheet")
    ann.see("<img src=x onerror=alert(1)>", "#players")
    assert ann.find("css=.to").bounding_box() == where
    ann.tap("css=#sheet .go")
    assert orders_of(game)[-1] == "move C1 C2 4"
    ann.see("moved 4")
    ann.find("css=[data-order=undo]:not([data-cold])").dispatch_event(
        "click"
    )  # As a screen reader does, with no touch.
    ann.see("Took back", "#toast")
    ann.tap("css=[data-sheet=menu]", "Redo")

    ann.tab("Notes")
    ann.page.get_by_label("Note", exact=True).press_sequentially("A tr")
    give(game, "computer Bo off; next")
    ann.see("buy their forces")
    ann.page.keyboard.type("uce\n")
    ann.see("A truce", "#notes")

    ann.tab("Battle")
    ann.digits(1)
    ann.page.get_by_label("Name", exact=True).press_sequentially("Sco")
    give(game, "as Bo buy Bo 5; as Bo roll")
    ann.see("Bo offers: roll for it")
    ann.page.keyboard.type("ut\n")
    ann.see("39 of 40")
    assert orders_of(game)[-1] == "buy Ann 1 Scout"


@pytest.mark.long
def test_everything_fits_and_can_be_hit_at_320_pixels_and_on_its_side(new, serve, saves, phone):
    game = new(ATTACK)
    stock(saves, "Ann", f"name,points,faction\n{'Long' * 30},9,{'Wide' * 15}")
    ann = phone(serve(game, named=True).link(0), size=(320, 568))
    expect(ann.page.get_by_role("button", name="C3: 5 dots. Ann attacks with 6")).to_be_visible()

    def assert_fits_both_ways():
        for width, height in ((568, 320), (320, 568)):
            ann.page.set_viewport_size({"width": width, "height": height})
            ann.page.evaluate("new Promise(requestAnimationFrame)")
            assert_fits(ann)

    ann.hex("C1", "B1")
    ann.see("Claims B1")
    assert_fits_both_ways()
    ann.tap("css=[data-close]", "Fight", "LongLong")
    assert_fits_both_ways()
    ann.tap("css=[data-sheet=menu]", "My collection", "Add")
    ann.find("css=[name=name]").fill("Tank")
    ann.find("css=[name=points]").fill("41")
    assert_fits_both_ways()
    ann.tap("Save", "Paste")
    ann.find("css=textarea").fill("X12 Scout Car 23 pts. (Militia)")
    ann.see("Nothing is imported yet", "#sheet")
    ann.tap("Import")
    ann.see("3 figures worth 73 points", "#sheet")
    ann.tap("css=[data-close]")
    ann.page.set_viewport_size({"width": 320, "height": 300})  # The keyboard is up.
    ann.find("css=#find").fill("scout")
    ann.see("Scout Car", "#fight .rows > :first-child")
    expect(ann.find("css=.rows button")).to_be_in_viewport(ratio=0.99)
    ann.tap("Scout Car")
    ann.see("28 of 60 points left")
    ann.page.set_viewport_size({"width": 320, "height": 568})
    give(game, "buy Bo 5; next; next; next")
    ann.see("Mark each loss")
    ann.tap("Enter a result", "css=[data-sheet$='winner=0']")
    ann.page.get_by_label("Points lost by Ann").fill("23")
    ann.see("Ann holds C3, and loses 3 of 6 tokens.", "#sheet")
    ann.tap("Offer this result")
    for tab in ("Battle", "Standings", "Log", "Notes"):
        ann.tab(tab)
        assert_fits_both_ways()


def test_a_large_board_pans_and_zooms(new, serve, phone):
    ann = phone(serve(new(players=8), named=True).link(0), size=(320, 568))
    assert_fits(ann)
    overflow = "() => map.scrollWidth - map.clientWidth"
    assert ann.page.evaluate(overflow) > 100
    expect(ann.find("css=[data-reach]")).to_be_in_viewport()
    ann.tap("css=[data-zoom]")
    assert ann.page.evaluate(overflow) <= 1
    fingers = ann.context.new_cdp_session(ann.page)
    for kind, spread in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0)):
        points = [{"x": 160 + side * spread, "y": 200} for side in (-1, 1) if spread]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert ann.page.evaluate(overflow) > 300


def test_a_phone_that_blocks_cookies_can_sit_and_play(new, serve, phone):
    game, ann = new(), phone()
    ann.context.add_init_script(BLOCK_STORAGE)
    ann.sit(serve(game, named=True).link(0))
    ann.hex("C1", "C2")
    ann.tap("css=#sheet .go")
    assert orders_of(game) == ["move C1 C2 5"]


def test_an_order_waits_while_a_proxy_says_that_the_server_is_down(new, serve, phone):
    game = new()
    ann = phone(serve(game, named=True).link(0))
    statuses = [502, 503, 504]
    ann.page.route("**/tap", lambda route: route.fulfill(status=statuses.pop()), times=3)
    ann.hex("C1", "C2")
    ann.tap("css=#sheet .go")
    assert (statuses, orders_of(game)) == ([], ["move C1 C2 5"])


def test_the_longest_names_fit_at_320_pixels(new, serve, phone):
    game = new(players=LONG_NAMES[:2])
    give(game, "set C2 WWW 6; set C3 Bart 4; move C2 C3; next")
    first = phone(serve(game, named=True).link(0), size=(320, 568))
    first.tap("css=[data-sheet=roll]", "made by hand")
    expect(first.page.locator("#sheet input").first).to_be_visible()
    assert_fits(first)
    first.tap("css=[data-close]", "css=[data-sheet=menu]", "What to lay out")
    first.see("Owner", "#sheet")
    assert_fits(first)
    first.tap("css=[data-close]")
    first.tab("Standings")
    first.see("Points destroyed")
    assert_fits(first)


def test_two_lines_typed_quickly_are_not_taken_for_a_double_tap(new, serve, phone):
    game = new()
    ann = phone(serve(game, named=True).link(0))
    ann.tab("Notes")
    box = ann.page.get_by_label("Note", exact=True)
    for text in "abc":
        box.press_sequentially(f"{text}\n")
        expect(box).to_have_value("")
    assert orders_of(game) == ["note a", "note b", "note c"]


def test_a_tap_elsewhere_between_two_makes_them_no_double_tap(new, serve, phone):
    game = new()
    ann = phone(serve(game, named=True).link(0))
    ann.page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', {get: () => 1000})")
    for start, end in (("C1", "C2"), ("C1", "B1")):
        ann.hex(start, end)
        ann.page.get_by_label("Tokens", exact=True).evaluate("(box) => (box.value = 1)")
        ann.tap("css=#sheet .go")
        expect(ann.page.locator("#sheet")).to_be_hidden()
    assert orders_of(game) == ["move C1 C2 1", "move C1 B1 1"]
