import pytest

from hexfront_engine.collection.importers.headings import chosen_columns
from hexfront_engine.errors import Malformed
from tests.collection.reading import pasted, result, told


@pytest.mark.parametrize(
    "header",
    [
        "Figure ID,Figure Name,Point Value,Copies owned",
        "catalog_id,unit_name,points_each,quantity",
        "collectorNumber,displayName,pointsCost,numberOwned",
        "Collector's No.,Miniature,Cost (pts),# Owned",
        "Cat. No.,Unit,Points per figure,How many?",
        "Figure #,Model,Pts/unit,Qty in box",
        "SKU,Mini,PV,In collection",
        "ID,Name:,Points (each),Owned (total)",
        "Code,Name,Punkte,Anzahl",
    ],
)
def test_headings_as_people_write_them(header):
    assert result(pasted(f"{header}\nX1,Foot,7,2")) == "X1:Foot 7p x2"


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        (
            "Name,Pts,Own\nA,7,✓\nB,7,TRUE\nC,7,FALSE\nD,7,\nE,7,–",
            "A 7p; B 7p; C 7p x0; D 7p x0; E 7p x0",
        ),
        ("Name,Pts,Qty\nA,7,\nB,9,", "A 7p; B 9p"),
        ("Name,Pts,Qty\nA,7,\nTotal,7,1", "A 7p"),
        ("Name,Pts,Qty,Owned\nA,7,3,yes\nB,9,,no", "A 7p x3; B 9p x0"),
        ("Name,Pts,Qty painted,Qty wanted\nA,7,3,4", "A 7p"),
        ("#,Name,Pts\n1,A,7\n2,B,9", "A 7p; B 9p"),
        ("Name,Total points,Points,Qty\nA,14,7,2", "A 7p x2"),
        ("Name,Cost ($),PV\nA,3,7", "A 7p"),
        ("Name,Points,Weight (g)\nA,7,12", "A 7p"),
        ("Name,Cost,Weight\nA,97,Light", "A 97p"),
        ("Name,Cost,Weight,BV\nA,3100000,45,1100", "A 45t"),
        ("Name,Cost,Weight,Type\nA,310,45,BattleMech", "A 45t"),
        ("Name,Cost,Weight,Unit Type\nA,310,45,Mech", "A 45t"),
        ("Name,PV,Tons\nA,31,45", "A 45t"),
        ("Name,Weight class,Tonnage\nA,Light,30", "A 30t"),
        ("Name,Points,Rank\nA,20,UNIQUE\nB,7,Green", "A 20p unique; B 7p"),
        ("Name,Variant,Points\nHeron,H-1,31\nHeron,H-2,31", "Heron H-1 31p; Heron H-2 31p"),
        ("Chassis,Model,Tons\nHeron IIC,C,45\nHeron,-,45", "Heron IIC C 45t; Heron 45t"),
        ("Name,Model,Variant,Tons\nHeron,H-1,Prime,45", "Heron H-1 Prime 45t"),
        ("Model,Variant,Tons\nHeron,H-1,45", "Heron H-1 45t"),
        (
            "Name,Tons,Type\nA,45,Assault\nB,60,Hover Tank\nC,0.5,BA\nD,6,ProtoMech\nE,,Infantry",
            "A 45t",
        ),
        ("Name,Tons,Type,Unit type\nA,45,Scout,Mek\nB,60,Scout,VTOL", "A 45t"),
        ("Name,Tons\nMechs,\nA,45\nVehicles,\nB,60", "A 45t"),
        ("Name,Points,Type\nA,41,Tank\nB,7,Infantry", "A 41p; B 7p"),
        ("Name,Pts\nTotal Eclipse,40\nSum of Fears,9", "Total Eclipse 40p; Sum of Fears 9p"),
        ("Name,Pts\nA,7\n\nMechs\nName,Tons\nB,45", "A 7p; B 45t"),
        ("No.,Name,Pts\n007,A,7", "007:A 7p"),
        ("Name,Tons,Type\nA,45,Mech\nB,60,Artillery\nC,35,Light", "A 45t; C 35t"),
        ("Name,Pts\nInfantry,16\nA,7\nB,9\nVehicles,30\nC,30", "A 7p; B 9p; C 30p"),
        ("Name,Pts\nInfantry,5\nA,7", "Infantry 5p; A 7p"),
        ("Name,Pts\nA,7\nB,9\nAll,16\nAverage,8\nCount,2", "A 7p; B 9p"),
        ("Name,Pts,Type\nTank,30,Tank\nTank,30,Tank", "Tank 30p; Tank 30p"),
        ("Name,Pts\nInfantry,5\nInfantry,5", "Infantry 5p; Infantry 5p"),
        ("Name,Pts\nA,1.43E+02", "A 143p"),
        ("Name,Pts,Qty\nA,9E+00,2E+00\nB,4E+01,1", "A 9p x2; B 40p"),
        ("| Name | Pts |\n|---|---|\nA | 7", "A 7p"),
        ("Name,Pts,Own\nA,7,2\nName,Pts,Own\nB,9,", "A 7p x2; B 9p x0"),
        ("Name,Pts,3D printed\nA,7,yes", "A 7p"),
        ("Name,Pts,2024\nA,7,yes", "A 7p"),
        (
            '# Box\n\n| Name | Pts |\n|:--|--:|\n| **A** | 7 |\n| "B" \\| C | 9 |\n\nThanks',
            'A 7p; "B" | C 9p',
        ),
        ("Name | Pts\n--- | ---\n[A](https://example.org) | 7\n**Total** | **7**", "A 7p"),
        ("+------+-----+\n| Name | Pts |\n+------+-----+\n| A    | 7   |\n+------+-----+", "A 7p"),
        ("Name        Points   Qty\nFen Scouts  9        2", "Fen Scouts 9p x2"),
        (
            'Chassis|Model|MUL ID|Weight|Type|BV|Cost|Chassis\n"Ace|H-1|7|45.0|Mek|9|4.1E7|A\n'
            "Anvil||8|60.0|Tank|9|1.0|--",
            '"Ace H-1 45t',
        ),
    ],
)
def test_what_the_cells_mean(text, entries):
    assert result(pasted(text)) == entries


