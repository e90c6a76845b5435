"""Undo, and the versions of the collections."""

import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexfront_engine.errors import Missing, Refused
from hexfront_engine.games import versions
from hexfront_engine.storage import changes, list_edits
from hexfront_engine.storage.collections import Collections
from tests.helpers import box_of, stock

short_lists = st.lists(st.sampled_from("abc"), max_size=6)


def one_more(entries):
    first, *others = entries
    return [first.updated(copies=first.copies + 1), *others]


def test_each_change_is_one_step_of_undo_even_after_a_restart(saves):
    stock(saves, "Ann", box_of(20))
    stock(saves, "Bo", "Tank 50 pts")
    Collections(saves).share("Cy", "Ann")
    states = [Collections(saves).of("Ann")]
    for edit in (one_more, lambda entries: entries[5:8], one_more):
        Collections(saves).change("Ann", edit)
        states.append(Collections(saves).of("Ann"))
    for state in reversed(states[:-1]):
        said = Collections(saves).undo("Cy")
        assert Collections(saves).of("Ann") == state
    assert said == "Undone: changed Foot 0."
    assert Collections(saves).undo("Ann") == "Undone: the collection has 0 entries again."
    with pytest.raises(Refused, match="nothing to undo"):
        Collections(saves).undo("Ann")
    for state in states:
        Collections(saves).redo("Ann")
        assert Collections(saves).of("Ann") == state
    assert len(Collections(saves).of("Bo")) == 1


def test_a_change_ends_redo(saves):
    stock(saves, "Ann", "Foot 5 pts")
    Collections(saves).undo("Ann")
    stock(saves, "Ann", "Tank 50 pts")
    with pytest.raises(Refused, match="nothing to redo"):
        Collections(saves).redo("Ann")


def test_what_was_pasted_over_outlasts_a_burst_of_small_changes(saves):
    collections = Collections(saves)
    for figures in (1, 2, 20):
        stock(saves, "Ann", box_of(figures))
    before = collections.of("Ann")
    collections.change("Ann", lambda entries: entries[:1])
    for _ in range(30):
        collections.change("Ann", one_more)
    (kept,) = (row for row in versions.listing(saves, "collections") if row.why == "rewritten")
    assert "20 entries for Ann" in versions.recover(saves, "collections", kept.number)
    assert (collections.of("Ann"), collections.overwritten) == (before, None)


def test_an_older_copy_over_the_collections_loses_nothing(saves, hexfront):
    stock(saves, "Ann", "Foot 5 pts")
    older = saves.path("collections").read_bytes()
    stock(saves, "Ann", "Tank 50 pts")
    saves.path("collections").write_bytes(older)
    said = hexfront("list").stderr
    assert "collections.json was overwritten" in said
    stock(saves, "Bo", "Bike 9 pts")
    hexfront(*said.split()[-3:])
    assert len(Collections(saves).of("Ann")) == 2


@pytest.mark.parametrize("command", ["show Ann", "undo Ann", "share Bo Ann", "import Ann a.csv"])
def test_every_command_tells_of_overwritten_collections(saves, home, hexfront, command):
    (home / "a.csv").write_text(box_of(3))
    stock(saves, "Ann", box_of(1))
    older = saves.path("collections").read_bytes()
    stock(saves, "Ann", box_of(2))
    saves.path("collections").write_bytes(older)
    said = hexfront("collection", *command.split()).stderr
    assert "To bring it back: hexfront recover collections" in said


def test_open_collections_whose_whole_folder_is_removed_can_be_recovered(saves):
    stock(saves, "Ann", box_of(3))
    collections = Collections(saves)
    owned = collections.of("Ann")
    shutil.rmtree(saves.folder)
    with pytest.raises(Missing, match="has vanished"):
        collections.of("Ann")
    versions.recover(saves, "collections")
    assert collections.of("Ann") == owned


def test_an_edit_shares_the_other_entries_with_the_collection_before_it(saves):
    stock(saves, "Ann", box_of(20))
    before = Collections(saves).of("Ann")
    Collections(saves).change("Ann", one_more)
    assert Collections(saves).of("Ann")[-1] is before[-1]


@given(short_lists, short_lists)
def test_a_difference_between_lists_leads_from_one_to_the_other(before, after):
    assert list_edits.applied(list_edits.between(before, after), before) == after
    fields = {"units": list(before)}
    changes.apply(changes.between(fields, {"units": after}), fields)
    assert fields == {"units": after}
