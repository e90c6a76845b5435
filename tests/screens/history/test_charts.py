import pytest

from hexfront_tui.formatting.trend import trend_lines


@pytest.mark.parametrize(("width", "height"), [(36, 28), (46, 13), (12, 7), (76, 3)])
def test_players_who_are_level_each_have_their_own_bars(new, width, height):
    history = new("next;" * 60, players=6).history
    lines = trend_lines(history, "hexes", width, height)
    assert all(line.cell_length <= width for line in lines)
    assert len(lines) <= max(height, 7)
    bars = [line for line in lines if "█" in line.plain]
    styles = {span.style for line in bars for span in line.spans}
    assert {f"$seat-{colour}" for colour in history.setup.colours} <= styles
    assert len({line.plain.count("█") for line in bars}) == 1


async def test_a_small_screen_shows_each_chart_in_turn_and_then_the_war_record(new, sit):
    async with sit(new("next;" * 7, players=6), size=(50, 24)) as player:
        await player.press("H")
        for title in ("Income by round", "Tokens by round", "Hexes by round", "War record"):
            assert all(text in player.words for text in (title, "Ann", "Flo"))
            await player.press("tab")
        assert "Income by round" in player.words
