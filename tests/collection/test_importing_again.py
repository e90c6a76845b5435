"""A file that was read differently before updates its entries, and does not double them."""

import pytest

from hexfront_engine.collection.merging import Merge
from hexfront_engine.collection.miniature import Miniature
from tests.collection.reading import brief, pasted, saved, told


def figure(name, points, **fields):
    return Miniature(name=name, points=points, **fields)


def mech(name, tons, **fields):
    return Miniature(name=name, tons=tons, **fields)


OMNI = '<mech name="Heron" tons="75" omnimech="TRUE"><loadout name="Prime"/><loadout name="A"/>'


@pytest.mark.parametrize(
    ("name", "content", "before", "after"),
    [
        ("a.txt", "Foot - 7 pts", [figure("Foot -", 7, copies=3)], "Foot 7p x3"),
        ("a.txt", "Foot x2 7 pts", [figure("Foot x2", 7)], "Foot 7p x2"),
        (
            "a.txt",
            "TR10 Truck 19 pts\nTR20 Truck 19 pts\nA 1 pt\nB 1 pt",
            [figure("Truck", 19, id="TR10"), figure("Truck", 19, id="TR20")],
            "TR10 Truck 19p; TR20 Truck 19p; A 1p; B 1p",
        ),
        (
            "a.txt",
            "Reds 7 pts\nFoot 7 pts\nTotal: 7 pts",
            [figure("Reds", 7), figure("Foot", 7), figure("Total", 7)],
            "Foot 7p",
        ),
        ("a.csv", "name,pts\nMech™,9", [figure("Mechâ„¢", 9)], "Mech™ 9p"),
        (
            "a.csv",
            "name,pts\nŁowca Żółw,9".encode("cp1250"),
            [figure("£owca ¯ó³w", 9)],
            "Łowca Żółw 9p",
        ),
        ("a.csv", "name,pts,house\nA,9,Ré", [figure("A", 9, faction="RÃ©")], "A 9p @Ré"),
        ("a.txt", "Mech™ - 9 pts", [figure("Mechâ„¢ -", 9)], "Mech™ 9p"),
        ("a.csv", "Name,PV,Cost\nA,40,2", [figure("A", 2)], "A 40p"),
        ("a.csv", "Name,Pts,Qty\nA,7,\nB,7,2", [figure("A", 7)], "A 7p x0; B 7p x2"),
        (
            "a.csv",
            "Chassis,Model,Tons\nHeron IIC,C,50\nHeron IIC,,50",
            [mech("Heron IIC", 50, copies=2)],
            "Heron IIC 50t; Heron IIC C 50t",
        ),
        (
            "a.csv",
            "Name,Model,Pts\nHeron,A,31\nHeron,B,31",
            [figure("Heron", 31, copies=2)],
            "Heron A 31p; Heron B 31p",
        ),
        (
            "a.csv",
            "catalog_id,name,pts\nX1,Foot,7\nX2,Foot,7",
            [figure("Foot", 7, copies=2)],
            "X1:Foot 7p; X2:Foot 7p",
        ),
        ("a.csv", "Name,Pts,Points each\nA,14,7", [figure("A", 14)], "A 7p"),
        ("a.csv", "Unit,Full name,Pts\nAl,Al Barton,90", [figure("Al", 90)], "Al Barton 90p"),
        ("a.csv", "Name,Pts,Code,Collector #\nA,7,K9,X1", [figure("A", 7, id="K9")], "X1:A 7p"),
        (
            "a.csv",
            "Name,Pts,House,Faction name\nA,7,R,Reds",
            [figure("A", 7, faction="R")],
            "A 7p @Reds",
        ),
        (
            "a.csv",
            "Mech,Configuration,Tons\nHeron,Prime,75\nHeron,A,75",
            [mech("Heron", 75, copies=2)],
            "Heron Prime 75t; Heron A 75t",
        ),
        ("a.csv", "Id,Name,Model,Pts\n007,A,II,7", [figure("A", 7, id="7")], "007:A II 7p"),
        (
            "a.csv",
            "SKU,Name,Pts\nX1,Foot,7\n,Foot,7",
            [figure("Foot", 7, copies=2)],
            "Foot 7p; X1:Foot 7p",
        ),
        (
            "a.csv",
            "SKU,Name,Pts,Rank\nX1,Foot,7,Elite\n,Foot,7,",
            [figure("Foot", 7, rank="Elite"), figure("Foot", 7)],
            "X1:Foot 7p; Foot 7p",
        ),
        ("a.ssw", OMNI, [mech("Heron", 75)], "Heron Prime 75t; Heron A 75t"),
    ],
)
def test_what_the_first_release_misread_is_put_right(home, name, content, before, after):
    listing = saved(home, name, content)
    once = Merge(before, [listing]).entries
    assert brief(once) == after
    assert Merge(once, [listing]).entries == once


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("Foot 7 pts (Reds, x2)", [figure("Foot", 7, faction="Reds, x2")], "Foot 7p x2 @Reds"),
        ("Ida 90 pts (Unique)", [figure("Ida", 90, faction="Unique")], "Ida 90p unique"),
        (
            "X01 Ida - 90 pts (Ré, Unique)",
            [figure("Ida -", 90, id="X01", faction="RÃ©, Unique")],
            "X01:Ida 90p @Ré unique",
        ),
        (
            "Heron 45 tons (4/5)\nHeron 45 tons (3/4)",
            [mech("Heron", 45, faction="4/5"), mech("Heron", 45, faction="3/4")],
            "Heron 45t x2",
        ),
        ("Foot x2 7 pts\nFoot 7 pts", [figure("Foot x2", 7), figure("Foot", 7)], "Foot 7p x3"),
        (
            "Foot x2 7 pts (Reds)\nFoot 7 pts (Blues)",
            [figure("Foot x2", 7, faction="Reds"), figure("Foot", 7, faction="Blues")],
            "Foot 7p x2 @Reds; Foot 7p @Blues",
        ),
        (
            "X01 Foot 7 pts (Reds)\nX01 Foot 7 pts (Blues)\nA 1 pt\nB 1 pt",
            [figure("Foot", 7, id="X01", faction="Blues", copies=2)],
            "X01 Foot 7p @Reds; X01 Foot 7p @Blues; A 1p; B 1p",
        ),
    ],
)
def test_a_line_that_the_first_release_misread_is_counted_once(home, text, before, after):
    listing = saved(home, "a.txt", text)
    once = Merge(before, [listing]).entries
    assert brief(once) == after
    assert Merge(once, [listing]).entries == once


