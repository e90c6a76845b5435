"""No tap does what its player did not mean, and nothing that they typed is lost."""

import re

import pytest
from playwright.sync_api import expect

from hexfront_engine.storage.collections import Collections
from hexfront_web.keys import WATCH
from tests.helpers import ATTACK, BOUGHT, ENGAGE, PLAY, PURCHASE, box_of, give, stock
from tests.web.served import orders_of

SMALL = (320, 568)
STOP_THE_TIMERS = "window.setTimeout = () => 0"


@pytest.fixture
def ann_in(new, serve, phone):
    def sit(orders="", size=SMALL, **options):
        game = new(orders, **options)
        return game, phone(serve(game, named=True).link(0), size=size)

    return sit


def centre(phone, what):
    box = phone.find(what).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_tap_meant_for_ready_never_accepts_an_offer(ann_in):
    game, ann = ann_in(BOUGHT)
    ready = centre(ann, "Ready")
    game.give("as Bo roll")
    ann.see("Ann wins 86% of rolls, keeping about 5 of 6 tokens, and otherwise loses them all.")
    expect(ann.find("Accept")).not_to_have_attribute("data-cold", re.compile("."))
    ann.page.touchscreen.tap(*ready)
    ann.see("An offer is waiting", "#toast")
    ann.tap("Decline")
    assert orders_of(game)[-1] == "as Ann decline"


def test_a_control_that_has_just_changed_its_meaning_ignores_taps(ann_in):
    game, ann = ann_in(f"{BOUGHT} next")
    place, before = centre(ann, "Deploy"), len(orders_of(game))
    ann.page.evaluate(STOP_THE_TIMERS)
    game.give("next")
    ann.see("places units first")
    ann.page.touchscreen.tap(*place)
    assert not ann.page.locator(".sending").count()
    assert len(orders_of(game)) == before + 1


def test_two_taps_on_resign_do_not_resign_and_its_sheet_says_what_goes(ann_in):
    game, ann = ann_in()
    ann.tap("css=[data-sheet=menu]")
    ann.find("Resign").scroll_into_view_if_needed()
    place = centre(ann, "Resign")
    ann.tap("Resign")
    ann.see("Ann gives up 5 tokens and 1 hex", "#sheet")
    expect(ann.page.locator("#sheet [data-cold]")).to_have_count(0)
    ann.page.touchscreen.tap(*place)
    expect(ann.page.locator("#sheet")).to_be_hidden()
    assert orders_of(game) == []


def test_the_sheet_for_an_earlier_shrine_cannot_record_this_turn(ann_in):
    game, ann = ann_in(f"{PLAY} next; next", overrun=True)
    ann.tap("1206", "earlier turn")
    ann.see("On which turn")
    ann.tap("css=.go")
    assert orders_of(game)[-1] == "as Ann shrine 1206 2"


def test_an_open_sheet_follows_the_game_or_closes_and_says_why(ann_in):
    game, ann = ann_in("set C2 Ann 14")
    ann.hex("C2", "C3")
    ann.see("Claims C3", "#sheet")
    game.give("set C3 Bo 4")
    ann.see("Attack", "#sheet .go")
    game.give("move C2 C3")
    ann.see("C2", "#toast")
    give(game, "next; buy Ann 130; buy Ann 5; buy Bo 9; next; next; next")
    ann.tap("Concede")
    ann.see("costs Ann 1 token", "#sheet")
    game.give("destroy Ann 1")
    ann.see("costs Ann 13 tokens", "#sheet")
    game.give("result Bo")
    ann.see("The game has moved on", "#toast")
    expect(ann.page.locator("#sheet")).to_be_hidden()


def test_an_order_that_waits_for_the_connection_shows_and_can_be_cancelled(ann_in):
    game, ann = ann_in(ATTACK)
    ann.page.route("**/tap", lambda route: route.abort())
    ann.find("Fight").tap()
    ann.see("Waiting to be sent: Fight", "#unsent")
    ann.tap("Cancel")
    ann.page.unroute("**/tap")
    ann.hex("C1", "B1")
    ann.tap("Move")
    assert orders_of(game)[-2:] == ["move C2 C3", "move C1 B1 5"]


def test_costs_typed_while_the_last_is_on_its_way_are_bought_as_typed(ann_in):
    game, ann = ann_in(PURCHASE)
    held = []
    ann.page.route("**/tap", lambda route: held.append(route), times=1)
    for digit in "988":
        ann.find(f'css=[data-digit="{digit}"]').tap()
        ann.find("Buy").tap()
    expect(ann.find("css=.keypad .go")).to_be_in_viewport(ratio=0.99)
    held[0].continue_()
    ann.see("35 of 60")
    assert orders_of(game)[-3:] == ["buy Ann 9", "buy Ann 8", "buy Ann 8"]


