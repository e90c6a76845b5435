from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings

from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.games import game as game_module
from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules import orders
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.saves_folder import Saves
from tests.helpers import (
    BOUGHT,
    DEPTH,
    ENGAGE,
    PLAY,
    PURCHASE,
    RESOLVE,
    dice,
    fresh_game,
    give,
    make_setup,
    refusal,
    shown,
    why_not,
)
from tools.player import any_order, wild_order

ANN, BO, CY = range(3)


@pytest.mark.parametrize(
    ("before", "who", "order", "reason"),
    [
        ("", BO, "move A1 B1", "It is Ann's turn to act"),
        ("", BO, "next", "It is Ann's turn to act"),
        ("", ANN, "resign Bo", "cannot resign for Bo"),
        ("", ANN, "set A2 Ann 9", "Only the table"),
        ("", ANN, "turn Ann", "Only the table"),
        ("", ANN, "as Bo note hi", "Only the table"),
        ("set C3 Ann 1", ANN, "undo", "that one is the table's"),
        (PURCHASE, ANN, "buy Bo 5", "cannot buy for Bo"),
        (PURCHASE, ANN, "concede Bo", "cannot concede for Bo"),
        (PURCHASE, CY, "next", "Cy is not in this battle"),
        (PURCHASE, CY, "result Ann", "Cy is not in this battle"),
        (PURCHASE, ANN, "undo", "cannot undo during purchase"),
        (PURCHASE + "as Ann concede Ann", ANN, "undo", "revealed the forces"),
        (PURCHASE + "as Ann result Ann", ANN, "accept", "Only Bo can accept"),
        (PURCHASE + "as Ann result Ann", CY, "accept", "Only Bo can accept"),
        (ENGAGE, CY, "destroy Bo 1", "Cy is not in this battle"),
        (PURCHASE + "overrun Ann", BO, "bid 50", "It is Ann's turn to act"),
        (PURCHASE + "overrun Ann; bid 50; pass", BO, "field 20", "It is Ann's turn to act"),
        (
            PURCHASE + "overrun Ann; bid 50; pass; field 20; next",
            ANN,
            "next",
            "It is Bo's turn to act",
        ),
    ],
)
def test_what_a_seat_may_not_do(new, seat, before, who, order, reason):
    new(before, players=3)
    assert reason in refusal(seat(who), order)


def test_a_watcher_gives_no_orders(new, saves):
    new()
    assert (
        refusal(Game(saves, "war", Viewer(watching=True)), "note hi")
        == "A watcher gives no orders."
    )


def test_a_seat_undoes_and_redoes_its_own_latest_order(new, seat):
    new()
    ann, bo = seat(ANN), seat(BO)
    give(ann, "move C1 C2; undo")
    assert "Ann's" in refusal(bo, "redo")
    ann.give("redo")
    assert "Ann's" in refusal(bo, "undo")


@pytest.mark.parametrize(
    ("before", "overrun"),
    [
        (BOUGHT, False),
        (ENGAGE + "destroy Bo 1; destroy Bo 2", False),
        (RESOLVE, False),
        (PLAY, True),
    ],
)
def test_the_game_goes_on_when_both_are_ready(new, seat, before, overrun):
    table = new(before, overrun=overrun)
    give(seat(ANN), "next; next")
    table.catch_up()
    assert table.state.ready == [ANN]
    seat(BO).give("next")
    assert shown(seat(ANN)) == shown(new(f"{before}; next", name="by the table", overrun=overrun))


def test_in_purchase_a_change_withdraws_only_its_own_sides_word(new, seat):
    new(BOUGHT)
    ann, bo = seat(ANN), seat(BO)
    give(ann, "next; result Ann 10")
    give(bo, "buy Bo 1; note hmm")
    assert (shown(bo)["ready"], shown(bo)["offer"]) == (
        ["Ann"],
        {"by": "Ann", "order": "result Ann 10"},
    )
    ann.give("drop Ann 1")
    assert (shown(ann)["ready"], shown(ann)["offer"]) == ([], None)


def test_elsewhere_a_change_withdraws_both(new, seat):
    new(ENGAGE + "destroy Bo 1; destroy Bo 2")
    give(seat(ANN), "next; result Ann")
    bo = seat(BO)
    bo.give("restore Bo 1")
    assert (shown(bo)["ready"], shown(bo)["offer"]) == ([], None)


