import pytest
from rich.cells import cell_len

from hexfront_engine.views.guidance import mistakes
from hexfront_tui.drawing import numerals
from tests.helpers import ATTACK, ENGAGE, PURCHASE

SIZES = [(120, 40), (80, 24), (50, 24)]


@pytest.mark.parametrize("size", SIZES)
async def test_a_three_player_campaign_from_the_start_to_its_end_by_keys(new, sit, size):
    async with sit(new(players=3), size) as player:
        await player.press(*"xny", *"1an", *"1en")  # Ann leaves home with all five.
        await player.press(*"gb2x", "n", *"an")
        await player.press(*"gd2en")  # Cy's one token attacks Ann's five in C3.
        assert (player.position["battle"]["hex"], player.position["battle"]["builder"]) == (
            "C3",
            "Bo",
        )
        await player.type("9 Scouts")
        await player.press("i", "right")
        await player.type("23")
        await player.press(*"+nn")
        assert "May infiltrate: Cy's Scouts" in player.words
        await player.press("n", "d", "right", "x", "n")
        assert "holds C3, and loses" in player.words
        assert "lost 23 → 30;" not in player.words
        await player.press("=")
        assert "lost 23 → 30;" in player.words
        await player.press("n", *"gc3d", "n")  # Ann's two against Bo's one in C4.
        await player.press(*"wan", *"n", "y", "n", "y")
        await player.press(*"gc4dn", *"ra0", "enter", "n")  # Bo's capital falls.
        assert player.position["hexes"]["C5"]["owner"] == "Ann"
        await player.press("X", "c")
        assert (player.position["phase"], player.position["winner"]) == ("over", "Ann")
        assert "Ann has won" in player.words
        assert "▲ Ann" in player.words
        await player.press("u")
        assert player.position["phase"] == "move"
        assert "Took back: Cy resigned" in player.words


@pytest.mark.parametrize(
    ("keys", "winner", "points"),
    [
        ("nnynynyny", "Ann", 15),
        (["right", "d", "down", "d", "down", "d", "n"], "Ann", 3),
        ([*"s1nnynys3n", *"S22", "enter", "n"], "Bo", 4),
        ("Ca", "Bo", 0),
    ],
    ids=["points", "watchers destroyed", "shrines removed", "conceded"],
)
async def test_overrun_to_each_ending_by_keys(new, sit, monkeypatch, keys, winner, points):
    monkeypatch.setattr(mistakes, "HURRY_MS", 60_000)
    async with sit(new(overrun=True)) as player:
        await player.type("110")
        await player.press("b", "b")
        assert "highest legal bid is 95" in player.words
        await player.press("p", "b", *"atlas", "enter", "escape", "n", "n", *keys)
        assert (player.position["winner"], player.position["overrun"]["points"]) == (winner, points)
        assert f"{winner} wins as the" in player.words


async def test_overrun_inside_a_campaign_and_a_chosen_retreat(new, sit):
    async with sit(new("set B2 Ann 0;" + PURCHASE)) as player:
        await player.press("o", "b", *"24", "enter")
        assert "Under 20 tons" in player.words
        await player.press("p", "f", "enter", "n", "n", "C", "a", "f", "2", "n")
        assert player.position["hexes"]["B2"]["tokens"] == 2


async def test_choosing_among_battles(new, sit):
    async with sit(new(f"{ATTACK} set B1 Bo 1; move C1 B1 1; next")) as player:
        await player.press("space", "enter")
        assert "Battle 1 of 2" in player.text
        assert player.position["battle"]["hex"] == "C3"


async def test_a_second_n_never_answers_the_first(new, sit):
    async with sit(new()) as player:
        await player.press("n")
        assert "Ann has not moved" in player.words
        await player.press(*"nnn")
        assert player.position["active"] == "Ann"
        await player.press("n", "y")
        assert player.position["active"] == "Bo"


async def test_the_footer_offers_what_can_be_done_and_other_keys_say_why_not(new, sit):
    async with sit(new(ENGAGE)) as player:
        assert ("d Destroyed" in player.footer, "n Next" in player.footer) == (True, False)
        await player.press("n")
        assert "Both sides still have an active unit" in player.words
        await player.press("o")
        assert "At other times: Settle the battle with a game of Overrun." in player.words
        await player.press("?")
        assert "can deal no more damage is neutered" in player.words
        await player.press("escape", "ctrl+p", *"neutered")
        await player.see("Mark the selected unit neutered", without="unit destroyed")
        await player.press("enter")
        await player.see("Scout car was neutered")


async def test_aiming_previews_an_attack_and_threats_are_one_key(new, sit):
    async with sit(new("set C2 Bo 4")) as player:
        await player.press("enter", "right")
        assert (
            "Attack: 50 points against Bo's 40, 1 command point. Income: Ann +2, Bo -2."
            in player.words
        )
        await player.press("escape", "t")
        assert "!●4" in player.text
        await player.press("escape")
        assert "!●4" not in player.text
        assert player.last_order == "set C2 Bo 4"


async def test_moved_and_unmoved_tokens_differ_without_colour(new, sit):
    async with sit(new("set C2 Ann 6; move C1 C2 4")) as player:
        assert "▲ ▸6" in player.words
        assert numerals.big(10, 1)[0] in player.text