def test_an_entry_outlasts_a_tap_beside_it_and_back_closes_only_the_sheet(ann_in, saves):
    _, ann = ann_in()
    ann.tap("css=[data-sheet=menu]", "My collection", "Add")
    ann.find("css=[name=name]").fill("Ida Voss")
    ann.find("css=[name=points]").fill("41")
    ann.find("css=[name=rank]").fill("Unique")
    ann.page.touchscreen.tap(160, 10)
    ann.page.evaluate("history.back()")
    ann.see("My collection", "#sheet")
    ann.tap("Add")
    expect(ann.find("css=[name=name]")).to_have_value("Ida Voss")
    ann.find("css=[name=unique][type=checkbox]").check()
    ann.tap("Save", "Ida Voss")
    ann.find("css=[name=unique][type=checkbox]").uncheck()
    ann.tap("Save")
    assert [entry.unique for entry in Collections(saves).of("Ann")] == [False]
    ann.see("My collection", "#sheet")
    ann.page.evaluate("history.back()")
    expect(ann.page.locator("#sheet")).to_be_hidden()
    ann.see("Ann has 5 tokens")


def test_buying_from_far_down_a_list_leaves_the_list_where_it_was(new, serve, saves, phone):
    game = new("set C2 Ann 90; set C3 Bo 4; move C2 C3; next")
    stock(saves, "Ann", box_of(80))
    ann = phone(serve(game, named=True).link(0))
    ann.find("css=#find").focus()
    for rows in (32, 64, 80):
        ann.page.evaluate("fight.scrollTop = 99999")
        expect(ann.page.locator("#fight .rows button")).to_have_count(rows)
    last = ann.page.locator("#fight .rows button").last
    last.evaluate("(row) => (window.tapped = row)")
    ann.tap("css=.rows button:last-child")
    expect(ann.page.locator(".strip button")).to_have_count(1)
    expect(last.locator("mark")).to_be_in_viewport()
    assert ann.page.evaluate("tapped.isConnected"), "The list was drawn afresh."


def test_the_shops_filters_outlast_a_purchase(new, serve, saves, phone):
    game = new("set C2 Ann 90; set C3 Bo 4; move C2 C3; next")
    stock(saves, "Ann", box_of(12))
    ann = phone(serve(game, named=True).link(0))
    ann.page.get_by_label("Type").select_option("vehicle")
    expect(ann.page.locator("#fight .rows button")).to_have_count(4)
    ann.tap("Tank 1")
    ann.see("1/1", "#fight .rows")
    expect(ann.page.get_by_label("Type")).to_have_value("vehicle")


def test_a_player_is_told_of_anothers_undo_and_why_a_tap_moved_nothing(ann_in):
    game, ann = ann_in("move C1 C2 1")
    ann.see("Tap a ringed stack, then a hex")
    game.give("undo")
    ann.see("Took back: Ann moved 1", "#toast")
    ann.page.locator("#toast").tap()
    expect(ann.page.locator("#toast")).to_be_hidden()
    ann.hex("C1", "C3")
    ann.see("only the dashed hexes are in reach", "#toast")
    give(game, "move C1 C2 1; next")
    ann.see("Bo’s turn")
    ann.hex("C1")
    ann.see("It is Bo's turn to act", "#toast")


def test_the_map_of_61_hexes_opens_on_a_players_own_stacks_and_nothing_lies_over_it(
    new, serve, phone
):
    game = new(players=8)
    hal = phone(serve(game, named=True).link(7), size=SMALL)
    expect(hal.find(f"css=[data-hex={game.state.board.capitals[7]}]")).to_be_in_viewport(ratio=0.9)
    bottom = hal.page.evaluate("map.getBoundingClientRect().bottom")
    assert min(centre(hal, f"css=[data-{tool}]")[1] for tool in ("zoom", "threats")) > bottom


def test_every_waiting_battle_is_in_view(ann_in):
    attacks = "".join(f"set {hex} Bo 2; move C2 {hex} 3;" for hex in ("C3", "B2", "D2"))
    _, ann = ann_in(f"set C2 Ann 9; {attacks} next")
    for hex in ("C3", "B2", "D2"):
        expect(ann.find(f"Open {hex}")).to_be_in_viewport(ratio=0.99)