@pytest.mark.parametrize(
    ("before", "overrun", "offer"),
    [
        (PURCHASE, False, "result Ann 23 30"),
        (PURCHASE, False, "overrun Bo"),
        (PLAY + "next; next", True, "shrine 1113 1"),
    ],
)
def test_an_offer_takes_effect_when_accepted(new, seat, before, overrun, offer):
    stage = new(before, overrun=overrun).state.stage
    ann, bo = seat(ANN), seat(BO)
    ann.give(offer)
    assert ann.state.stage == stage
    bo.give("accept")
    assert shown(bo) == shown(new(f"{before}; {offer}", name="by the table", overrun=overrun))


def test_the_table_sees_a_seats_purchases_only_when_it_asks(new, seat, saves):
    table = new(PURCHASE + "buy Bo 7 Foot")
    seat(ANN).give("buy Ann 57 Secret weapon")
    table.catch_up()
    assert table.preview("buy Ann 3") == table.preview("buy Ann 4") == table.preview("set C3 Ann 1")
    said = [refusal(table, order) for order in ("buy Ann 5", "drop Ann 2", "set C3 Ann 1")]
    said += (
        table.give("infiltrate Ann 1").says
        + table.give("undo").says
        + table.give("undo").says
        + table.give("redo").says
    )
    assert not any(
        secret in text
        for text in said + table.history.orders()
        for secret in ("57", "Secret", " 3 ", "1 unit")
    )
    battle = shown(table)["battle"]
    assert (battle["attacker"]["spent"], battle["defender"]["spent"]) == (None, 7)
    assert shown(Game(saves, "war", Viewer(reveal=True)))["battle"]["attacker"]["spent"] == 57


def test_an_undo_or_next_aimed_at_an_old_position_is_refused_with_the_news(new, saves):
    here, there = new("move C1 C2 1"), Game(saves, "war")
    seen = here.seen
    there.give("move C1 B1 1")
    for order in ("undo", "next"):
        assert "Ann moved 1 from C1 to B1" in refusal(here, order, seen)
    here.give("move C1 D1 1", seen)
    seen = here.seen
    there.give("undo")
    assert "taken back: Ann moved 1 from C1 to D1" in refusal(here, "undo", seen)


def test_a_swapped_offer_is_not_accepted_unseen(new, seat):
    new(PURCHASE + "as Ann result Bo")
    bo = seat(BO)
    seat(ANN).give("result Ann")
    assert "Ann offered: Ann wins" in refusal(bo, "accept", bo.seen)


def test_the_other_sides_purchases_and_readiness_never_make_next_stale(new, seat):
    new(BOUGHT)
    bo = seat(BO)
    give(seat(ANN), "buy Ann 1; drop Ann 1; next")
    bo.give("next", bo.seen)
    assert shown(bo)["phase"] == "battlefield"


@settings(max_examples=10 * DEPTH)
@given(dice)
def test_hidden_purchases_leave_no_trace_in_any_output(
    tmp_path_factory, hexfront, monkeypatch, dice
):
    for module in (game_module, manage):
        monkeypatch.setattr(module, "now", lambda: 1_800_000_000_000)
    seed = dice.random()

    def seen_by_others():
        saves = Saves(tmp_path_factory.mktemp("saves"))
        give(fresh_game(saves, make_setup(3)), PURCHASE)
        ann, bo = Game(saves, "war", Viewer(ANN)), Game(saves, "war", Viewer(BO))
        bo_dice, outputs = Random(seed), []
        for _ in range(12):
            seen = bo.seen
            for _ in range(dice.randrange(3)):
                with suppress(Refused):
                    ann.give(
                        dice.choice(
                            [
                                f"buy Ann {dice.randint(1, 40)} X{dice.random()}",
                                "drop Ann 1",
                                "infiltrate Ann 1",
                            ]
                        )
                    )
            order = bo_dice.choice(
                [
                    wild_order(bo.state, bo_dice),
                    orders.Buy(BO, 5),
                    orders.Next(),
                    orders.Undo(),
                    orders.Redo(),
                ]
            )
            outputs.append(why_not(bo, order))
            try:
                outputs.append(order == orders.Concede(BO) or bo.give(order, seen))
            except HexfrontError as refused:
                outputs.append(str(refused))
            bo.catch_up()
            outputs += [
                bo.state.position,
                bo.seen.model_dump_json(),
                [bo.history.at(point.number).position for point in bo.history.points],
            ]
        for viewer in (["--as", "Bo"], ["--as", "Cy"], ["--watch"]):
            for command in (["show"], ["show", "--json"], ["log"], ["log", "--orders"]):
                outputs.append(hexfront(*command, "war", *viewer, "--saves", saves.folder).output)
        for kind in ("html", "md", "svg"):
            hexfront("report", "war", "-o", saves.folder / f"r.{kind}", "--saves", saves.folder)
            outputs.append((saves.folder / f"r.{kind}").read_text())
        return outputs

    assert seen_by_others() == seen_by_others()


