from pathlib import Path


async def test_a_report_from_the_screen_asks_before_replacing(new, sit):
    Path("war.html").write_text("mine")
    async with sit(new()) as player:
        await player.press("E", "enter", "n")
        assert Path("war.html").read_text() == "mine"
        await player.press("E", "enter", "y")
        assert "Standings" in Path("war.html").read_text()
