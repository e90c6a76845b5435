from pathlib import Path


async def test_a_report_from_the_screen_asks_before_replacing(new, sit):
    Path("war.html").write_text("mine")
    async with sit(new()) as player:
        await player.press("E", "enter", "n")
        assert Path("war.html").read_text() == "mine"
        await player.press("E", "enter", "y")
        assert "Standings" in Path("war.html").read_text()


async def test_the_ending_offers_the_last_evenings_message(new, sit):
    async with sit(new("note Pizza; finish")) as player:
        await player.press("s")
        assert "E Report" in player.footer
        await player.see("Turning points")
        assert "Y Last evening" in player.footer
        await player.press("Y")
        await player.see("short enough for a chat")
        await player.press("enter")
        assert "Pizza" in next(Path().glob("war *.md")).read_text()
