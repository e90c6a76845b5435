import pytest

from hexfront_engine.collection.import_overrides import switched, switches
from tests.collection.reading import pasted, result, saved, told


@pytest.mark.parametrize(
    "line",
    [
        *("Fen Scouts 9 pts", "Fen Scouts 9pts.", "Fen Scouts, 9 Points", "Fen Scouts 9p"),
        *("Fen Scouts (9 pts)", "Fen Scouts [9pts]", "Fen Scouts(9 pts)", "Fen Scouts [9 pts.]"),
        *("Fen Scouts - 9 pts", "Fen Scouts – 9 pts", "Fen Scouts—9 pts", "Fen Scouts-9pts"),
        *("Fen Scouts: 9 pts", "Fen Scouts:9pts", "Fen Scouts = 9 pts", "Fen Scouts | 9 pts"),
        *("Fen Scouts ...... 9 pts", "Fen Scouts\t9\tpts", "Fen\u00a0Scouts 9\u00a0pts"),
        *("Fen Scouts (9)", "Fen Scouts [9]", "Fen Scouts - 9", "Fen Scouts: 9"),
        *("Fen Scouts (PV 9)", "Fen Scouts - Points: 9", "Fen Scouts 9 PV", "Fen Scouts (cost: 9)"),
        *("- Fen Scouts 9 pts", "• Fen Scouts 9 pts", "•Fen Scouts 9 pts", "-Fen Scouts 9 pts"),
        *("1. Fen Scouts 9 pts", "12) Fen Scouts 9 pts", "  * Fen Scouts 9 pts"),
        *("**Fen Scouts** - 9 pts", "- [x] Fen Scouts 9 pts", "1x Fen Scouts 9 pts"),
        *("Fen Scouts 9", "Fen Scouts, 9", "Fen Scouts\t9"),
        "Fen Scouts [9pts]: rifles, grenades",
    ],
)
def test_ways_to_write_a_cost(line):
    assert result(pasted(line)) == "Fen Scouts 9p"


@pytest.mark.parametrize(
    "line",
    [
        *("2x Foot 7 pts", "2 x Foot 7 pts", "2× Foot 7 pts", "2X Foot 7 pts", "x2 Foot 7 pts"),
        *("Foot x2 7 pts", "Foot x 2 - 7 pts", "Foot (x2) 7 pts", "Foot ×2 [7pts]"),
        *("Foot 2x 7 pts", "Foot 7 pts x2", "Foot (7 pts) X2", "Foot 7 pts (x2)", "Foot 7 pts 2x"),
        *("Foot (7 pts, x2)", "Foot (2x, 7 pts)", "Foot: 2 x 7 pts", "- 2x Foot @ 7 pts each"),
        *("2x Foot (7 pts each) = 14 pts", "Foot 7 pts, qty 2"),
        *("Foot (2 copies) 7 pts", "Foot - 7 x2", "(2x) Foot 7 pts"),
        *("Foot 2 copies 7 pts", "Foot 2 pcs 7 pts"),
    ],
)
def test_ways_to_write_copies(line):
    assert result(pasted(line)) == "Foot 7p x2"


@pytest.mark.parametrize("word", ["Overall", "Together", "In all", "Everything", "Combined"])
def test_a_word_that_may_sum_up_is_a_total_only_with_the_sum(word):
    assert result(pasted(f"Foot 7 pts\nTank 40 pts\n{word} 47 pts")) == "Foot 7p; Tank 40p"
    assert result(pasted(f"Foot 7 pts\n{word} 48 pts")) == f"Foot 7p; {word} 48p"


