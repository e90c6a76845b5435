from hypothesis import given
from hypothesis import strategies as st

from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.journal import Journal
from hexfront_engine.views.history.evenings import evenings, last_recap
from tests.clock import HOUR, WEEK
from tests.helpers import PLAY, PURCHASE, RESOLVE, fresh_game, give, make_setup


def spans(game):
    return [(evening.first, evening.last, evening.day) for evening in evenings(game.history)]


def test_an_evening_runs_past_midnight_and_ends_at_a_long_pause(new, clock):
    game = new("move C1 C2")
    clock.wait(5.9 * HOUR)
    give(game, "next")
    clock.wait(6 * HOUR)
    give(game, "next")
    assert spans(game) == [(0, 2, "Thursday 3 September 2026"), (3, 3, "Friday 4 September 2026")]


def test_only_play_makes_an_evening(new, clock):
    game = new()
    assert last_recap(game.history) is None
    assert spans(game) == [(0, 0, "Thursday 3 September 2026")]
    for orders in ("move C1 C2", "note Midweek; set C2 Ann 4", "note At Bo's; next"):
        clock.wait(WEEK)
        give(game, orders)
    assert spans(game) == [
        (0, 3, "Thursday 10 September 2026"),
        (4, 5, "Thursday 24 September 2026"),
    ]


def test_the_recap_tells_what_the_last_evening_alone_changed(new, clock):
    game = new("move C1 B1 1; next; next; set C3 Bo 4")
    clock.wait(WEEK)
    give(game, f"{RESOLVE} next; join Cy A3 4; next; next")
    recap = last_recap(game.history)
    assert recap.headline == "Thursday 10 September 2026: round 2, 1 battle."
    assert [game.state.say(change) for change in recap.changes] == [
        "Cy joined.",
        "Ann took C3 from Bo, and claimed C2.",
        "Cy claimed A3.",
        "Income: Ann 8 → 15, Bo 10 → 5.",
    ]


def test_a_hidden_purchase_makes_no_evening(new, clock):
    game = new(PURCHASE)
    watcher = Viewer(watching=True)
    before = last_recap(game.history_for(watcher))
    clock.wait(WEEK)
    give(game, "as Ann buy Ann 57 Secret")
    after = last_recap(game.history_for(watcher))
    assert (after.headline, after.changes) == (before.headline, before.changes)
    assert "Secret" not in repr(after)


def test_overrun_alone_has_a_recap(new, clock):
    recap = last_recap(new(f"{PLAY} next", overrun=True).history)
    assert recap.extent == "a Winning Bid of 175 tons, 3 points scored"


def test_the_recap_reads_few_of_a_long_evenings_orders(new, clock, monkeypatch):
    history = new("next;" * 150).history
    read, entry = [], Journal.entry
    monkeypatch.setattr(Journal, "entry", lambda self, n: read.append(n) or entry(self, n))
    assert last_recap(history).extent == "rounds 1 to 75, no battle"
    assert len(read) < 15


@given(st.lists(st.sampled_from([0, 0, 1, 4, 5, 7, 200]), min_size=1, max_size=10))
def test_evenings_part_exactly_at_the_pauses(saves, clock, pauses):
    game = fresh_game(saves, make_setup())
    for hours in pauses:
        clock.wait(hours * HOUR)
        game.give("next")
    starts = [number for number, hours in enumerate(pauses, 1) if hours > 6 and number > 1]
    assert [evening.first for evening in evenings(game.history)] == [0, *starts]
