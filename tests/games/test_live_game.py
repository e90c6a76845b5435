import asyncio
import itertools
import os

import pytest

from hexfront_engine import limits
from hexfront_engine.errors import Busy, Damaged, Refused, Stale
from hexfront_engine.games import versions
from hexfront_engine.games.game import Game
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.games.staleness import ClientVersion
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.saves_folder import Saves
from tests.helpers import PURCHASE


def listen(live):
    views = asyncio.Queue()
    live.add_listener(views.put_nowait)
    return views


async def test_with_the_lock_free_an_order_is_saved_and_told_at_once(new, saves):
    live = LiveGame(new())
    views = listen(live)
    assert live.give("move C1 C2", live.view.seen).done()
    view = views.get_nowait()
    assert (view.own_order, view.state.position.tokens) == ("move C1 C2", {"C2": 5})
    assert Game(saves, "war").history.orders() == ["move C1 C2"]


async def test_orders_wait_for_the_lock_and_keep_their_order(new):
    live = LiveGame(new())
    with Saves().locked("war"):
        given = [live.give(f"note {number}", live.view.seen) for number in range(3)]
        await asyncio.sleep(0.03)
        assert (live.view.save_status, live.view.history.orders()) == ("waiting", [])
    await asyncio.gather(*given)
    assert live.view.history.orders() == ["note 0", "note 1", "note 2"]
    assert live.view.save_status == "saved"


async def test_a_lock_that_is_never_released_is_given_up_on(new, monkeypatch):
    monkeypatch.setattr(limits, "LOCK_SECONDS", 0.03)
    live = LiveGame(new())
    with Saves().locked("war"), pytest.raises(Busy, match="holds the lock"):
        await live.give("next", live.view.seen)


async def test_orders_wait_for_as_long_as_the_queue_moves(new, saves, monkeypatch):
    live, attempts = LiveGame(new()), itertools.count(1)
    give = live.game.give

    def after_another_write(*arguments):
        os.utime(saves.path("war"), (0, next(attempts)))
        return give(*arguments)

    monkeypatch.setattr(limits, "LOCK_SECONDS", 0.05)
    monkeypatch.setattr(live.game, "give", after_another_write)
    with Saves().locked("war"):
        given = live.give("note patient", live.view.seen)
        await asyncio.sleep(0.3)
        assert live.view.quit_warning == "1 order has not been saved."
    await given
    assert (live.view.history.orders(), live.view.quit_warning) == (["note patient"], None)


async def test_orders_behind_a_stalled_writer_stay_in_view_to_give_again(new, monkeypatch):
    monkeypatch.setattr(limits, "LOCK_SECONDS", 0.03)
    live = LiveGame(new())
    views = listen(live)
    with Saves().locked("war"):
        given = [live.give(order, live.view.seen) for order in ("move C1 C2", "note a", "note b")]
        await asyncio.wait(given)
        await asyncio.sleep(0)
    assert live.view.unsaved == ("move C1 C2", "note a", "note b")
    assert "saved" not in [views.get_nowait().save_status for _ in range(views.qsize())]
    await live.give("note a", live.view.seen)
    assert (live.view.save_status, live.view.unsaved) == ("failed", ("move C1 C2", "note b"))
    await asyncio.gather(*live.give_again())
    assert live.view.history.orders() == ["note a", "move C1 C2", "note b"]
    assert (live.view.save_status, live.view.unsaved) == ("saved", ())


async def test_an_order_to_a_damaged_save_is_held_but_a_refused_one_is_not(new, saves):
    live = LiveGame(new())
    with pytest.raises(Refused, match="nothing to undo"):
        await live.give("undo", live.view.seen)
    saves.path("war").write_text("")
    with pytest.raises(Damaged):
        await live.give("next", live.view.seen)
    assert live.view.unsaved == ("next",)
    live.discard_unsaved()
    assert live.view.quit_warning is None


async def test_a_notice_lasts_until_the_viewers_next_order(new):
    live = LiveGame(new("move C1 C2; next"))
    await live.go_back(live.view.history, 0)
    assert "What was undone is kept as version" in live.view.displaced.told_to(live.view.viewer)
    await live.give("redo", live.view.seen)
    assert live.view.displaced is None


async def test_it_follows_what_another_terminal_writes(new):
    other = new()
    live = LiveGame(Game(Saves(), "war"))
    views, following = listen(live), asyncio.create_task(live.follow())
    other.give("next")
    view = await asyncio.wait_for(views.get(), 20)
    following.cancel()
    assert (view.state.position.active, view.own_order) == (1, None)


async def test_several_viewers_play_through_one_live_game(new):
    live, ann, bo = LiveGame(new(PURCHASE)), Viewer(0), Viewer(1)
    await live.give("buy Ann 57", live.view_for(ann).seen, ann)
    assert [live.view_for(each).state.side(0).spent for each in (ann, bo)] == [57, 0]
    with pytest.raises(Refused, match="cannot drop for Ann"):
        await live.give("drop Ann 1", live.view_for(bo).seen, bo)


async def test_what_was_seen_goes_over_a_wire_and_back(new):
    live = LiveGame(new(PURCHASE + "buy Ann 5"))
    sent = live.view.seen.model_dump_json()
    assert len(sent) < 250
    await live.give("next", ClientVersion.model_validate_json(sent))
    with pytest.raises(Stale, match="Bo fielded nothing"):
        await live.give("next", ClientVersion.model_validate_json(sent))


async def test_a_reveal_lasts_for_one_purchase(new):
    live = LiveGame(new(PURCHASE + "as Ann buy Ann 57"))
    live.reveal()
    assert live.view.state.side(0).spent == 57
    for order in ("next", "undo"):
        await live.give(order, live.view.seen)
    assert live.view.state.side(0).hidden


async def test_a_refusal_just_after_a_recovery_does_not_leave_the_save_called_damaged(new, saves):
    live = LiveGame(new())
    saves.path("war").write_text("")
    live.catch_up()
    assert "damaged" in live.view.trouble
    versions.recover(saves, "war")
    with pytest.raises(Refused, match="nothing to redo"):
        await live.give("redo", None)
    assert (live.view.trouble, live.view.save_status) == (None, "saved")