def test_a_heading_is_found_above_sections_that_cost_more_than_any_line():
    text = "Infantry 16 pts\nFoot 7 pts\nBike 9 pts\n\n" + "Tank 40 pts\n" * 5
    assert result(pasted(text)) == "Foot 7p; Bike 9p" + "; Tank 40p" * 5


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("Heron H-1 45t", "Heron H-1 45t"),
        ("Heron (45 Tons)", "Heron 45t"),
        ("Heron H-2-3T 40 t", "Heron H-2-3T 40t"),
        ("Heron 45T", "Heron 45t"),
        ("Heron X2 45t", "Heron X2 45t"),
        ("Heron H-4X 45t", "Heron H-4X 45t"),
        ("Heron H-1 (45 tons, BV 1,100)", "Heron H-1 45t"),
        ("Heron H-1 - 45t - 1100 BV (4/5)", "Heron H-1 45t"),
        ("Heron (Crane) Prime [75t]", "Heron (Crane) Prime 75t"),
        ("HRN-10N Heron 30t\nCR-20 Crane 35t", "HRN-10N Heron 30t; CR-20 Crane 35t"),
        ("Heron 45t\nCrane (60)", "Heron 45t; Crane 60t"),
        ("Al Barton (Heron) 120 pts (Reds)", "Al Barton (Heron) 120p @Reds"),
        ("Ida Voss (Heron) (120 pts) [Reds]", "Ida Voss (Heron) 120p @Reds"),
        ("Ida Voss 120 pts (Unique)", "Ida Voss 120p unique"),
        ("Ida Voss 120 pts (Reds (2nd Wing))", "Ida Voss 120p @Reds (2nd Wing)"),
        ("Foot 7 pts (12th Fen Rangers)", "Foot 7p @12th Fen Rangers"),
        ("Foot 7 pts (Reds) (painted)", "Foot 7p @Reds"),
        ("Foot 7 pts [Reds] [painted]", "Foot 7p @Reds"),
        ("Rover Mk 2 19 pts", "Rover Mk 2 19p"),
        ("4x4 Rover 19 pts", "4x4 Rover 19p"),
        ("Heron, 45 tons, Gunnery 3, Piloting 4", "Heron 45t"),
        ("Heron 2X 35t", "Heron 2X 35t"),
        ("2xFoot 7pts // 2 more are on their way", "Foot 7p x2"),
        ("Made from Scrap 9 pts\nMax 20 pts", "Made from Scrap 9p; Max 20p"),
        ("Egypt 9 pts", "Egypt 9p"),
        ("Total Eclipse 40 pts\nFoot 7 pts", "Total Eclipse 40p; Foot 7p"),
        (
            "X01 Foot 7 pts\nX02 VV10 Rover 19 pts\nBike 9 pts",
            "X01:Foot 7p; X02:VV10 Rover 19p; Bike 9p",
        ),
        ("JI100 Truck 19 pts\nFoot 7 pts", "JI100 Truck 19p; Foot 7p"),
        ("#012 Foot 7 pts\n#013 Bike 9 pts", "012:Foot 7p; 013:Bike 9p"),
        ("2 Foot 7 pts\n1 Bike 9 pts", "Foot 7p x2; Bike 9p"),
        ("[x] Foot 7 pts\n[ ] Bike 9 pts", "Foot 7p; Bike 9p x0"),
        ("Foot 7 pts\nFoot 7 pts", "Foot 7p; Foot 7p"),
        ("Tank 16 pts\nFoot 7 pts\nBike 9 pts", "Tank 16p; Foot 7p; Bike 9p"),
        ("Tank 16 pts\n\nFoot 7 pts\n\nBike 9 pts", "Tank 16p; Foot 7p; Bike 9p"),
        ("Walker 143 pts\n\nFoot 7 pts\nBike 9 pts", "Walker 143p; Foot 7p; Bike 9p"),
        ("Ash's Lance 20 pts\nFoot 7 pts\nTank 41 pts", "Ash's Lance 20p; Foot 7p; Tank 41p"),
        ("Infantry 7 pts\nTank 41 pts", "Infantry 7p; Tank 41p"),
        ("2x Foot 14 pts\nBike 9 pts\nTotal 23 pts", "Foot 7p x2; Bike 9p"),
        ("2x Foot 14 pts\nBike 9 pts\nTotal 37 pts", "Foot 14p x2; Bike 9p"),
        ("Mechs:\nHeron 45t\nVehicles:\nAnvil 60t", "Heron 45t"),
        ("Vehicles:\nAnvil 60t\n\nSpares:\nHeron 45t", "Heron 45t"),
    ],
)
def test_names_ids_and_factions_stay_whole(text, entries):
    assert result(pasted(text)) == entries


