from hexfront_tui.drawing import numerals
from tests.helpers import PLAY, RESOLVE, shown


async def test_history_steps_filters_reopens_and_changes_nothing(new, sit, saves):
    game = new(f"{RESOLVE} next; move C5 C4; note Revenge; next")
    before = saves.path("war").read_bytes()
    async with sit(game) as player:
        await player.press("h", "left")
        assert "round 1, Bo's turn" in player.words
        await player.press("[")
        assert f"{numerals.narrow(6)[1]} × {numerals.narrow(4)[1]}" in player.text
        await player.press("up", "up", "up", "up", "enter")
        assert "lost 23 → 30; 3 tokens hold C3" in player.words
        await player.press("escape", "/", *"revenge")
        assert "1 order" in player.words
        await player.press("escape", "x", *"c4", "enter")
        assert "C4 · 1 order" in player.words
        await player.press("x", "escape", "p", "p", "k", "k")
        assert "Bo · move · 3 orders" in player.words
        await player.press("c")
        assert all(text in player.words for text in ("Income by round", "Ann 1 0 38 23"))
        await player.press("escape", *"unU:", "home", "N")
        assert player.game.name == "war 2"
        assert "This is a new game, war 2. war is as it was." in player.words
        assert player.position == shown(new("set C2 Ann 6; set C3 Bo 4; move C2 C3", name="same"))
    assert saves.path("war").read_bytes() == before


async def test_history_reopens_an_overrun(new, sit):
    async with sit(new(PLAY + "next; concede Bo", overrun=True)) as player:
        await player.press("h", "home", "enter")
        assert all(text in player.words for text in ("▲ 200 › ● 180 › ▲ 175", "By turn: 3"))


async def test_a_short_terminal_shows_the_whole_of_a_large_board_in_history(new, sit):
    async with sit(new("note The supply line is cut at last", players=6), size=(80, 24)) as player:
        await player.press("h")
        assert all(hex in player.text for hex in ("A1", "D7", "G4"))
        await player.press("/", *"supply")
        assert "The supply line is cut at last" in player.words


async def test_where_there_is_room_no_dots_stand_among_the_next_rows_names(new, sit):
    async with sit(new("set A1 Ann 26")) as player:
        await player.press("h")
        assert "•" not in player.text.splitlines()[player.find("B1")[1]]
        assert "The campaign begins" in player.words


async def test_on_the_smallest_screen_a_long_order_leaves_the_map_whole(new, sit):
    async with sit(new("note " + "supply line " * 17), size=(50, 24)) as player:
        await player.press("h")
        assert all(text in player.text for text in ("A1", "E3", "› R1"))
