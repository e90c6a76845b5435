"""A seat's undo, past what others have added."""

import pytest

from hexfront_engine.games import versions
from hexfront_engine.games.game import Game
from hexfront_engine.games.staleness import client_version
from tests.helpers import give, refusal, shown

ANN, BO = range(2)


@pytest.mark.parametrize("own", ["move C1 C2 2", "next", "note mine"])
def test_undo_passes_over_others_notes_and_computer_which_stay(new, seat, saves, own):
    table, ann = new("next"), seat(ANN)
    table.give("next")
    table.give("computer Bo guard")
    before = shown(table)
    give(table, f"computer Bo off; as Ann {own}")
    ann.catch_up()
    seen = client_version(ann.history, on_screen=True)
    give(table, "as Bo note hello; as Bo computer Bo guard; note from the table")
    after = shown(table)

    ann.give("undo", seen)
    assert shown(ann) == before
    assert ann.history.orders()[-3:] == ["note hello", "computer Bo guard", "note from the table"]
    notes = [ann.history.note_text(point.entry) for point in ann.history.notes()]
    assert notes == ["from the table", "hello"]
    ann.give("redo")
    assert shown(ann) == after
    give(table, "undo;" * 5)
    assert shown(table) == before


def test_undo_does_not_pass_over_the_tables_word_on_that_seat_or_anothers_play(new, seat):
    table = new("as Ann move C1 C2 2; computer Ann off")
    assert "that one is the table's" in refusal(seat(ANN), "undo")
    give(table, "as Ann next; as Bo move C5 C4; as Bo note hello")
    assert "that one is Bo's" in refusal(seat(ANN), "undo")


def test_undone_play_that_followed_a_note_comes_back_whole_after_the_note_has_moved(new, saves):
    new("as Ann move C1 C2 2; as Bo note hi; move C1 B1 1; undo; move C1 D1 1; undo; as Ann undo")
    oldest = [row for row in versions.listing(saves, "war") if row.why == "undone"][-1]
    versions.recover(saves, "war", oldest.number)
    assert Game(saves, "war").history.orders() == ["move C1 C2 2", "note hi", "move C1 B1 1"]