@pytest.mark.parametrize(
    ("ending", "entry"),
    [
        ("(3rd Wing x2)", "x2 @3rd Wing"),
        ("(Reds, x2)", "x2 @Reds"),
        ("(x2, Reds)", "x2 @Reds"),
        ("(Reds - x2)", "x2 @Reds"),
        ("[Reds; 2 copies]", "x2 @Reds"),
        ("(Reds, 14 pts total) x2", "x2 @Reds"),
        ("(Reds, x2, Unique)", "x2 @Reds unique"),
        ("(Reds, x2, 3rd Wing)", "x2 @Reds, 3rd Wing"),
        ("(Reds, Unique)", "@Reds unique"),
        ("(Unique, Reds)", "@Reds unique"),
        ("(Reds / BV 1200)", "@Reds"),
        ("(Reds, 4/5, BV 1200, 3rd Wing)", "@Reds, 3rd Wing"),
    ],
)
def test_a_faction_is_the_same_whatever_shares_its_brackets(ending, entry):
    assert result(pasted(f"Foot 7 pts {ending}")) == f"Foot 7p {entry}"


@pytest.mark.parametrize(
    "text",
    [
        "Reds\n{}\n{}",
        "Reds 48 pts\n\n{}\n{}",
        "Reds - 48 pts\n- {}\n- {}",
        "Reds (300 points)\n  {}\n  {}",
        "Reds 48/300 pts\n{}\n{}",
        "Reds (48 / 300 pts)\n{}\n{}",
        "Reds 300 pts\n{}\n{}\nTotal: 48 pts",
        "Ann's 300 point army\n{}\n{}",
        "300 pt Reds army\n\n{}\n{}",
        "Red army (300 pts)\n{}\n{}",
        "Army: Reds\nPoints: 48\nFaction: Reds\n\n{}\n{}",
        "# Reds\n## Infantry (7 pts)\n{}\n## Vehicles\n{}",
        "++ Reds [48pts] ++\n\n+ Infantry [7pts] +\n{}\n\n+ Armour [41pts] +\n{}\n\n"
        "++ Total: [48pts] ++\n\nCreated with BattleScribe",
        "Reds (48 pts)\n\nInfantry (7 pts)\n{}\n\nVehicles (41 pts)\n{}",
        "Reds (48 pts)\nScreen (7 pts)\n- {}\nHammer (41 pts)\n- {}",
        "INFANTRY\n{}\nARMOUR\n{}\n-----\nTOTAL 48 PTS",
        "Infantry:\n{}\nSubtotal: 7 pts\nVehicles:\n{}\nVehicles total 41 pts\nGrand total - 48",
        "{}\n  Pilot: Ida\n  Two rifles\n{}\n\nGood luck on Saturday!",
        "{}\n{}\n48 pts",
        "{}\n{}\nOverall 48 pts\nTotal models: 2",
        "[b]Infantry[/b]\n{}\n[b]Vehicles[/b]\n{}",
        "{}\n{}\n48 points total",
        "{}\n{}\nTotal Reds 48 pts",
        "{}\n{}\nTotal: 2 units, 48 pts",
        "{}\n{}\n2 units, 48 pts",
        "{}\n{}\nTotal points: 48\nPoints left: 252",
        "Reds\n====\n{}\n{}\nhttps://example.org/list/12",
    ],
)
def test_every_title_and_total_is_left_out_by_name(text):
    listing = pasted(text.format("Foot 7 pts", "Tank 41 pts"))
    assert result(listing) == "Foot 7p; Tank 41p"
    others = [line.strip() for line in text.splitlines() if line and "{}" not in line]
    assert [remark.text for remark in listing.left_out] == others


@pytest.mark.parametrize(
    "line",
    [
        *("Tank", "- Foot", "Tank ?? pts", "Foot 7.5 pts", "Foot -7 pts", "Foot 0 pts"),
        *("Foot 7-9 pts", "Heron (1100)", "My box 2026", "40 pts Strider", "Points Cost: 140 pts"),
        *("Gunnery 4", "Foot,7", "Foot, 7, 3", "Foot\t7\t3", "x" * 130 + " 9 pts"),
    ],
)
def test_a_line_that_is_no_entry_is_named_and_refuses_nothing(line):
    listing = pasted(f"Foot 7 pts\n{line}\nBike 9 pts")
    assert result(listing) == "Foot 7p; Bike 9p"
    assert [remark.place for remark in listing.left_out] == ["line 2"]