@pytest.mark.parametrize(
    "row",
    [
        *("Total,,14,2", "TOTALS:,,,2", "Subtotal Reds,,99,", "Reds total,,99,2", ",Total,14,2"),
        *("Total so far,,14,2", ",,14,2", "Infantry,,,", "Blues,,,", "# sold in May", ",,,FALSE"),
        *("Total (all),,$5,", "Grand Total,,#REF!,", "Reds,,14,2"),
    ],
)
def test_a_row_that_is_no_entry_is_left_out_by_name(row):
    listing = pasted(f"Name,Faction,Pts,Qty\nFoot,Reds,7,2\n{row}\nTank,Blues,41,1")
    assert result(listing) == "Foot 7p x2 @Reds; Tank 41p @Blues"
    assert [remark.place for remark in listing.left_out] == ["line 3"]


@pytest.mark.parametrize(
    ("text", "cause", "columns", "entries"),
    [
        ("Name,Cost,Weight\nA,150,55", "--column points=Cost", {"points": "cost"}, "A 150p"),
        ("Name,Cost,Weight,Type\nA,150,55,Mech", "tons=Weight", {"tons": "Weight"}, "A 55t"),
        ("Name,Points,Tons\nA,150,55", "--column tons=Tons", {"tons": "Tons"}, "A 55t"),
        ("Name,Cost,BV\nA,900,1100", "C-bills", {"points": "Cost"}, "A 900p"),
        ("Name,Pts,Qty,Have\nA,7,4,1", "'Qty' and 'Have'", {"copies": "Have"}, "A 7p"),
        ("Name,Pts,#\nA,7,4", "could be the copies", {"copies": "#"}, "A 7p x4"),
        ("Name,Pts,Qty at club\nA,7,4", "could be the copies", {"copies": ""}, "A 7p"),
        ("Name,Total pts,Qty\nA,7,2", "all copies together", {"points": "Total pts"}, "A 7p x2"),
        ("Name,Pts,Pts\nA,7,9", "--column points=2", {"points": "3"}, "A 9p"),
        ("Thing,Worth\nA,7", "It has: Thing, Worth", {"name": "Thing", "points": "Worth"}, "A 7p"),
        ("Thing,Worth\nA,7", "needs a header", {"name": "1", "points": "2"}, "A 7p"),
        ("A;7;2\nB;9;1", "columns' numbers", {"name": "1", "points": "2"}, "A 7p; B 9p"),
    ],
)
def test_a_doubt_names_its_cause_and_a_chosen_column_settles_it(text, cause, columns, entries):
    assert cause in pasted(text).refusal
    assert result(pasted(text, **columns)) == entries


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Pts\nA,7\nB,\nC,9", "line 3: B needs points"),
        ("Name,Pts,Qty\nA,7,some", "line 2: The copies must"),
        ("Name,Pts,Qty\nA,7,✓\nB,7,x", "a cross could mean yes or no"),
        ("Name,Pts\nA,#N/A", "The points cell has #N/A"),
        ("Name,Tons,Type\nA,2.5,Mek", "The tons must"),
    ],
)
def test_a_bad_value_refuses_its_table(text, cause):
    assert cause in pasted(text).refusal


