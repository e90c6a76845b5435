from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexfront_engine.collection import editing, importers
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.collection.purchase import catalogue
from hexfront_engine.collection.purchase.budget import budget_of
from hexfront_engine.collection.purchase.fill import fill
from hexfront_engine.collection.search import search
from hexfront_engine.errors import Refused
from hexfront_engine.games.game import Game
from hexfront_engine.storage.collections import ADDED_DESIGNS, Collections
from hexfront_engine.views.summaries.unit_lines import unit_lines
from tests.helpers import DEPTH, FIELDING, PURCHASE, RESOLVE, box_of, give, refusal, shown, stock

BOX = """id,name,points,tons,copies,unique,infiltrate
X1,Foot,5,,2,,
X2,Foot,7,,1,,
X3,Fen Scouts,9,,1,,yes
X4,Ida Voss,20,,2,yes,
X5,Ida Voss,25,,1,yes,
,Home-made,,40,2,,
"""
SECOND_BATTLE = f"{RESOLVE} next; next; set C4 Bo 1; move C3 C4; next;"


@pytest.fixture(autouse=True)
def box(saves):
    stock(saves, "ann", BOX)


def test_buying_by_name_or_id_copies_the_figure_and_spells_it_out(new, saves):
    before = saves.path("collections").read_bytes()
    game = new(f'{PURCHASE} buy Ann "scouts"; buy Ann x2')
    assert game.history.orders()[-3:] == [
        "buy Ann 9 Fen Scouts",
        "infiltrate Ann 1",
        "buy Ann 7 Foot",
    ]
    assert "Foot (X1, 5 points) or Foot (X2, 7 points)" in refusal(game, "buy Ann foot")
    assert "Bo's collection has no figure called 'foot'" in refusal(game, "buy Bo foot")
    assert "no figure" in refusal(game, "buy Ann Home-made")
    assert saves.path("collections").read_bytes() == before


def test_proxies_get_a_warning_and_are_allowed(new):
    game = new(PURCHASE)
    warnings = [
        game.give(f"buy Ann {name}").warnings for name in ("X1", "5 foot", "X1", "X4", "X5")
    ]
    assert [game.state.say("".join(texts)) for texts in warnings] == [
        "",
        "",
        "Ann owns 2 copies of Foot, and has now bought 3.",
        "",
        "Ida Voss is unique, and is already in this force.",
    ]


def test_reserves_are_a_rule_and_standard_designs_are_unlimited(new, saves):
    stock(saves, ADDED_DESIGNS, "Club special 20 tons")
    game = new(
        f"{FIELDING} field home; field home; field club; field club; field wasp", overrun=True
    )
    assert "2 copies of Home-made in Reserves" in refusal(game, "field home")
    again = catalogue.another(game.state, 0, game.state.overrun.defending[0], game.collections)
    assert "2 copies of Home-made in Reserves" in refusal(game, again)


def test_changing_a_collection_leaves_past_battles_as_they_were(new, saves):
    new(f"{PURCHASE} buy Ann X3; next; next")
    Collections(saves).change("Ann", lambda entries: [])
    game = Game(saves, "war")
    game.give("undo")
    assert shown(game)["battle"]["attacker"]["units"] == [
        {"name": "Fen Scouts", "cost": 9, "status": "active", "infiltrate": True}
    ]


def test_players_can_share_a_box_and_get_their_own_back(saves):
    collections = Collections(saves)
    stock(saves, "Bo", "Bike 19 pts")
    collections.share("Bo", "ANN")
    stock(saves, "Bo", "Tank 40 pts")
    assert collections.of("Bo") == collections.of("Ann")
    with pytest.raises(Refused, match="already uses"):
        collections.share("Ann", "Bo")
    collections.share("Bo", "Bo")
    assert [entry.name for entry in collections.of("Bo")] == ["Bike"]


def test_sharing_can_never_go_round_in_a_circle(saves):
    collections = Collections(saves)
    with pytest.raises(Refused, match="Cy has no collection"):
        collections.share("Bo", "Cy")
    stock(saves, "Cy", "Bike 19 pts")
    collections.share("Bo", "Cy")
    collections.share("Cy", "Ann")
    collections.share("Di", "Bo")
    collections.share("Cy", "Di")
    assert {collections.owner(player) for player in ("Bo", "Cy", "Di")} == {"ann"}


def test_an_edit_never_overwrites_another_terminals(saves):
    foot, dearer, *_ = entries = list(Collections(saves).of("Ann"))
    with pytest.raises(Refused, match="already there"):
        editing.replaced(entries, dearer, foot)
    with pytest.raises(Refused, match="another terminal"):
        editing.replaced(entries, foot.updated(copies=9), None)