@pytest.mark.parametrize("text", ["Tank\nTotal 40 pts", "Foot,7\nBike,9"])
def test_a_list_with_no_entry_is_refused(text):
    assert "No miniatures were found" in pasted(text).refusal


def test_a_csv_is_never_read_as_lines(tmp_path):
    assert "needs a header row" in saved(tmp_path, "a.csv", "Foot 7 pts\nBike 9").refusal


def test_a_title_can_be_switched_on_and_an_entry_off():
    listings = [pasted("Tank 16 pts\n\nFoot 7 pts\nBike 9 pts")]
    title, foot, _ = switches(listings, {})
    assert (title.label, title.is_on) == ("Tank (16 points), which looks like a title", False)
    (chosen,) = switched(listings, {title.key: True, foot.key: False})
    assert result(chosen) == "Tank 16p; Bike 9p"
    assert [remark.text for remark in chosen.left_out] == ["Foot (7 points)"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("2x Foot 14 pts", "the cost as that of one copy"),
        ("Foot - 7", "bare number as points (1)\n  line 1"),
        ("Foot 7 pts - needs paint", "words after a cost (1)\n  line 1: needs paint"),
        ("21 Lancers 30 pts", "number in the name"),
        ("Foot 7 pts\nFoot 7 pts", "added up\n  Foot (7 points) ×2"),
    ],
)
def test_a_reading_that_could_be_wrong_is_pointed_out(text, said):
    assert said in told(pasted(text))


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("Strider [40pts]: 2x Laser, Fist", "Strider 40p"),
        ("Strider 40 pts 2x", "Strider 40p x2"),
        ("Reds (1,040 points)\n\nGiant (1000 points)\nFoot (40 points)", "Giant 1000p; Foot 40p"),
        ("Giant 990 pts\n2x Foot 20 pts\nTotal: 1,010 pts", "Giant 990p; Foot 10p x2"),
    ],
)
def test_a_number_is_read_for_what_it_counts(text, entries):
    assert result(pasted(text)) == entries


def test_a_second_cost_is_named_as_left_out():
    listing = pasted("Strider 40 pts, Foot 9 pts")
    assert (result(listing), listing.left_out[0].text) == ("Strider 40p", "Foot 9 pts")


@pytest.mark.parametrize(
    "text",
    [
        "Foot 7 pts\nWish list\nTank 30 pts",
        "Foot 7 pts\n\n## To buy\n---\nVehicles:\nTank 30 pts",
        "Sold:\nTank 30 pts\n\nHave:\nFoot 7 pts",
        "Foot 7 pts\nTank 30 pts (wanted)",
        "Foot 7 pts\nTank 30 pts - sold",
        "Name,Pts\nFoot,7\nWanted,\nTank,30",
        "Name,Pts\nFoot,7\n\nWishlist\nName,Pts\nTank,30",
        "Name,Pts,Status\nFoot,7,Owned\nTank,30,Sold",
    ],
)
def test_what_is_wanted_or_sold_is_not_owned(text):
    listing = pasted(text)
    assert result(listing) == "Foot 7p"
    assert "Tank" in told(listing).partition("wanted or sold (1)")[2]


@pytest.mark.parametrize(
    "text",
    [
        "Red Raiders (32 points)\n\nScout Car 23 pts\nFoot 9 pts\nHeron 45t",
        "Red Raiders (32 points)\n\nScout Car 23 pts\nHeron 45t\nFoot 9 pts",
        "Scout Car 23 pts\nFoot 9 pts\nHeron 45t\nTotal Reds 32 pts",
        "Scout Car 23 pts\nFoot 9 pts\n\nAlpha Lance (45 tons)\nHeron 45t",
    ],
)
def test_titles_and_totals_are_told_in_a_list_of_both_figures_and_mechs(text):
    assert sorted(result(pasted(text)).split("; ")) == ["Foot 9p", "Heron 45t", "Scout Car 23p"]