def test_a_double_is_named_when_it_is_removed():
    before = [figure("Foot -", 7), figure("Foot", 7)]
    said = told(pasted("Foot - 7 pts\nFoot 7 pts"), collection=before)
    assert "Removed, as misread titles, totals or doubles\n  Foot - (7 points)" in said


def test_what_a_player_added_to_a_misread_entry_is_kept():
    before = [figure("Foot -", 7, faction="Reds", type="Infantry", copies=5)]
    after = figure("Foot", 7, faction="Reds", type="Infantry", copies=5)
    assert Merge(before, [pasted("Foot - 7 pts")]).entries == [after]


def test_a_misread_line_claims_no_entry_of_another_faction_or_id():
    before = [figure("Foot", 7, faction="Blues"), figure("Truck", 19)]
    merge = Merge(before, [pasted("Foot 7 pts (Reds, x2)\nTR10 Truck 19 pts")])
    assert brief(merge.entries) == "Foot 7p @Blues; Truck 19p; Foot 7p x2 @Reds; TR10 Truck 19p"


def test_a_column_that_is_newly_read_claims_no_entry_that_it_tells_apart():
    merge = Merge(
        [figure("Foot", 7, faction="Blues")], [pasted("SKU,Name,Pts,Allegiance\nX1,Foot,7,Reds")]
    )
    assert brief(merge.entries) == "Foot 7p @Blues; X1:Foot 7p @Reds"


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("SKU,Name,Pts,Qty\nX1,Foot,7,3", figure("Foot", 7, id="X1")),
        ("Name,Model,Pts,Qty\nFoot,II,7,3", figure("Foot II", 7)),
    ],
)
def test_an_entry_of_the_players_own_is_never_taken_for_a_double(text, listed):
    own = figure("Foot", 7, copies=3)
    assert Merge([own, listed], [pasted(text)]).entries == [own, listed.updated(copies=3)]


def test_another_column_changes_the_entry():
    text = "Name,Cost,Weight\nA,150,55"
    as_mech = pasted(text, tons="Weight").entries
    listing = pasted(text, points="Cost")
    assert brief(Merge(as_mech, [listing]).entries) == "A 150p"
    assert "A: points none → 150, tons 55 → none" in told(listing, collection=as_mech)


def test_entries_that_only_look_alike_are_left_alone():
    before = [mech("Heron", 45), figure("Foot", 9), figure("Zoé", 7)]
    listings = [pasted("Chassis,Model,Tons\nHeron,H-1,45"), pasted("Foot 7 pts\nZoë 7 pts")]
    assert Merge(before, listings).changed == []


@pytest.mark.parametrize(
    "text",
    [
        "Name,Points,Cost\nFoot,7,14",
        "Name,Points,Total points\nFoot,7,14",
        "Name,Tons,PV\nFoot,45,14",
        "Name,Tons,Cost\nFoot,45,14\nBike,,9",
    ],
)
def test_a_column_that_was_never_a_cost_claims_no_entry(text):
    merge = Merge([figure("Foot", 14)], [pasted(text)])
    assert merge.changed == []
    assert merge.new[0].name == "Foot"


def test_a_tank_from_before_is_pointed_out_and_kept():
    listing, before = pasted("Name,Tons,Type\nAnvil,60,Tank"), [mech("Anvil", 60)]
    assert Merge(before, [listing]).entries == before
    assert "in the collection from before\n  Anvil (60 tons)" in told(listing, collection=before)


@pytest.mark.parametrize(("name", "encoding"), [("Jäger", "mac-roman"), ("Jäger", "cp850")])
def test_any_named_encoding_mends_a_wrong_guess(home, name, encoding):
    raw = f"name,points\n{name},7".encode(encoding)
    guessed = saved(home, "a.csv", raw).entries
    assert brief(guessed) != f"{name} 7p"
    assert brief(Merge(guessed, [saved(home, "a.csv", raw, encoding)]).entries) == f"{name} 7p"


def test_an_entry_that_came_from_a_wish_list_is_named():
    listing = pasted("Foot 7 pts\nWanted:\nFoot 7 pts\nTank 30 pts")
    said = told(listing, collection=[figure("Foot", 7), figure("Tank", 30)])
    assert said.endswith("in the collection from before\n  Tank (30 points)")