def test_a_chosen_heading_that_is_not_there_imports_nothing():
    refusal = pasted("Name,Pts\nA,7", copies="Haev").refusal
    assert "No column is called 'Haev'. The headings are Name and Pts." in refusal


def test_the_name_cannot_be_chosen_away():
    assert "no column left for the name" in pasted("Name,Pts\nA,7", faction="Name").refusal


def test_choices_as_typed():
    typed = ["qty=Have", "Model=Mk", "name=a=b", "id="]
    assert chosen_columns(typed) == {"copies": "Have", "model": "Mk", "name": "a=b", "id": ""}
    with pytest.raises(Malformed, match="FIELD is name, model"):
        chosen_columns(["colour=Paint"])


def test_the_account_names_columns_and_rows_owning_none():
    assert told(pasted("Box\nUnit,PV,Cost,Have\nA,7,2,3\nB,9,2,\nC,9,2,#N/A")).splitlines() == [
        "Columns",
        "  name from 'Unit', points from 'PV', copies from 'Have'. Not used: 'Cost'.",
        "New (3 figures)",
        "  A (7 points) ×3",
        "  B (9 points) ×0",
        "  C (9 points) ×0",
        "Read as owning none, since the copies cell has an error (1)",
        "  line 5: C (#N/A)",
        "Read as owning none, since the copies are blank (1)",
        "  line 4: B",
        "Left out: lines above the header (1)",
        "  line 1: Box",
    ]


def test_a_long_list_is_summed_up_by_kind():
    listing = pasted("Name,Tons,Type\n" + "".join(f"T{n},60,Tank\n" for n in range(40)))
    assert "not 'Mechs (40)" in told(listing)
    assert told(listing).endswith("line 13: T11\n  and 28 more")
    assert told(listing, most=None).endswith("line 41: T39")


@pytest.mark.parametrize("heading", ["Collected", "Inventory", "Models", "Stück"])
def test_a_heading_that_may_mean_copies_must_be_settled(heading):
    assert f"--column copies={heading}" in pasted(f"Name,Pts,{heading}\nFoot,7,3").refusal


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Pts,Painted,Bare,Year\nFoot,7,2,1,2003", "If 'Painted' or 'Bare' has them"),
        ("Name,Pts,\nFoot,7,x", "column 3: x"),
        ("Name,Pts,Qty\n2x Foot,7,", "for want of a copies column"),
        ("Chassis,Model,Tons\nHeron,2026-03-04,55", "with a date in the name"),
        ("Name,Pts\nFoot,7\nTank,9\nAverage,8", "totals (1)\n  line 4: Average"),
    ],
)
def test_the_account_points_out_what_may_have_been_meant_otherwise(text, said):
    assert said in told(pasted(text))