async def test_the_order_line_completes_recalls_and_keeps_a_refused_order(new, sit):
    async with sit(new()) as player:
        await player.press(*":mo", "tab", *" c1 b", "tab", *" 9", "enter")
        assert "C1 has only 5 tokens" in player.words
        await player.press("backspace", "1", "enter", ":", "up", "enter")
        assert player.position["hexes"]["B1"]["tokens"] == 2


async def test_playing_by_mouse(new, sit):
    async with sit(new("set C2 Bo 1")) as player:
        for text in ("▸5", "Fewer", "C2", "C2", "Next", "More", "Walkover", "a Ann", "Next"):
            await player.click(text)
        assert player.position["hexes"]["C2"] == {
            "stacks": {"Ann": player.position["hexes"]["C2"]["tokens"]},
            "dots": 2,
            "owner": "Ann",
            "tokens": 4,
            "movable": 0,
            "attackers": 0,
        }


async def test_at_80_by_24_every_hex_of_37_is_named_and_other_panes_are_one_key_away(new, sit):
    game = new(players=6)
    async with sit(game, (80, 24)) as player:
        assert [hex for hex in game.state.board.hexes if hex not in player.text] == []
        assert "│" not in player.text  # Proper hexes, not the smallest.
        for key, title in zip("RBOM", ("Resources", "Battle", "Overrun", "Minimap"), strict=True):
            await player.press(key)
            assert f"━ {title}" in player.text


async def test_resizing_in_mid_game_keeps_what_is_typed(new, sit):
    async with sit(new(PURCHASE)) as player:
        await player.press("2")
        for size in (*SIZES[1:], (10, 4), (200, 60), SIZES[0]):
            await player.pilot.resize_terminal(*size)
        await player.press("3", "enter")
        assert player.last_order == "buy Ann 23"
        assert all(title in player.text for title in ("Minimap", "Resources", "Battle", "Overrun"))


@pytest.mark.parametrize("size", SIZES)
async def test_names_in_any_script_stay_text_and_keep_the_layout(new, sit, size):
    game = new(
        "set C2 [ 6; set C3 李 4; move C2 C3; next; buy [ 5 [b]x[/]; note [red]$x",
        name="[i]",
        players=["[/]", "李小龙" * 8],
    )
    async with sit(game, size) as player:
        await player.press("escape")
        assert "[b]x[/]" in player.text
        for keys in (
            [],
            ["R"],
            ["M"],
            ["B", "r"],
            ["escape", "h"],
            ["enter"],
            ["escape", "c"],
            ["escape", "escape", "G"],
        ):
            await player.press(*keys)
            assert {cell_len(line) for line in player.text.splitlines()} == {size[0]}
            assert "[/]" in player.text


async def test_the_theme_is_remembered(new, sit):
    async with sit(new()) as player:
        await player.press("D")
    async with sit() as player:
        assert not player.app.current_theme.dark


@pytest.mark.parametrize("size", SIZES)
async def test_resuming_shows_the_battle_and_the_last_note_with_no_dialog(new, sit, size):
    async with sit(new("note Bo owes a pizza;" + "set A1 Bo 1;" * 30 + ENGAGE), size) as player:
        assert all(
            text in player.words for text in ("Bo owes a pizza", "Scout car", "Bike", "Round 1")
        )
        await player.press("d")
        assert player.last_order == "destroy Ann 1"


async def test_what_was_hidden_is_never_shown_stale(new, sit):
    async with sit(
        new("set C2 Ann 6; set C3 Bob 4; move C2 C3; next", players=["Ann", "Bob"])
    ) as player:
        await player.press(*"23", "enter", "right", "1")
        assert "Bob buys for 1" in player.words
        await player.press("escape")
        await player.pilot.resize_terminal(80, 24)
        await player.press(*"wan")
        await player.pilot.resize_terminal(120, 40)
        await player.settle()
        assert "×" not in player.text


async def test_a_result_starts_from_the_losses_already_marked(new, sit):
    async with sit(new(ENGAGE + "destroy Ann 1; destroy Bo 1")) as player:
        await player.press("r", "7", "b", "enter")
        assert player.last_order == "result Bo 19 23"


async def test_the_palette_finds_an_action_by_its_footer_label(new, sit):
    async with sit(new("note one")) as player:
        await player.press("ctrl+p", *"undo")
        await player.see("Take back the latest order")


async def test_a_large_board_opens_scrolled_to_the_cursor_and_follows_it(new, sit):
    rows = ["1 " * (26 - y % 2) for y in range(25)] + ["5b " + "1 " * 23 + "5a"]
    async with sit(new(rows="/".join(rows))) as player:
        await player.see("▸5")
        await player.press(*"ga1")
        assert ("A2" in player.text, "▸5" in player.text) == (True, False)


async def test_a_panes_own_refusal_names_the_player(new, sit):
    async with sit(new()) as player:
        await player.press("right", "enter")
        assert "It is Ann's turn, and Ann has no tokens in C2." in player.words


async def test_a_key_out_of_its_place_names_every_place_where_it_works(new, sit):
    async with sit(new(ENGAGE)) as player:
        await player.press("z")
        assert "At other times: Move the stack one hex" in player.words
    async with sit(new(name="fresh")) as player:
        await player.press("f")
        assert "Fill the budget from the collection. Pick where" in player.words