@pytest.mark.parametrize(
    "before",
    [
        PURCHASE + "as Bo buy Bo 19",
        BOUGHT + "next",
        ENGAGE,
        PURCHASE + "overrun Ann; bid 50; pass; field 20; next; next",
    ],
)
@settings(max_examples=6 * DEPTH)
@given(dice)
def test_one_seat_alone_wins_nothing_runs_no_clock_and_sees_no_secret(saves, before, dice):
    table = fresh_game(saves, make_setup())
    give(table, before)
    ann, start = Game(saves, table.name, Viewer(ANN)), table.state
    for _ in range(120):
        order = dice.choice([orders.Undo(), orders.Redo(), *[any_order(ann.state, dice)] * 8])
        with suppress(Refused):
            ann.give(order)
        state = ann.state
        if state.phase == "resolve":
            assert (order, state.battle.winner) in [
                (orders.Concede(ANN), BO),
                (orders.Redo(), BO),
            ]
            break
        assert (state.battle.hex, state.position.owners) == ("C3", start.position.owners)
        assert start.phase != "purchase" or state.battle.defender.hidden
        assert not start.overrun or (state.overrun.turn, state.overrun.points) == (1, 0)


@pytest.mark.long
@settings(max_examples=8 * DEPTH)
@given(dice)
def test_a_game_played_from_seats_replays_at_the_table(saves, dice):
    setup = make_setup(3)
    name = fresh_game(saves, setup).name
    table, terminals = (
        Game(saves, name, Viewer(reveal=True)),
        [Game(saves, name, Viewer(n)) for n in range(3)],
    )
    for _ in range(400):
        with suppress(Refused):
            dice.choice(terminals).give(any_order(table.state, dice))
        table.catch_up()
    replay = fresh_game(saves, setup)
    for line in table.history.orders():
        replay.give(line)
    assert shown(replay) == shown(table)


OUT, HOME = orders.Move("C1", "C2"), orders.Move("C5", "C4")


@pytest.mark.parametrize(
    ("before", "who", "batch", "reason"),
    [
        ("", ANN, [OUT, orders.Next(), HOME, orders.Next()], "It is Bo's turn to act"),
        ("", None, [OUT, orders.Next(), HOME], "cannot go on into another phase or turn"),
        ("", ANN, [OUT, orders.SetHex("C3", ANN, 9)], "Only the table"),
        ("", ANN, [OUT, orders.Undo()], "'undo' cannot be given together"),
        ("", None, [orders.Note("x"), OUT], "'note' cannot be given together"),
        (PURCHASE, None, [orders.Buy(ANN, 5), orders.Buy(BO, 5)], "all add to that force"),
        (PURCHASE, ANN, [orders.Buy(ANN, 5), orders.Result(ANN)], "all add to that force"),
        (BOUGHT, ANN, [orders.Drop(ANN, 1), orders.Next()], "all be for that force"),
    ],
)
def test_each_order_of_a_batch_is_judged_where_it_falls(new, seat, before, who, batch, reason):
    new(before)
    assert reason in refusal(seat(who), batch)


def test_a_batch_is_no_way_round_the_other_sides_consent(new, seat):
    new(ENGAGE)
    ann = seat(ANN)
    ann.give([orders.Destroy(BO, 1), orders.Destroy(BO, 2), orders.Next()])
    ann.give([orders.Destroy(ANN, 1), orders.Result(ANN)])
    assert (shown(ann)["phase"], shown(ann)["offer"]["by"]) == ("engage", "Ann")