def test_earlier_units_are_offered_again_and_the_last_force_repeats_as_far_as_it_fits(new):
    game = new(SECOND_BATTLE)
    for_sale = catalogue.Catalogue(game.state, 1, game.collections, game.history.forces_of(1))
    assert [(entry.name, entry.cost, entry.copies) for entry in for_sale.entries] == [
        ("Bike", 19, 2)
    ]
    game.give(catalogue.same_again(game.state, 0, game.history.forces_of(0)[0]))
    assert [unit.name for unit in game.state.side(0).units] == ["Scout car"]


def test_earlier_forces_skip_battles_without_one_and_stop_at_the_limit(new, monkeypatch):
    again = "turn Ann; set C2 Ann 6; set C3 Bo 4; move C2 C3; next"
    bought = ["buy Ann 1", "buy Ann 2", "buy Bo 9", "buy Ann 8; drop Ann 1", "buy Ann 3"]
    battles = [f"{again}; {orders}; result Ann; next" for orders in bought]
    game = new("; ".join([*battles, again, "buy Ann 7"]))
    assert [unit.cost for (unit,) in game.history.forces_of(0)] == [3, 2, 1]
    monkeypatch.setattr("hexfront_engine.limits.EARLIER_FORCES", 2)
    assert [unit.cost for (unit,) in game.history.forces_of(0)] == [3, 2]


def test_a_fill_keeps_what_is_picked_and_is_undone_as_one(new):
    game = new(f"{PURCHASE} buy Ann X4; buy Ann X1")
    for_sale = catalogue.Catalogue(game.state, 0, game.collections, [])
    (proposal,) = fill(for_sale.spare(for_sale.entries), for_sale.left)
    assert [entry.id for entry in proposal.entries] == ["X3", "X2", "X1"]
    assert game.give([for_sale.order_for(entry) for entry in proposal.entries]).warnings == []
    give(game, "undo")
    assert game.state.side(0).spent == 25


figures = st.builds(
    Miniature,
    name=st.sampled_from("abcd"),
    points=st.integers(1, 40),
    copies=st.integers(0, 3),
    unique=st.booleans(),
    type=st.sampled_from(["foot", "tank", ""]),
)


@settings(max_examples=200 * DEPTH)
@given(
    st.lists(figures, max_size=7, unique_by=lambda entry: entry.name_and_cost), st.integers(0, 150)
)
def test_fill_agrees_with_brute_force(entries, budget):
    def is_legal(force):
        uniques = [entry.name for entry in force if entry.unique]
        within = all(force.count(entry) <= entry.copies for entry in force)
        return (
            within
            and sum(entry.cost for entry in force) <= budget
            and len(uniques) == len(set(uniques))
        )

    counts = product(*(range(entry.copies + 1) for entry in entries))
    every = (
        [e for e, n in zip(entries, numbers, strict=True) for _ in range(n)] for numbers in counts
    )
    legal = [(sum(entry.cost for entry in force), len(force)) for force in every if is_legal(force)]
    most = max(legal)[0]
    sizes = [size for spent, size in legal if spent == most]

    proposals = fill([(entry, entry.copies) for entry in entries], budget)
    assert bool(proposals) == bool(most)
    assert all(is_legal(proposal.entries) and proposal.cost == most for proposal in proposals)
    if most:
        assert len(proposals[0].entries) == min(sizes)
        assert max(len(proposal.entries) for proposal in proposals) == max(sizes)


def test_the_forces_offered_really_differ():
    fewest, most, mix = fill([(entry, 1) for entry in importers.read_text(box_of(158))], 300)
    assert len(fewest.entries) < len(mix.entries) < len(most.entries)
    assert {entry.type for entry in mix.entries} == {"infantry", "vehicle", "mech"}


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("scouts fen", "Fen Scouts"),
        ("x5", "Ida Voss"),
        ("fen scuots", "Fen Scouts"),
        ("HOME", "Home-made"),
    ],
)
def test_search(saves, typed, first):
    assert search(typed, Collections(saves).of("Ann"))[0].name == first


@pytest.mark.parametrize(
    ("typed", "bought"),
    [
        ("zoe's lowca", "Zoë’s Łowca"),
        ("LOWCA", "Zoë’s Łowca"),
        ("bike blues", "Bike"),
        ("Bike (9 points, Reds)", "Bike"),
        ("scouts fen", "Fen Scouts"),
    ],
)
def test_buy_finds_names_as_the_browser_does(new, saves, typed, bought):
    stock(saves, "Ann", "Zoë’s Łowca 8 pts\nBike 9 pts (Reds)\nBike 9 pts (Blues)")
    assert [unit.name for unit in new(f"{PURCHASE} buy Ann {typed}").state.side(0).units] == [
        bought
    ]
    assert search("zoe's lowca", Collections(saves).of("Ann"))[0].points == 8


