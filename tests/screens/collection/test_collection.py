import threading
from pathlib import Path

from hexfront_engine.collection import importers
from hexfront_engine.storage.collections import ADDED_DESIGNS, Collections
from tests.helpers import box_of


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
        await player.press("i", *"bad.csv", "enter")
        await player.see("line 2: The points must")
        await player.press("escape", "/", *"heron", "enter", "x", "y")
        assert len(Collections(saves).of("Ann")) == 30
        await player.press("d", "p", *"Club special 55 tons", "tab")
        await player.see("1 new")
    assert Collections(saves).of(ADDED_DESIGNS)[0].tons == 55


async def test_an_import_lands_in_the_collection_that_it_was_begun_for(sit, saves, monkeypatch):
    Path("box.csv").write_text(box_of(30))
    may_finish, read_all = threading.Event(), importers.read_all
    monkeypatch.setattr(
        importers, "read_all", lambda *args: may_finish.wait(20) and read_all(*args)
    )
    async with sit() as player:
        await player.press("k", *"Ann", "enter", "i", *"box.csv", "enter", "o", *"Bo", "enter")
        may_finish.set()
        await player.see("30 new")
    assert [len(Collections(saves).of(name)) for name in ("Ann", "Bo")] == [30, 0]
