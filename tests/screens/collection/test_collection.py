import asyncio
import threading
from pathlib import Path

from textual.content import Content

from hexfront_engine.collection import importers
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.storage.collections import ADDED_DESIGNS, Collections
from hexfront_tui.formatting.miniature import miniature_row
from tests.helpers import box_of, stock


async def test_editing_a_collection(sit, saves):
    Path("box.csv").write_text(box_of(30))
    Path("bad.csv").write_text("name,pts\nFoot,cheap")
    async with sit() as player:
        await player.press("k", *"Ann", "enter", "a", *"Heron", "enter")
        assert "needs points" in player.words
        await player.press("tab", *"97", "enter", "+", "e", "end", *" II", "enter")
        assert [(e.name, e.points, e.copies) for e in Collections(saves).of("Ann")] == [
            ("Heron II", 97, 2)
        ]
        await player.press("i", *"bo", "tab", "enter")
        await player.see("30 new")
        await player.press("enter")
        await player.see("The collection has")
        await player.press("i", *"bad.csv", "enter")
        await player.see("line 2: The points must")
        await player.press("escape", "/", *"heron", "enter", "x", "y")
        assert len(Collections(saves).of("Ann")) == 30
        await player.press("d", "p", *"Club special 55 tons", "tab")
        await player.see("1 new")
        await player.press("enter")
        await player.see("The collection has")
    assert Collections(saves).of(ADDED_DESIGNS)[0].tons == 55


async def test_an_import_is_previewed_corrected_and_undone_as_one(sit, saves):
    Path("a.csv").write_bytes(
        "Name,Cost,Weight\nZoë,150,55\n[b]Foot,7,5\nTotal,157,60".encode("cp437")
    )
    async with sit() as player:
        await player.press("k", *"Ann", "enter", "i", *"a.csv", "enter")
        await player.see("has both 'Cost'")
        await player.press("enter")
        assert "nothing to import" in player.words
        await player.press("c", "p", *"Price", "enter")
        assert "No column is called 'Price'" in player.words
        await player.press("escape", "c", "p", "2", "enter")
        await player.see("points from 'Cost'")
        assert all(text in player.words for text in ("[b]Foot (7 points)", "line 4: Total"))
        await player.press("e", *"cp437", "enter")
        await player.see("which gives 'Zoë'")
        assert Collections(saves).of("Ann") == ()
        await player.press("enter")
        await player.see("The collection has 2 figures")
        await player.press("u")
        assert Collections(saves).of("Ann") == ()
        await player.press("U")
        assert "Zoë" in player.words


async def test_a_long_import_shows_progress_and_can_be_cancelled(sit, saves, monkeypatch):
    stopped = threading.Event()

    def endless(paths, choices, progress):
        try:
            while not stopped.wait(0.01):
                progress(0.4)
        finally:
            stopped.set()

    monkeypatch.setattr(importers, "read_paths", endless)
    async with sit() as player:
        await player.press("k", *"Ann", "enter", "i", *"box", "enter")
        await player.see("40%")
        await player.press("enter")
        assert "still being read" in player.words
        await player.press("escape")
        await player.see("Nothing was imported.")
        assert await asyncio.to_thread(stopped.wait, 20)
    assert Collections(saves).of("Ann") == ()


async def test_a_pasted_list_that_is_refused_is_kept_to_be_mended(sit, saves):
    async with sit() as player:
        await player.press("k", *"Ann", "enter")
        await player.paste("Tank\nBike")
        await player.see("No miniatures were found")
        await player.press("escape", "p", "down", "end", *" 9 pts", "tab")
        await player.see("line 1: Tank")
        await player.press("enter")
        await player.see("The collection has 1 figure")


async def test_the_preview_switches_a_title_on_and_an_entry_off(sit, saves):
    async with sit() as player:
        await player.press("k", *"Ann", "enter")
        await player.paste("Tank 16 pts\n\nFoot 7 pts\nBike 9 pts")
        await player.see("[ ] Tank (16 points), which looks like a title")
        await player.press("space", "down", "space")
        await player.see("2 figures worth 25 points")
        await player.press("enter")
        await player.see("The collection has")
    assert [entry.name for entry in Collections(saves).of("Ann")] == ["Tank", "Bike"]


async def test_entries_that_are_not_owned_can_be_hidden(sit, saves):
    stock(saves, "Ann", "name,pts,qty\nFoot,7,0\nTank,41,1")
    async with sit() as player:
        await player.press("k", *"Ann", "enter", "h")
        assert "Foot" not in player.words
        assert "1 not owned are hidden" in player.words
        await player.press("h")
        assert "Foot" in player.words


async def test_a_form_refuses_a_paste_of_several_lines_and_takes_any_character(sit, saves):
    async with sit() as player:
        await player.press("k", *"Ann", "enter", "a")
        await player.paste("Foot\nTank")
        assert "That paste has 2 lines" in player.words
        await player.press(*"A;B", "tab", "7", "enter", "p", *"C;D 9 pts", "tab")
        await player.see("C;D (9 points)")
    assert [entry.name for entry in Collections(saves).of("Ann")] == ["A;B"]


async def test_overwritten_collections_are_told_of_and_brought_back(sit, saves):
    stock(saves, "Ann", "name,points\nFoot,7")
    older = saves.path("collections").read_bytes()
    stock(saves, "Ann", "name,points\nHeron,97")
    saves.path("collections").write_bytes(older)
    async with sit() as player:
        await player.press("k", *"Ann", "enter")
        await player.see("collections.json was overwritten")
        await player.press("V", "enter", "y")
        await player.see("Heron")
        await player.press("down")
        assert "overwritten" not in player.words


def test_a_narrow_row_keeps_what_tells_an_entry_from_others():
    def row(**fields):
        return miniature_row(Miniature(**fields), Content("×1"), 42).plain

    assert "Mad Cat (Timber Wolf) B " in row(name="Mad Cat (Timber Wolf) B", tons=75)
    assert "Foot Elite" in row(name="Foot", points=7, faction="Reds", rank="Elite")


async def test_a_preview_speaks_only_of_the_keys_that_its_source_has_a_use_for(sit):
    Path("box.csv").write_text(box_of(3))
    async with sit() as player:
        await player.press("k", *"Ann", "enter", "i", *"box.csv", "enter")
        await player.see("c picks another column (--column). e picks another encoding")
        await player.press("escape", "p", *"Heron 97 pts", "tab")
        await player.see("1 new")
        assert "picks another" not in player.words