def test_a_clan_mech_is_fielded_by_either_name(new, saves):
    stock(saves, "Ann", "2x Heron (Grey Crane) A 30t\nHeron (Grey Crane) AA 30t")
    game = new(f"{FIELDING} field heron a; field grey crane a", overrun=True)
    fielded = game.state.overrun.defending
    assert [mech.name for mech in fielded] == ["Heron (Grey Crane) A"] * 2
    assert "No Standard Design" in refusal(game, "field heron c")


def test_every_mech_that_the_browser_lists_can_be_fielded(new, saves):
    stock(saves, "Ann", "id,name,tons\nA1,Twin,20\nA2,Twin,20\n,Twin,25\n,Wasp WSP-1A,25")
    stock(saves, ADDED_DESIGNS, "Wasp WSP-1A 20t")
    game = new(FIELDING, overrun=True)
    for_sale = catalogue.Catalogue(game.state, 0, game.collections, [])
    for entry in for_sale.entries:
        assert entry.name in game.preview(for_sale.order_for(entry)).says[0]
    twin = for_sale.entries[1]
    game.give([for_sale.order_for(twin)] * 2)
    assert "2 copies of Twin" in refusal(game, for_sale.order_for(twin))


def offered_to(game, seat):
    return catalogue.Catalogue(game.state, seat, game.collections, game.history.forces_of(seat))


def filled_with(for_sale):
    proposals = fill(for_sale.spare(for_sale.entries), for_sale.budget.left)
    return {(entry.name, entry.cost) for each in proposals for entry in each.entries}


@pytest.mark.parametrize("change", [{"name": "Marsh Scouts"}, {"points": 11}, None], ids=str)
def test_a_fielded_figure_that_leaves_the_collection_is_only_an_earlier_unit(new, saves, change):
    again = "turn Ann; set C2 Ann 9; set C3 Bo 4; move C2 C3; next"
    game = new(f"{PURCHASE} buy Ann X3; buy Ann X1; buy Ann 4; result Ann; next; {again}")
    scouts = next(entry for entry in Collections(saves).of("Ann") if entry.id == "X3")
    changed = change and scouts.updated(**change)
    Collections(saves).change("Ann", lambda was: editing.replaced(was, scouts, changed))
    for_sale = offered_to(game, 0)
    owned, earlier = for_sale.sections(for_sale.entries)
    assert (owned.heading, earlier.heading) == ("", "Earlier units")
    assert [(e.name, e.cost) for e in earlier.entries] == [("Fen Scouts", 9), ("4-point unit", 4)]
    assert [for_sale.availability(entry).copies for entry in earlier.entries] == ["", ""]
    assert for_sale.filtered(owned=True) == owned.entries
    assert filled_with(for_sale) <= {(entry.name, entry.cost) for entry in owned.entries}
    if change == {"points": 11}:
        assert "11 points" in game.preview("buy Ann Fen Scouts").says[0]
    else:
        assert "no figure called 'Fen Scouts'" in refusal(game, "buy Ann Fen Scouts")


def test_a_player_with_no_collection_fills_from_earlier_units(new):
    game = new(f"{SECOND_BATTLE} set C4 Bo 4")
    assert filled_with(offered_to(game, 1)) == {("Bike", 19)}


def test_a_mech_that_leaves_the_reserves_is_no_longer_offered(new, saves):
    game = new(f"{FIELDING} field home", overrun=True)
    Collections(saves).change("Ann", lambda was: [entry for entry in was if entry.points])
    for_sale = offered_to(game, 0)
    assert "Home-made" not in {entry.name for entry in for_sale.entries}
    assert "nothing in Ann's Reserves" in refusal(game, "field Home-made")


def test_a_budget_is_in_points_or_in_tons(new):
    battle = budget_of(new(f"{PURCHASE} buy Ann 59").state, 0)
    assert (battle.spent, battle.total, battle.amount(battle.left)) == (59, 60, "1 point")
    bid = budget_of(new(f"{FIELDING} field 55", overrun=True, name="other").state, 0)
    assert (bid.spent, bid.total, bid.amount(bid.left)) == (55, 175, "120 tons")


def test_a_units_line_has_its_points_its_tons_or_neither(new):
    (scouts,) = unit_lines(new(f"{PURCHASE} buy Ann X3").state.side(0).units)
    assert scouts == (1, "Fen Scouts", "active", "9", "X3", "", True)
    game = new(f"{FIELDING} field 55", overrun=True, name="other").state.overrun
    assert [unit_lines(game.mechs(seat))[0].cost for seat in (0, 1)] == ["55", ""]