def test_the_page_stays_above_a_keyboard_that_only_covers_it(ann_in):
    _, ann = ann_in(ENGAGE)
    ann.tap("Enter a result", "css=[data-sheet$='winner=0']")
    ann.page.evaluate("""Object.defineProperty(visualViewport, "height", {value: 300});
        visualViewport.dispatchEvent(new Event("resize"))""")
    assert ann.page.evaluate("sheet.getBoundingClientRect().bottom") == 300


def test_a_browser_that_closed_its_tab_finds_its_seat_again(new, serve, phone):
    served = serve(new(), named=True)
    link = served.link(0)
    ann = phone(link)
    for address in (link, served.server.site.url):
        ann.page.goto(address)
        ann.see("as Ann", "#head")


def test_a_television_shows_eight_players_and_two_forces_of_22_in_large_type(new, serve, phone):
    game = new(players=8)
    give(game, "set E4 Ann 30; set E5 Bo 30; move E4 E5; next")
    television = phone(serve(game, named=True).link(WATCH), size=(1920, 1080), touch=False)
    television.see("Buying in secret")
    give(
        game, "buy Ann 9 Storm Ridge Rifles; buy Bo 9 Lantern Scout Car;" * 22 + "next; next; next"
    )
    television.see("Mark each loss")
    for shown in ("#map svg", ".side >> nth=0", ".side >> nth=1", ".players li >> nth=7"):
        expect(television.page.locator(shown)).to_be_in_viewport(ratio=0.99)
    sizes = """[...document.querySelectorAll("section *")]
        .filter((each) => each.offsetParent && each.innerText)
        .map((each) => parseFloat(getComputedStyle(each).fontSize))"""
    assert min(television.page.evaluate(sizes)) >= 20
    assert not television.page.locator("[data-order], [data-add]").count()


def test_a_television_pages_through_a_longer_list(new, serve, phone):
    game = new(
        "set C2 Ann 60; set C3 Bo 4; move C2 C3; next; buy Bo 1;" + "buy Ann 1;" * 40 + "next"
    )
    television = phone(size=(1920, 1080), touch=False)
    television.page.clock.install()
    television.sit(serve(game, named=True).link(WATCH))
    last = television.page.locator(".side .force > div >> nth=39")
    expect(last).not_to_be_in_viewport()
    television.page.clock.fast_forward(8000)
    expect(last).to_be_in_viewport()


@pytest.mark.long
def test_two_phones_plan_march_and_fight_while_a_third_looks_on(new, serve, phone):
    game = new("set B2 Ann 9; set B3 Bo 8", players=3, together=True)
    served = serve(game, named=True)
    ann, bo, cy = (phone(served.link(seat)) for seat in range(3))
    ann.hex("B2", "B3")
    ann.see("If they stay: 90 points against Bo's 80", "#sheet")
    ann.tap("Plan")
    ann.hex("A1", "A2")
    ann.tap("Plan", "5 A1→A2", "Ready")
    bo.see("Waiting for Bo and Cy")
    assert "B2→" not in bo.page.content()
    bo.hex("B3", "B2")
    bo.tap("css=[data-step='-1']", "Plan", "Ready")
    cy.tap("Ready", "css=[data-sure]")
    bo.see("Bo's 7 from B3 to B2 turned back")
    ann.see("Shift your chips: 9 from B2 to B3, into battle.")
    ann.tap("Open B3")
    ann.digits(40)
    ann.tap("Buy")
    cy.tab("Tables")
    cy.tap("css=.tables button")
    cy.see("Buying in secret", "#sheet")
    give(game, "result Ann; next")
    cy.see("That fight is over", "#toast")
    for each in (ann, bo):
        each.tap("Be done")
    cy.tap("End the round")
    ann.see("Round 2")


@pytest.mark.long
def test_a_phone_in_an_event_is_told_its_table_and_plays_its_match(new, serve, phone):
    game = new(players=4, event=True)
    served = serve(game, named=True)
    ann, di = phone(served.link(0)), phone(served.link(3))
    give(game, "pair Bo Cy; pair Ann Di")
    ann.see("Table 2, against Di, once the round starts")
    game.give("next")
    ann.see("Table 2, against Di", "#head")
    ann.tap("Begin the match", "Ann opens")
    di.tap("Accept")
    ann.digits(200)
    ann.tap("Bid")
    di.tap("Enter a result", "css=[data-order='result Ann']")
    ann.see("That ends the match")
    ann.tap("Accept")
    di.tab("Standings")
    di.see("Ann leads, with 1 win")


def test_the_television_shows_the_standings_at_the_end(new, serve, phone):
    served = serve(new("move C1 C2; next; finish"))
    television = phone(served.link("watch"), size=(1920, 1080), touch=False)
    television.see("Ahead of Bo on dots", "#standings:visible")
