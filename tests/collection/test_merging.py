"""What an import does to what is there already."""

import pytest

from hexfront_engine.collection import importers
from hexfront_engine.collection.merging import Merge
from tests.collection.reading import brief, pasted, told


def merge(had, *lists):
    return Merge(importers.read_text(had), [pasted(text) for text in lists])


FOUR = "Name,Points,Qty\nScout Car,23,4"


@pytest.mark.parametrize(
    ("lists", "owned"),
    [
        (
            ["Name,Variant,Points,Qty\nScout Car,Elite,23,1"],
            "Scout Car 23p x4; Scout Car Elite 23p",
        ),
        (["Name,Rank,Points,Qty\nScout Car,Elite,23,1"], "Scout Car 23p x4; Scout Car 23p"),
        (["Name,Faction,Points,Qty\nScout Car,Reds,23,4"], "Scout Car 23p x4 @Reds"),
        (["Scout Car 23 pts (Reds)"], "Scout Car 23p x4 @Reds"),
        (["Scout Car 23 pts\n\nFoot 9 pts\nBike 14 pts"], "Scout Car 23p x4; Foot 9p; Bike 14p"),
        (["Name,Points,Qty\nSCOUT CAR,23,1"], "Scout Car 23p"),
        (
            ["Name,Points,Qty\nScout Car,23,5", "Name,Points,Qty\nScout Car,23,2"],
            "Scout Car 23p x7",
        ),
        (["Name,Points,Qty\nScout Car,23,5", "Name,Points\nScout Car,23"], "Scout Car 23p x5"),
        (["2x Scout Car 23 pts"], "Scout Car 23p x4"),
        (["Scout Car 23 pts\nScout Car 23 pts"], "Scout Car 23p x4"),
        (["6x Scout Car 23 pts"], "Scout Car 23p x6"),
        (["2x Scout Car 23 pts", "3x Scout Car 23 pts"], "Scout Car 23p x5"),
    ],
)
def test_tables_set_counts_lines_raise_them_and_nothing_is_renamed_or_removed(lists, owned):
    assert brief(merge(FOUR, *lists).entries) == owned


def test_lines_say_where_they_did_not_lower_a_count():
    said = told(pasted("2x Scout Car 23 pts"), collection=importers.read_text(FOUR))
    assert "(a table sets them)\n  Scout Car (23 points) ×4, listed ×2" in said


def test_a_file_that_is_named_twice_counts_once(tmp_path):
    (tmp_path / "box.csv").write_text(FOUR)
    listings = importers.read_paths([tmp_path, tmp_path / "box.csv"])
    assert brief(Merge([], listings).entries) == "Scout Car 23p x4"
